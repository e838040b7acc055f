{#
    The scores of one variant, for at least each target's top k: (target_key, item_key, score, is_personal).
    `eligible` and `owned` are those of ranked_lists.
#}

{% macro fast_scores(profiles, eligible, owned, k) -%}
    {%- set name, items = socialcf.variants()[0].name, ref('socialcf_column_norms') -%}
    {%- if eligible -%}
        {%- set items = '(select * from ' ~ items ~ ' where item_key in (select item_key from ' ~ eligible ~ '))' -%}
    {%- endif -%}
    {%- if socialcf.route(socialcf.mm1()) == 'repeats' -%}
    with scored as ({{ socialcf.repeat_scores(profiles, items) }})
    {%- else -%}
    with user_overlaps as ({{ socialcf.overlaps(profiles) }}),

    common_scores as (
        select *
        from ({{ socialcf.common_scores('user_overlaps', profiles, items) }}) as common
        where {{ socialcf.is_not_in('common', owned) }}
    ),

    floors as (
        select sizes.target_key, coalesce(bars.{{ name }}, 0) as {{ name }}
        from ({{ socialcf.profile_sizes(profiles) }}) as sizes
        left join ({{ socialcf.kth_scores('common_scores', 'buyers', k) }}) as bars on sizes.target_key = bars.target_key
    ),

    scored as (
        select * from common_scores
        union all
        select * from ({{ socialcf.rare_scores('user_overlaps', profiles, items, 'floors') }}) as rare
    )
    {%- endif %}

    {{ socialcf.scores_in('scored', name) }}
{%- endmacro %}

{% macro scores_in(scored, name) -%}
    select scored.target_key, scored.item_key, scored.{{ name }} as score, true as is_personal
    from {{ scored }} as scored
    where scored.{{ name }} is not null
{%- endmacro %}
