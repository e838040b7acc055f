-- One row a target of a fold: their number of attributes in the analysed source, before any is filtered out,
-- and the sixth of all targets in which that puts them. Equal numbers stay together, at their middle rank.
{%- set source, users = socialcf.option('source'), ref('socialcf_users') %}

with targets as (
    select folds.fold, folds.period, users.*
    from {{ ref('socialcf_fold_users') }} as fold_users
    inner join {{ ref('socialcf_folds') }} as folds on fold_users.period = folds.period
    inner join (
        select user_key, user_id{{ ', first_at' if socialcf.splits_by_time() else '' }} from {{ users }}
    ) as users on fold_users.user_key = users.user_key
    where fold_users.status = 'target' and folds.training_user_count > 0
),

counts as (
    select
        targets.fold,
        targets.user_key,
        -- Being one's own friend is not counted.
        count(distinct pairs.attribute) - {{ 1 if source == 'friends' else 0 }} as attribute_count
    from targets
    left join ({{ socialcf.source_attributes(source, users) }}) as pairs
        on
            targets.user_key = pairs.user_key
            {%- if socialcf.is_dated(source) and socialcf.option('split') == 'monthly' %}
            and targets.first_at >= pairs.since
            {%- elif socialcf.is_dated(source) %}
            and targets.period > {{ socialcf.month_number('pairs.since') }}
            {%- endif %}
    group by targets.fold, targets.user_key
),

placed as (
    select
        counts.*,
        2 * (rank() over (order by counts.attribute_count) - 1)
        + count(*) over (partition by counts.attribute_count) as twice_middle,
        count(*) over () as target_count
    from counts
)

select
    placed.fold,
    placed.user_key,
    cast(placed.attribute_count as integer) as attribute_count,
    cast(dense_rank() over (
        order by floor({{ socialcf.to_double('3 * placed.twice_middle') }} / placed.target_count)
    ) as integer) as level
from placed
