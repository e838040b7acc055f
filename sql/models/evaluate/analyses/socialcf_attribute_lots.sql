-- One row an attribute of the analysed source, with its lot.

select attributes.attribute, {{ socialcf.lot('attributes', 'attributes.attribute') }} as lot
from (
    select distinct pairs.attribute
    from ({{ socialcf.source_attributes(socialcf.option('source'), ref('socialcf_users')) }}) as pairs
) as attributes
