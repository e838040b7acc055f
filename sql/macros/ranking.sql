{# From scores to each target's top k: by rounded score, then popularity, then item id. #}

{# To 10 significant digits, so that the order of a sum cannot decide between equal scores. #}
{% macro rounded(value) -%}
    {%- set scale = 'power(' ~ socialcf.to_double(10) ~ ', 9 - floor(log10(abs(' ~ value ~ ') * 1.00000000005e0)))' -%}
    case when {{ value }} = 0 then 0 else floor({{ value }} * {{ scale }} + 0.5e0) / {{ scale }} end
{%- endmacro %}

{#
    One row a rank of a target: (target_key, rank, item_key, score, is_personal).
    `eligible` is the part of the item norms that may be ranked, or none for all of it.
    `owned` holds the (target_key, item_key) pairs to leave out, or is none.
    `scores` is a select to stand for the model's own.
#}
{% macro ranked_lists(targets, profiles, eligible, owned, k, backfill, scores=none) -%}
    {#- The other families give every item a score, so they need no filling. #}
    {%- set backfill = backfill and socialcf.family() == 'paper' -%}
    {%- set fill = socialcf.factors_fill if socialcf.family() == 'factors' else socialcf.popular_fill -%}
    with popular_fill as ({{ fill(targets, eligible, owned, k) }}),

    scores as (
        {%- if scores %}
        {{ scores }}
        {%- elif socialcf.is_fast() %}
        {{ socialcf.fast_scores(profiles, eligible, owned, k) }}
        {%- else %}
        {{ socialcf[socialcf.family() ~ '_scores'](targets, profiles, 'popular_fill') }}
        {%- endif %}
    ),

    allowed as (
        select scores.*
        from scores
        where {{ socialcf.is_not_in('scores', owned) }}
        {%- if eligible %}
        and scores.item_key in (select item_key from {{ eligible }})
        {%- endif %}
    ),

    best as (
        select
            contenders.target_key,
            contenders.item_key,
            {{ socialcf.rounded('contenders.score') }} as score,
            contenders.is_personal,
            item_norms.popularity_rank
        from ({{ socialcf.contenders('allowed', ['target_key'], 'score', k) }}) as contenders
        inner join {{ ref('socialcf_item_norms') }} as item_norms on contenders.item_key = item_norms.item_key
    ),

    candidates as (
        select best.* from best
        {%- if backfill %}
        union all
        select fill.target_key, fill.item_key, null as score, false as is_personal, fill.popularity_rank
        from popular_fill as fill
        where {{ socialcf.is_not_in('fill', 'best') }}
        {%- endif %}
    ),

    ranked as (
        select
            candidates.target_key,
            row_number() over (
                partition by candidates.target_key
                order by candidates.score desc nulls last, candidates.popularity_rank asc
            ) as rank,
            candidates.item_key,
            coalesce(candidates.score, 0) as score,
            candidates.is_personal
        from candidates
    )

    select * from ranked where ranked.rank <= {{ k }}
{%- endmacro %}

{% macro is_not_in(pair, pairs) -%}
    {%- if pairs -%}
        not exists (
            select 1
            from {{ pairs }} as pairs
            where pairs.target_key = {{ pair }}.target_key and pairs.item_key = {{ pair }}.item_key
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
