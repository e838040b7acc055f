-- One row a kept attribute under the user's own id, through which serving finds its key.
{{ config(enabled=socialcf.sources() | length > 0) }}

select
    attribute_norms.*,
    case attribute_norms.source_key
        {%- for source in socialcf.sources() %}
        when {{ loop.index0 }} then '{{ source }}'
        {%- endfor %}
    end as source,
    attributes.attribute
from {{ ref('socialcf_attribute_norms') }} as attribute_norms
inner join {{ ref('socialcf_attributes') }} as attributes on attribute_norms.attribute_key = attributes.attribute_key
