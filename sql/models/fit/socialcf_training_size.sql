-- One row: the numbers of training users (N), items and interactions.

select
    count(distinct training_items.user_key) as user_count,
    count(distinct training_items.item_key) as item_count,
    count(*) as interaction_count
from {{ ref('socialcf_training_items') }} as training_items
