-- One row a user and an item that they have. Splits by time take the earliest dated interaction.

select
    users.user_key,
    {%- if socialcf.splits_by_time() %}
    {{ socialcf.month_number('min(interactions.occurred_at)') }} as period,
    min(interactions.occurred_at) = min(users.first_at) as is_first,
    {%- elif socialcf.option('split') %}
    min(users.period) as period,
    {%- endif %}
    items.item_key
from {{ socialcf.input('interactions') }} as interactions
inner join {{ ref('socialcf_users') }} as users on {{ socialcf.id('interactions.user_id') }} = users.user_id
inner join {{ ref('socialcf_items') }} as items on {{ socialcf.to_text('interactions.item_id') }} = items.item_text
{%- if socialcf.splits_by_time() %}
where interactions.occurred_at is not null
{%- endif %}
group by users.user_key, items.item_key
