-- One row an item with an interaction. The keys follow the ids' byte order, so they break ties as the ids do.

with items as (
    select distinct interactions.item_id, {{ socialcf.to_text('interactions.item_id') }} as item_text
    from {{ socialcf.input('interactions') }} as interactions
    where {{ socialcf.is_remembered('interactions.user_id') }}
)

select {{ socialcf.dense_key('items.item_text') }} as item_key, items.item_id, items.item_text
from items
where items.item_text <> ''
