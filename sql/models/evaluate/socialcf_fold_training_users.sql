-- One row a training user of the fold.

select distinct training_items.user_key
from {{ ref('socialcf_training_items') }} as training_items
