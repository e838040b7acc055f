{#
    The learned models. A target's factors are a scaled sum of those of their attributes, and
        score[u, i] = bias[i] + factors of u . factors of i + weight * (score of neighbours - n_i / N).
    The first two terms are n_i / N where the item or the target has no factors. Python fits two tables:
    item_factors (item_key, bias, factors) and attribute_factors (attribute_key, part_offset, squared_weight,
    factors). A blend has several parts, each of which fills the items' factors from its offset on.
#}

{# Items with factors can score below any of the others, so the best k of those others are needed too. #}
{% macro factors_fill(targets, eligible, owned, k) -%}
    {%- set others -%}
        (
            select norms.*
            from {{ eligible or ref('socialcf_item_norms') }} as norms
            where norms.item_key not in (select item_factors.item_key from {{ ref('socialcf_item_factors') }} as item_factors)
        )
    {%- endset -%}
    select * from ({{ socialcf.popular_fill(targets, eligible, owned, k) }}) as of_all
    union distinct
    select * from ({{ socialcf.popular_fill(targets, others, owned, k) }}) as of_others
{%- endmacro %}

{% macro factors_scores(targets, profiles, fill) -%}
    {%- set weight = socialcf.option('neighbours_weight') -%}
    with {{ socialcf.target_factors(profiles) }},

    learned as (
        select
            target_factors.target_key,
            item_factors.item_key,
            item_factors.bias + list_inner_product(target_factors.factors, item_factors.factors) as score
        from {{ ref('socialcf_item_factors') }} as item_factors
        cross join target_factors
    ),

    unlearned as (
        select fill.target_key, fill.item_key
        from {{ fill }} as fill
        where
            fill.target_key not in (select target_key from target_factors)
            or fill.item_key not in (select item_key from {{ ref('socialcf_item_factors') }})
    )
    {%- if weight %},

    wanted as (select target_key, item_key from learned union all select * from unlearned)

    select
        voted.target_key,
        voted.item_key,
        coalesce(learned.score, item_norms.user_share) + {{ weight }} * (voted.score - item_norms.user_share) as score,
        voted.is_personal or learned.score is not null as is_personal
    from ({{ socialcf.neighbours_scores(targets, profiles, 'wanted') }}) as voted
    inner join {{ ref('socialcf_item_norms') }} as item_norms on voted.item_key = item_norms.item_key
    left join learned on voted.target_key = learned.target_key and voted.item_key = learned.item_key
    {%- else %}

    select learned.*, true as is_personal from learned
    union all
    select unlearned.*, item_norms.user_share as score, false as is_personal
    from unlearned
    inner join {{ ref('socialcf_item_norms') }} as item_norms on unlearned.item_key = item_norms.item_key
    {%- endif %}
{%- endmacro %}

{% macro factors_contributions(targets, profiles, item) -%}
    {%- set weight = socialcf.option('neighbours_weight') -%}
    with {{ socialcf.target_factors(profiles) }},

    explained as (
        select item_factors.*
        from {{ ref('socialcf_item_factors') }} as item_factors
        where item_factors.item_key in (select item_key from {{ item }}) and exists (select 1 from target_factors)
    )

    select
        held_factors.attribute_key,
        sum(held_factors.factor * explained.factors[held_factors.place] / part_lengths.length) as contribution
    from held_factors
    inner join part_lengths on held_factors.part_offset = part_lengths.part_offset
    cross join explained
    group by held_factors.attribute_key
    union all
    select
        null as attribute_key,
        coalesce(explained.bias, item.user_share) - {{ weight }} * item.user_share as contribution
    from {{ item }} as item
    left join explained on true
    {%- if weight %}
    union all
    select voted.attribute_key, {{ weight }} * voted.contribution as contribution
    from ({{ socialcf.neighbours_contributions(targets, profiles, item) }}) as voted
    {%- endif %}
{%- endmacro %}
