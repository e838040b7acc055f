-- One row a training user and a source: the norm of their row, with attributes weighted by sqrt(rarity).
{{ config(enabled=socialcf.family() == 'neighbours') }}

select attribute_norms.source_key, training_attributes.user_key, sqrt(sum(attribute_norms.rarity)) as norm
from {{ ref('socialcf_training_attributes') }} as training_attributes
inner join {{ ref('socialcf_attribute_norms') }} as attribute_norms
    on training_attributes.attribute_key = attribute_norms.attribute_key
where attribute_norms.rarity > 0 and {{ socialcf.links_users('attribute_norms.source_key') }}
group by attribute_norms.source_key, training_attributes.user_key
