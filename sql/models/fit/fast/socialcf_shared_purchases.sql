-- One row a user and an item that they share with another user, since only such an item can be in a repeat.
{{ config(enabled=socialcf.needs_repeats()) }}

with purchases as (
    select user_items.*
    from {{ ref('socialcf_user_items') }} as user_items
    where {{ socialcf.ever_trains('user_items.period') }}
)

select
    purchases.user_key,
    {%- if socialcf.option('split') %}
    {{ socialcf.slot('purchases.period') }} as slot,
    {%- endif %}
    purchases.item_key
from purchases
where purchases.item_key in (
    select bought.item_key from purchases as bought group by bought.item_key having count(*) > 1
)
