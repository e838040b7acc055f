-- One row a model and a fold whose short lists were made. Each metric is a share: of the targets who get a list,
-- of those who get an item from their own attributes, of the training items that are on any list, and of the
-- listed items that are on the same target's Most Popular list.
{%- set k, lists = socialcf.list_length(), ref('socialcf_top_lists') %}

with counts as (
    select
        lists.model_key,
        lists.period,
        count(distinct lists.target_key) as served_count,
        count(distinct case when lists.is_personal then lists.target_key end) as personal_count,
        {{ socialcf.to_double('count(distinct lists.item_key)') }} / max(lists.catalogue_size) as coverage,
        {{ socialcf.to_double('count(popular.item_key)') }} / count(*) as overlap
    from {{ lists }} as lists
    left join {{ lists }} as popular
        on
            popular.model_key = {{ socialcf.option('popular_key') }}
            and lists.period = popular.period
            and lists.target_key = popular.target_key
            and lists.item_key = popular.item_key
    group by lists.model_key, lists.period
)

select
    models.model_key,
    folds.fold,
    {{ socialcf.to_double('coalesce(counts.served_count, 0)') }} / folds.target_count as served,
    {{ socialcf.to_double('coalesce(counts.personal_count, 0)') }} / folds.target_count as personalised_at_{{ k }},
    coalesce(counts.coverage, 0) as coverage_at_{{ k }},
    coalesce(counts.overlap, 0) as popular_overlap_at_{{ k }}
from {{ ref('socialcf_folds') }} as folds
cross join (select distinct model_key from {{ ref('socialcf_target_metrics') }}) as models
left join counts on models.model_key = counts.model_key and folds.period = counts.period
where folds.fold in ({{ socialcf.option('listed_folds') | join(', ') }})
