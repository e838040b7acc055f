-- One row a twin and a rival, with a score for each variant. It forms only the rivals' columns of S_PI.
{{ config(meta={'size': 'rival_scores_size'}) }}
{%- set profiles = 'twin_profiles' %}

with twin_profiles as (
    select profiles.target_key, profiles.attribute_key, profiles.user_count
    from {{ ref('socialcf_fold_profiles') }} as profiles
    where profiles.target_key in (select twins.twin_key from {{ ref('socialcf_twins') }} as twins)
),

purchases as {{ socialcf.materialized() }} (
    select training_items.user_key, training_items.item_key
    from {{ ref('socialcf_training_items') }} as training_items
    inner join {{ ref('socialcf_rivals') }} as rivals on training_items.item_key = rivals.item_key
    where {{ socialcf.is_in_part('rival_scores', 'rivals.item_key') }}
),

wanted as (select distinct profiles.attribute_key from {{ profiles }} as profiles),

wanted_pairs as (
    select pairs.user_key, pairs.attribute_key
    from ({{ socialcf.training_pairs() }}) as pairs
    inner join wanted on pairs.attribute_key = wanted.attribute_key
    {{ socialcf.fence() }}
),

counts as (
    select pairs.attribute_key, purchases.item_key, count(*) as together
    from wanted_pairs as pairs
    inner join purchases on pairs.user_key = purchases.user_key
    group by pairs.attribute_key, purchases.item_key
),

rival_sums as ({{ socialcf.sums_over_counts(profiles, 'counts', none) }})

select *
from ({{ socialcf.variant_scores('rival_sums', profiles, ref('socialcf_rivals'), none) }}) as scores
where {{ socialcf.is_not_in('scores', socialcf.fold_owned()) }}
