{#
    The paper's S_PI, for the given attributes and items:
    S[p, i] = MM1(column p of the training users' attributes, column i of their interactions).
    Both relations have their key and user_count; the named columns are passed through.
#}

{% macro attribute_item_similarity(metric, attributes, attribute_columns, items, item_columns) -%}
    with attribute_users as (
        select
            {%- for column in attribute_columns %}
            attributes.{{ column }},
            {%- endfor %}
            training_attributes.user_key as shared_key,
            1 as weight,
            attributes.user_count as squared_norm
        from {{ attributes }} as attributes
        inner join {{ ref('socialcf_training_attributes') }} as training_attributes
            on attributes.attribute_key = training_attributes.attribute_key
    ),

    item_users as (
        select
            {%- for column in item_columns %}
            items.{{ column }},
            {%- endfor %}
            training_items.user_key as shared_key,
            1 as weight,
            items.user_count as squared_norm
        from {{ items }} as items
        inner join {{ ref('socialcf_training_items') }} as training_items on items.item_key = training_items.item_key
    )

    {{ socialcf.star(
        metric, 'attribute_users', attribute_columns, 'item_users', item_columns, socialcf.training_user_count()
    ) }}
    and product.similarity > 0
{%- endmacro %}

{% macro training_user_count() %}(select user_count from {{ ref('socialcf_training_size') }}){% endmacro %}

{# S_PI under the user's own ids. They are its group keys, so a filter on them spares the rest of the work. #}
{% macro named_similarity() -%}
    {%- set items -%}
        (
            select items.item_id, item_norms.item_key, item_norms.user_count
            from {{ ref('socialcf_item_norms') }} as item_norms
            inner join {{ ref('socialcf_items') }} as items on item_norms.item_key = items.item_key
        )
    {%- endset -%}
    {{ socialcf.attribute_item_similarity(
        socialcf.mm1() if socialcf.family() == 'paper' else 'cos',
        ref('socialcf_vocabulary'), ['source', 'attribute'], items, ['item_id']
    ) }}
{%- endmacro %}

{# A model without a source has no attributes. #}
{% macro no_similarity() -%}
    select
        {{ socialcf.to_text('null') }} as source,
        {{ socialcf.to_text('null') }} as attribute,
        items.item_id,
        {{ socialcf.to_double('null') }} as similarity
    from {{ ref('socialcf_items') }} as items
    where false
{%- endmacro %}
