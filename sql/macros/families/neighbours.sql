{#
    score[u, i] = (votes of u's neighbours who have i + lifts of u's demographic groups + prior * n_i / N)
                / (votes of all of u's neighbours + prior)
#}

{% macro neighbours_scores(targets, profiles, fill) -%}
    with {{ socialcf.neighbour_votes(targets, profiles) }},

    evidence as (
        select votes.target_key, training_items.item_key, votes.vote as weight
        from votes
        inner join {{ ref('socialcf_training_items') }} as training_items on votes.user_key = training_items.user_key
        {%- if 'demographics' in socialcf.sources() %}
        union all
        select profiles.target_key, group_lifts.item_key, group_lifts.lift as weight
        from {{ profiles }} as profiles
        inner join {{ ref('socialcf_group_lifts') }} as group_lifts
            on profiles.attribute_key = group_lifts.attribute_key
        {%- endif %}
        union all
        select fill.target_key, fill.item_key, 0 as weight from {{ fill }} as fill
    ),

    sums as (
        select evidence.target_key, evidence.item_key, sum(evidence.weight) as weight
        from evidence
        group by evidence.target_key, evidence.item_key
    )

    select
        sums.target_key,
        sums.item_key,
        {{ socialcf.share_of_votes('sums.weight + ' ~ socialcf.option('prior') ~ ' * item_norms.user_share') }} as score,
        sums.weight > 0 as is_personal
    from sums
    inner join {{ ref('socialcf_item_norms') }} as item_norms on sums.item_key = item_norms.item_key
    left join totals on sums.target_key = totals.target_key
{%- endmacro %}

{% macro share_of_votes(weight) -%}
    ({{ weight }}) / coalesce(nullif(coalesce(totals.vote, 0) + {{ socialcf.option('prior') }}, 0), 1)
{%- endmacro %}

{% macro neighbours_contributions(targets, profiles, item) -%}
    with {{ socialcf.neighbour_votes(targets, profiles) }},

    -- A neighbour's vote is split between the shared attributes, by their weights.
    links as (
        select
            terms.attribute_key,
            votes.vote * terms.weight / sum(terms.weight) over (partition by votes.source_key, votes.user_key) as weight
        from votes
        inner join {{ ref('socialcf_training_items') }} as training_items on votes.user_key = training_items.user_key
        inner join {{ ref('socialcf_training_attributes') }} as training_attributes
            on votes.user_key = training_attributes.user_key
        inner join terms on training_attributes.attribute_key = terms.attribute_key and votes.source_key = terms.source_key
        where training_items.item_key in (select item_key from {{ item }})
        {%- if 'demographics' in socialcf.sources() %}
        union all
        select group_lifts.attribute_key, group_lifts.lift as weight
        from {{ profiles }} as profiles
        inner join {{ ref('socialcf_group_lifts') }} as group_lifts
            on profiles.attribute_key = group_lifts.attribute_key
        where group_lifts.item_key in (select item_key from {{ item }})
        {%- endif %}
        union all
        select null as attribute_key, {{ socialcf.option('prior') }} * item.user_share as weight
        from {{ item }} as item
    )

    select links.attribute_key, sum({{ socialcf.share_of_votes('links.weight') }}) as contribution
    from links
    left join totals on true
    group by links.attribute_key
{%- endmacro %}
