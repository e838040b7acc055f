-- One row a training item. Its number of training users, n_i, is the squared norm of its column.

select
    training_items.item_key,
    cast(count(*) as integer) as user_count,
    {{ socialcf.to_double('count(*)') }} / {{ socialcf.training_user_count() }} as user_share,
    {{ socialcf.dense_key('count(*) desc, training_items.item_key asc') }} as popularity_rank
from {{ ref('socialcf_training_items') }} as training_items
group by training_items.item_key
