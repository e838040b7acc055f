-- One row an item that is relevant to a user in the period in which they could be a target.
{%- set split = socialcf.option('split') %}

select user_items.period, user_items.user_key, user_items.item_key
from {{ ref('socialcf_user_items') }} as user_items
{%- if socialcf.splits_by_time() %}
inner join {{ ref('socialcf_users') }} as users on user_items.user_key = users.user_key
where
    user_items.period - {{ socialcf.option('first_period') }} between 0 and {{ socialcf.option('folds') - 1 }}
    and {{ 'user_items.is_first' if split == 'monthly' else 'user_items.period > users.period' }}
{%- endif %}
