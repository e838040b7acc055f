{#
    Every MM1 with a fast plan is S[p, i] = g(p) * f(C[p, i]) * h(i), where C counts the shared users.
    A relation of sums has one row a target and an item, and for each MM1 the column METRIC_sum: the sum of
    g(p) * f(C[p, i]) over the target's attributes.
#}

{% macro attribute_factor(metric, user_count) -%}
    ({{ socialcf.similarity(metric, 1, user_count, 1) if socialcf.route(metric) == 'buyers' else 1 }})
{%- endmacro %}

{% macro count_factor(metric, together) %}({{ socialcf.similarity(metric, together, 1, 1) }}){% endmacro %}

{% macro item_factor(metric, user_count) -%}
    ({{ socialcf.similarity(metric, 1, 1, user_count) if socialcf.route(metric) == 'buyers' else 1 }})
{%- endmacro %}

{# One row a target and an attribute, with g(p) for each MM1 of the route. #}
{% macro weighted_profiles(profiles, route) -%}
    select
        profiles.target_key,
        profiles.attribute_key
        {%- for metric in socialcf.first_metrics(route) %},
        {{ socialcf.attribute_factor(metric, 'profiles.user_count') }} as {{ metric }}_weight
        {%- endfor %}
    from {{ profiles }} as profiles
{%- endmacro %}

{# The sums over `counts` (attribute_key, item_key, together), which may also name the target to sum them for. #}
{% macro sums_over_counts(profiles, counts, route, is_per_target=false) -%}
    select
        terms.target_key,
        entries.item_key
        {%- for metric in socialcf.first_metrics(route) %},
        sum(terms.{{ metric }}_weight * entries.{{ metric }}_entry) as {{ metric }}_sum
        {%- endfor %}
    from (
        select
            counts.*
            {%- for metric in socialcf.first_metrics(route) %},
            {{ socialcf.count_factor(metric, 'counts.together') }} as {{ metric }}_entry
            {%- endfor %}
        from {{ counts }} as counts
    ) as entries
    inner join ({{ socialcf.weighted_profiles(profiles, route) }}) as terms
        on entries.attribute_key = terms.attribute_key
        {%- if is_per_target %} and entries.target_key = terms.target_key{% endif %}
    group by terms.target_key, entries.item_key
{%- endmacro %}

{#
    MM2 on the sums: one row a target and an item, with a column for each variant. Null is no entry.
    `items` is a part of the column norms that has the items of the sums.
#}
{% macro variant_scores(sums, profiles, items, route) -%}
    select
        sums.target_key,
        sums.item_key
        {%- for variant in socialcf.variants(route) %},
        {{ socialcf.variant_score(variant, 'nullif(sums.' ~ variant.mm1 ~ '_sum, 0)', 'sizes.attribute_count') }}
            as {{ variant.name }}
        {%- endfor %}
    from {{ sums }} as sums
    inner join ({{ socialcf.profile_sizes(profiles) }}) as sizes on sums.target_key = sizes.target_key
    inner join {{ items }} as column_norms on sums.item_key = column_norms.item_key
{%- endmacro %}

{# It reads the item's row of the column norms. #}
{% macro variant_score(variant, sum, attribute_count) -%}
    {%- set product = sum ~ ' * ' ~ socialcf.item_factor(variant.mm1, 'column_norms.user_count') -%}
    {{ socialcf.similarity(variant.mm2, product, attribute_count, 'column_norms.' ~ variant.mm1 ~ '_square') }}
{%- endmacro %}

{% macro profile_sizes(profiles) -%}
    select profiles.target_key, count(*) as attribute_count
    from {{ profiles }} as profiles
    group by profiles.target_key
{%- endmacro %}

{# The rivals' scores for `wanted` (target_key), which may also name the only item to give them for. #}
{% macro rival_scores_of(wanted, route, is_per_item=false) -%}
    select
        wanted.target_key,
        rival_scores.item_key
        {%- for variant in socialcf.variants(route) %},
        rival_scores.{{ variant.name }}
        {%- endfor %}
    from {{ wanted }} as wanted
    inner join {{ ref('socialcf_twins') }} as twins on wanted.target_key = twins.target_key
    inner join {{ ref('socialcf_rival_scores') }} as rival_scores
        on twins.twin_key = rival_scores.target_key
        {%- if is_per_item %} and wanted.item_key = rival_scores.item_key{% endif %}
{%- endmacro %}

{# One row a target: for each variant their k-th best score, or null if they have fewer. #}
{% macro kth_scores(scores, route, k) -%}
    select
        scores.target_key
        {%- for variant in socialcf.variants(route) %},
        {{ socialcf.kth_largest('scores.' ~ variant.name, k) }} as {{ variant.name }}
        {%- endfor %}
    from {{ scores }} as scores
    group by scores.target_key
{%- endmacro %}

{# Whether a value is above a floor, or could tie with it after rounding. #}
{% macro reaches(value, floor) %}{{ value }} >= {{ floor }} * (1 - 2e-9){% endmacro %}
