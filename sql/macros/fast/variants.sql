{#
    Which of the paper's models have a fast plan. The fast plans score several variants (MM1-MM2) of one
    source in one pass, with a column for each. docs/performance.md says why they are exact.
#}

{% macro is_fast() %}
    {% if socialcf.family() != 'paper' or socialcf.option('order') != 'items' or socialcf.option('literal') %}
        {{ return(false) }}
    {% endif %}
    {{ return(socialcf.route(socialcf.mm1()) is not none and socialcf.route(socialcf.mm2()) == 'buyers') }}
{% endmacro %}

{#
    How scores reach an item without S_PI. A linear MM1 is a sum over the item's buyers. One that ignores_one
    needs only the repeats.
#}
{% macro route(metric) %}
    {% set traits = socialcf.similarities()[metric] %}
    {{ return('buyers' if traits.get('is_linear') else 'repeats' if traits.get('ignores_one') else none) }}
{% endmacro %}

{# The variants in the variable socialcf_methods, or else the model's own; all, or those of one route. #}
{% macro variants(route=none) %}
    {% set found = [] %}
    {% for method in socialcf.option('methods') or [socialcf.option('method')] if '-' in method %}
        {% set mm1, mm2 = method.split('-') %}
        {% if route in (none, socialcf.route(mm1)) %}
            {% do found.append({'name': mm1 ~ '_' ~ mm2, 'mm1': mm1, 'mm2': mm2}) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro first_metrics(route=none) %}
    {{ return(socialcf.variants(route) | map(attribute='mm1') | unique | list) }}
{% endmacro %}

{# The MM1s whose columns some MM2 has to normalise. #}
{% macro normed_metrics() %}
    {% set found = [] %}
    {% for variant in socialcf.variants() if socialcf.uses_norms(variant.mm2) %}
        {% do found.append(variant.mm1) %}
    {% endfor %}
    {{ return(found | unique | list) }}
{% endmacro %}

{% macro needs_repeats() %}
    {{ return(socialcf.is_fast() and (socialcf.normed_metrics() + socialcf.first_metrics('repeats')) | length > 0) }}
{% endmacro %}

{# A friend whom one user lists links no cold target to anyone, so an evaluation only needs their number. #}
{% macro counts_lone_friends() %}
    {{ return(
        socialcf.option('split') in ['monthly', 'users'] and socialcf.is_fast()
        and 'friends' in socialcf.sources() and socialcf.user_range('friends')[0] == 1
    ) }}
{% endmacro %}

{# A step that is too large for one statement is built in parts. A part is only a filter on a dense key. #}
{% macro is_in_part(step, key) -%}
    {%- set part, count = socialcf.option(step ~ '_part') or (0, 1) -%}
    {{ socialcf.has_remainder(key, part, count) if count > 1 else 'true' }}
{%- endmacro %}

{# With more relevant items than this, one of them is likely to be on the list. #}
{% macro few_relevant() %}{{ return(4) }}{% endmacro %}
