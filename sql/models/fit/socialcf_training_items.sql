-- One row a training user and an item that they have: the paper's Q_UI.

select user_items.user_key, user_items.item_key
from {{ ref('socialcf_user_items') }} as user_items
where {{ socialcf.is_training('user_items.period') }}
