-- One row a fold: its training users, its targets, and those who had too few likes to be one.
{%- set first_period = socialcf.option('first_period') %}

with folds as (
    select *
    from (
        values
        {%- for fold in range(socialcf.option('folds')) %}
        ({{ fold }}, {{ first_period + fold }}){{ '' if loop.last else ',' }}
        {%- endfor %}
    ) as listed (fold, period)
),

arrivals as (
    select firsts.period, count(*) as user_count
    from (select min(period) as period from {{ ref('socialcf_user_items') }} group by user_key) as firsts
    group by firsts.period
),

training as (
    select folds.period, sum(arrivals.user_count) as user_count
    from folds
    inner join arrivals on {{ socialcf.is_training('arrivals.period', 'folds.period') }}
    group by folds.period
),

judged as (
    select
        fold_users.period,
        count(case when fold_users.status = 'target' then 1 end) as target_count,
        count(case when fold_users.status = 'few likes' then 1 end) as few_likes_count
    from {{ ref('socialcf_fold_users') }} as fold_users
    group by fold_users.period
)

select
    folds.fold,
    folds.period,
    cast(coalesce(training.user_count, 0) as bigint) as training_user_count,
    coalesce(judged.target_count, 0) as target_count,
    coalesce(judged.few_likes_count, 0) as few_likes_count
from folds
left join training on folds.period = training.period
left join judged on folds.period = judged.period
order by folds.fold
