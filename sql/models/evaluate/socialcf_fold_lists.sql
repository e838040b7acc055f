-- One row a rank of a target in the batch. A returning user's older items are not ranked.
{{ config(materialized='ephemeral') }}
{%- set owned = '(select user_key as target_key, item_key from ' ~ ref('socialcf_training_items') ~ ')' %}

{{ socialcf.ranked_lists(
    socialcf.batch_of(ref('socialcf_fold_targets'), 'target_key'),
    socialcf.sources() and socialcf.batch_of(ref('socialcf_fold_profiles'), 'target_key'),
    none,
    socialcf.option('split') == 'returning' and owned,
    socialcf.depth(),
    socialcf.option('backfill')
) }}
