-- One row a target and a relevant item, with its score for each variant. A target with many relevant items
-- can hardly be settled, so those of them that are no rivals are not scored.
{%- set profiles = ref('socialcf_fold_profiles') %}

with others as (
    select relevant.*, count(*) over (partition by relevant.target_key) <= {{ socialcf.few_relevant() }} as is_scored
    from {{ ref('socialcf_fold_relevant') }} as relevant
    where
        relevant.item_key in (select item_key from {{ ref('socialcf_item_norms') }})
        and relevant.item_key not in (select item_key from {{ ref('socialcf_rivals') }})
),

buyers as {{ socialcf.materialized() }} (
    select others.target_key, others.item_key, training_items.user_key
    from others
    inner join {{ ref('socialcf_training_items') }} as training_items on others.item_key = training_items.item_key
    where others.is_scored
),

counts as (
    select buyers.target_key, buyers.item_key, pairs.attribute_key, count(*) as together
    from buyers
    inner join ({{ socialcf.training_pairs() }}) as pairs on buyers.user_key = pairs.user_key
    inner join {{ profiles }} as profiles
        on buyers.target_key = profiles.target_key and pairs.attribute_key = profiles.attribute_key
    group by buyers.target_key, buyers.item_key, pairs.attribute_key
),

relevant_sums as ({{ socialcf.sums_over_counts(profiles, 'counts', none, is_per_target=true) }}),

scores as (
    select * from ({{ socialcf.variant_scores('relevant_sums', profiles, ref('socialcf_column_norms'), none) }}) as scores
    union all
    {{ socialcf.rival_scores_of(ref('socialcf_fold_relevant'), none, is_per_item=true) }}
)

select
    relevant.target_key,
    {%- for variant in socialcf.variants() %}
    scores.{{ variant.name }},
    {%- endfor %}
    coalesce(others.is_scored, true) as is_scored
from {{ ref('socialcf_fold_relevant') }} as relevant
left join others on relevant.target_key = others.target_key and relevant.item_key = others.item_key
left join scores on relevant.target_key = scores.target_key and relevant.item_key = scores.item_key
