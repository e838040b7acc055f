-- One row a model and a target, with a column for each metric. A target without a hit scores 0.

with models as (
    select *
    from (
        values
        {%- for model in socialcf.option('models') %}
        ({{ loop.index0 }}, {{ dbt.string_literal(model) }}){{ '' if loop.last else ',' }}
        {%- endfor %}
    ) as listed (model_key, model)
),

hits as (
    select
        models.model_key,
        models.model,
        fold_users.period,
        fold_users.user_key,
        fold_users.relevant_count,
        found.rank,
        row_number() over (
            partition by models.model_key, fold_users.period, fold_users.user_key order by found.rank
        ) as hit_number
    from {{ ref('socialcf_fold_users') }} as fold_users
    cross join models
    left join {{ ref('socialcf_hits') }} as found
        on models.model_key = found.model_key and fold_users.period = found.period and fold_users.user_key = found.target_key
    where
        fold_users.status = 'target'
        and fold_users.period in (select period from {{ ref('socialcf_folds') }} where training_user_count > 0)
)

select
    hits.model_key,
    hits.model,
    hits.period - {{ socialcf.option('first_period') }} as fold,
    hits.user_key
    {%- for metric, formula in socialcf.metrics().items() %},
    {{ formula }} as {{ metric | replace('@', '_at_') }}
    {%- endfor %}
from hits
group by hits.model_key, hits.model, hits.period, hits.user_key, hits.relevant_count
