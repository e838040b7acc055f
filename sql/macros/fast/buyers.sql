{#
    The route `buyers`. A linear MM1 has f(C) = C, a count of users, so the product regroups as
    target -> training user -> item: sum[u, i] = the sum of overlap[u, v] over i's buyers v.
#}

{# One row a target and a training user: overlap = the sum of g(p) over the attributes that both have. #}
{% macro overlaps(profiles) -%}
    select
        terms.target_key,
        holders.user_key
        {%- for metric in socialcf.first_metrics('buyers') %},
        sum(terms.{{ metric }}_weight) as {{ metric }}_overlap
        {%- endfor %}
    from ({{ socialcf.weighted_profiles(profiles, 'buyers') }}) as terms
    inner join {{ socialcf.holders() }} as holders on terms.attribute_key = holders.attribute_key
    group by terms.target_key, holders.user_key
{%- endmacro %}

{# For joins that drop the attributes that are not kept anyway, which spares each fold a copy of Q_UP. #}
{% macro holders() -%}
    {{ '(' ~ socialcf.training_pairs() ~ ')' if socialcf.option('split') else ref('socialcf_training_attributes') }}
{%- endmacro %}

{# The sums over `purchases` (user_key, item_key), which may also name the only target to sum them for. #}
{% macro sums_over_buyers(overlaps, purchases, is_per_target=false) -%}
    select
        links.target_key,
        purchases.item_key
        {%- for metric in socialcf.first_metrics('buyers') %},
        sum(links.{{ metric }}_overlap) as {{ metric }}_sum
        {%- endfor %}
    from {{ overlaps }} as links
    inner join {{ purchases }} as purchases
        on links.user_key = purchases.user_key
        {%- if is_per_target %} and links.target_key = purchases.target_key{% endif %}
    group by links.target_key, purchases.item_key
{%- endmacro %}

{# The scores of all the items that are not rare. #}
{% macro common_scores(overlaps, profiles, items) -%}
    with common_purchases as {{ socialcf.materialized() }} (
        select training_items.user_key, training_items.item_key
        from {{ ref('socialcf_training_items') }} as training_items
        where training_items.item_key in (select items.item_key from {{ items }} as items where not items.is_rare)
    ),

    common_sums as ({{ socialcf.sums_over_buyers(overlaps, 'common_purchases') }})

    {{ socialcf.variant_scores('common_sums', profiles, items, 'buyers') }}
{%- endmacro %}
