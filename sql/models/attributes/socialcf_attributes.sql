-- One row a screened attribute, with a dense key.
{{ config(enabled=socialcf.sources() | length > 0) }}

select {{ socialcf.dense_key() }} as attribute_key, attributes.*
from {{ ref('socialcf_screened_attributes') }} as attributes
