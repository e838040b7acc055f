-- One row a rank of a target in the batch. On a route of a fast plan it lists only what can affect the ranks of the hits.
{{ config(materialized='ephemeral') }}
{%- set owned, depth, backfill = socialcf.fold_owned(), socialcf.depth(), socialcf.option('backfill') %}

{% if socialcf.option('route') -%}
{{ socialcf.ranked_lists(
    socialcf.batch_of(ref('socialcf_open_targets'), 'place'), none, none, owned, depth, backfill,
    socialcf.scores_in(ref('socialcf_open_scores'), socialcf.mm1() ~ '_' ~ socialcf.mm2())
) }}
{%- else -%}
{{ socialcf.ranked_lists(
    socialcf.batch_of(ref('socialcf_fold_targets'), 'target_key'),
    socialcf.sources() and socialcf.batch_of(ref('socialcf_fold_profiles'), 'target_key'),
    none, owned, depth, backfill
) }}
{%- endif %}
