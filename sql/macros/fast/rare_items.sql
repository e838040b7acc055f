{#
    The scores of the rare items that may reach a target's floor in some variant. Such an item has a buyer
    whose overlap times their reach does (see socialcf_rare_purchases), and few training users are that close.
    `floors` has one row a target, with a column for each variant; null where it needs no item.
#}

{% macro rare_scores(overlaps, profiles, items, floors) -%}
    {%- set variants = socialcf.variants('buyers') -%}
    with rare_purchases as (
        select *
        from {{ ref('socialcf_rare_purchases') }} as rare_purchases
        where rare_purchases.item_key in (select items.item_key from {{ items }} as items)
    ),

    longest_reaches as (
        select
            rare_purchases.user_key
            {%- for variant in variants %},
            max(rare_purchases.{{ variant.name }}) as {{ variant.name }}
            {%- endfor %}
        from rare_purchases
        group by rare_purchases.user_key
    ),

    -- A reach is for a target's row of norm 1.
    scaled_floors as (
        select
            floors.target_key
            {%- for variant in variants %},
            floors.{{ variant.name }} / ({{ socialcf.similarity(variant.mm2, 1, 'sizes.attribute_count', 1) }})
                as {{ variant.name }}
            {%- endfor %}
        from {{ floors }} as floors
        inner join ({{ socialcf.profile_sizes(profiles) }}) as sizes on floors.target_key = sizes.target_key
    ),

    tested_users as (
        select links.*, {{ socialcf.lifts_to_floor('links', 'longest_reaches', 'scaled_floors') }} as is_close
        from {{ overlaps }} as links
        inner join scaled_floors on links.target_key = scaled_floors.target_key
        inner join longest_reaches on links.user_key = longest_reaches.user_key
        {{ socialcf.fence() }}
    ),

    close_users as {{ socialcf.materialized() }} (
        select
            links.*
            {%- for variant in variants %},
            scaled_floors.{{ variant.name }}
            {%- endfor %}
        from tested_users as links
        inner join scaled_floors on links.target_key = scaled_floors.target_key
        where links.is_close
    ),

    tested_items as (
        select
            close_users.target_key,
            rare_purchases.item_key,
            {{ socialcf.lifts_to_floor('close_users', 'rare_purchases', 'close_users') }} as is_hopeful
        from close_users
        inner join rare_purchases on close_users.user_key = rare_purchases.user_key
        {{ socialcf.fence() }}
    ),

    hopeful_items as (select distinct target_key, item_key from tested_items where is_hopeful),

    hopeful_purchases as {{ socialcf.materialized() }} (
        select hopeful_items.target_key, hopeful_items.item_key, rare_purchases.user_key
        from hopeful_items
        inner join rare_purchases on hopeful_items.item_key = rare_purchases.item_key
    ),

    rare_sums as ({{ socialcf.sums_over_buyers(overlaps, 'hopeful_purchases', is_per_target=true) }})

    {{ socialcf.variant_scores('rare_sums', profiles, items, 'buyers') }}
{%- endmacro %}

{% macro lifts_to_floor(overlaps, reaches, floors) -%}
    {%- for variant in socialcf.variants('buyers') %}
    {{ '' if loop.first else 'or ' }}{{ socialcf.reaches(
        overlaps ~ '.' ~ variant.mm1 ~ '_overlap * ' ~ reaches ~ '.' ~ variant.name, floors ~ '.' ~ variant.name
    ) }}
    {%- endfor %}
{%- endmacro %}
