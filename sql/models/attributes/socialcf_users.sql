-- One row a user with an interaction, with a dense key. In an evaluation, with their first period.
{%- set split = socialcf.option('split') %}

with interactions as (
    select
        {%- if socialcf.splits_by_time() %}
        interactions.occurred_at,
        {%- endif %}
        {{ socialcf.id('interactions.user_id') }} as user_id
    from {{ socialcf.input('interactions') }} as interactions
    where {{ socialcf.has_id('interactions.user_id') }} and {{ socialcf.to_text('interactions.item_id') }} <> ''
)

select
    {{ socialcf.dense_key(socialcf.to_text('interactions.user_id')) }} as user_key,
    {%- if socialcf.splits_by_time() %}
    min(interactions.occurred_at) as first_at,
    {{ socialcf.month_number('min(interactions.occurred_at)') }} as period,
    count(*) > count(interactions.occurred_at) as has_undated,
    {%- elif split %}
    cast({{ socialcf.draw(socialcf.option('seed'), 'interactions.user_id') }} % {{ socialcf.option('folds') }} as integer) as period,
    {%- endif %}
    interactions.user_id
from interactions
where {{ socialcf.is_remembered('interactions.user_id') }}
group by interactions.user_id
