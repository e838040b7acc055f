-- One row a user and an item that they share with another user, since only such an item can be in a repeat.
-- In an evaluation, with what the row adds to each tally.
{{ config(enabled=socialcf.needs_repeats()) }}
{%- set tallies = socialcf.tallies() if socialcf.option('split') else [] %}

with purchases as (
    select user_items.*
    from {{ ref('socialcf_user_items') }} as user_items
    {%- if socialcf.splits_by_time() %}
    where {{ socialcf.is_training('user_items.period', tallies[-1][-1][0] | string) }}
    {%- endif %}
)

select
    purchases.user_key,
    {%- for tally in tallies %}
    {{ socialcf.tally_marks(tally, 'purchases.period') }} as marks_{{ loop.index }},
    {%- endfor %}
    purchases.item_key
from purchases
where purchases.item_key in (select item_key from purchases group by item_key having count(*) > 1)
