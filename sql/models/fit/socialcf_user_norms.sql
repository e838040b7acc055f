-- One row a training user with a kept attribute. Their number is the squared norm of the user's row.
{{ config(enabled=socialcf.family() == 'paper') }}

select training_attributes.user_key, count(*) as attribute_count
from {{ ref('socialcf_training_attributes') }} as training_attributes
group by training_attributes.user_key
