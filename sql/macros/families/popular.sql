{# Most Popular: an item's score is its number of training users. #}

{% macro popular_scores(targets, profiles, fill) -%}
    select
        fill.target_key,
        fill.item_key,
        {{ socialcf.to_double('fill.user_count') }} as score,
        false as is_personal
    from {{ fill }} as fill
{%- endmacro %}

{% macro popular_contributions(targets, profiles, item) -%}
    select cast(null as integer) as attribute_key, {{ socialcf.to_double('item.user_count') }} as contribution
    from {{ item }} as item
{%- endmacro %}
