-- One row a user whose ranks do not run from 1 to min(k, the items that they may be given).
{%- set eligible = ref('socialcf_eligible_items') %}

with lists as (
    select user_id, count(*) as item_count, max(rank) as last_rank
    from {{ ref('socialcf_recommendations') }}
    group by user_id
),

owned as (
    select target_key, count(*) as item_count
    from {{ ref('socialcf_owned_items') }}
    where {{ 'false' if socialcf.option('keep_owned') else 'item_key in (select item_key from ' ~ eligible ~ ')' }}
    group by target_key
)

select targets.user_id
from {{ ref('socialcf_targets') }} as targets
left join lists on targets.user_id = lists.user_id
left join owned on targets.target_key = owned.target_key
where
    lists.item_count <> lists.last_rank
    or coalesce(lists.item_count, 0) <> least(
        {{ socialcf.option('k') }}, (select count(*) from {{ eligible }}) - coalesce(owned.item_count, 0)
    )
