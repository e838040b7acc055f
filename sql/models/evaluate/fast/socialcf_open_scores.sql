-- One row an open target of the batch and an item that is a rival or reaches their floor, with a score for
-- each variant of the route. Among these, every hit has the rank that it has among all items.
{%- set route = socialcf.option('route') %}
{%- set variants = socialcf.variants(route) %}

with floors as (select * from {{ socialcf.batch_of(ref('socialcf_open_targets'), 'place') }} as open_targets),

open_profiles as (select * from {{ socialcf.batch_of(ref('socialcf_open_profiles'), 'place') }} as profiles),

other_items as (
    select * from {{ ref('socialcf_column_norms') }}
    where item_key not in (select item_key from {{ ref('socialcf_rivals') }})
),

{% if route == 'buyers' -%}
{% set user_overlaps = ref('socialcf_open_overlaps') -%}
other_scores as (
    select * from ({{ socialcf.common_scores(user_overlaps, 'open_profiles', 'other_items') }}) as common
    union all
    select * from ({{ socialcf.rare_scores(user_overlaps, 'open_profiles', 'other_items', 'floors') }}) as rare
)
{%- else -%}
other_scores as ({{ socialcf.repeat_scores('open_profiles', 'other_items') }})
{%- endif %},

tested_scores as (
    select
        other_scores.*,
        {%- for variant in variants %}
        {{ '' if loop.first else 'or ' }}{{ socialcf.reaches('other_scores.' ~ variant.name, 'floors.' ~ variant.name) }}
        {%- endfor %} as reaches_floor
    from other_scores
    inner join floors on other_scores.target_key = floors.target_key
    {{ socialcf.fence() }}
)

select target_key, item_key, {{ variants | map(attribute='name') | join(', ') }}
from tested_scores
where reaches_floor
union all
{{ socialcf.rival_scores_of('floors', route) }}
