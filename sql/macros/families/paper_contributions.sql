{# One row an attribute of one target: its share of the item's score under one of the paper's models. #}

{# LogIP and BinIP bend a sum, so only the inner product under them can be shared out. #}
{% macro bent_step() %}
    {% set metrics = socialcf.similarities() %}
    {% if socialcf.family() != 'paper' %}
        {{ return(none) }}
    {% elif socialcf.option('order') == 'users' and not socialcf.uses_norms(socialcf.mm1())
        and not metrics[socialcf.mm1()].get('is_linear') %}
        {{ return('mm1') }}
    {% endif %}
    {{ return(none if metrics[socialcf.mm2()].get('is_linear') else 'mm2') }}
{% endmacro %}

{% macro paper_contributions(targets, profiles, item) -%}
    {%- set bent = socialcf.bent_step() -%}
    with {{ socialcf.paper_factors(profiles) }},

    terms as (
        select
            target_rows.shared_key,
            {{ socialcf.similarity(
                'ip' if bent else socialcf.mm2(), 'target_rows.weight * item_columns.weight',
                'target_rows.squared_norm', 'item_columns.squared_norm'
            ) }} as term
        from target_rows
        inner join item_columns on target_rows.shared_key = item_columns.shared_key
        where item_columns.item_key in (select item_key from {{ item }})
    )

    {%- if socialcf.option('order') == 'items' %}

    select terms.shared_key as attribute_key, terms.term as contribution from terms
    {%- else %},

    -- A training user's term is split evenly between the attributes that they share with the target.
    links as (
        select
            training_attributes.attribute_key,
            training_attributes.user_key,
            count(*) over (partition by training_attributes.user_key) as link_count
        from {{ profiles }} as profiles
        inner join {{ ref('socialcf_training_attributes') }} as training_attributes
            on profiles.attribute_key = training_attributes.attribute_key
        inner join {{ ref('socialcf_training_items') }} as training_items
            on training_attributes.user_key = training_items.user_key
        where training_items.item_key in (select item_key from {{ item }})
    )

    {%- if bent == 'mm1' %}

    select links.attribute_key, {{ socialcf.to_double('count(*)') }} as contribution
    from links
    {%- else %}

    select links.attribute_key, sum(terms.term / links.link_count) as contribution
    from links
    inner join terms on links.user_key = terms.shared_key
    {%- endif %}
    group by links.attribute_key
    {%- endif %}
{%- endmacro %}
