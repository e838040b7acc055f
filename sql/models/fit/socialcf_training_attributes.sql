-- One row a training user and a kept attribute that they have: the paper's Q_UP.
{{ config(enabled=socialcf.sources() | length > 0) }}

select pairs.attribute_key, pairs.user_key
from ({{ socialcf.training_pairs() }}) as pairs
where pairs.attribute_key in (select attribute_key from {{ ref('socialcf_attribute_norms') }})
