{# Estimates of the rows that a step holds at once, from which Python sizes its batches and parts. #}

{% macro source_size(source) -%}
    select count(*) * {{ 2 if source == 'friends' else 1 }}
    from {{ socialcf.input(source if source in socialcf.side_inputs() else 'interactions') }} as given
{%- endmacro %}

{% macro repeats_size() -%}
    select sum(purchases.item_count)
    from {{ ref('socialcf_user_attributes' if socialcf.option('split') else 'socialcf_training_attributes') }} as pairs
    inner join (
        select user_key, count(*) as item_count from {{ ref('socialcf_shared_purchases') }} group by user_key
    ) as purchases on pairs.user_key = purchases.user_key
{%- endmacro %}

{# The rivals' entries of S_PI, and their scores. #}
{% macro rival_scores_size() -%}
    select sum(
        least(rivals.user_count * attributes.per_user, attributes.attribute_count)
        + (select count(distinct twins.twin_key) from {{ ref('socialcf_twins') }} as twins)
    )
    from {{ ref('socialcf_rivals') }} as rivals
    cross join (
        select
            count(*) as attribute_count,
            {{ socialcf.to_double('sum(user_count)') }} / {{ socialcf.training_user_count() }} as per_user
        from {{ ref('socialcf_attribute_norms') }}
    ) as attributes
{%- endmacro %}

{# How many items a fast plan sums for every target. #}
{% macro summed_item_count(route) -%}
    {%- if route == 'buyers' -%}
        select count(*) from {{ ref('socialcf_column_norms') }} where not is_rare
    {%- else -%}
        select count(*)
        from (select item_key from {{ socialcf.fold_repeats() }} as repeats group by item_key having count(*) > 1) as items
    {%- endif -%}
{%- endmacro %}

{% macro largest_item_count() -%}
    select max(user_count)
    from (select count(*) as user_count from {{ ref('socialcf_user_items') }} group by item_key) as items
{%- endmacro %}
