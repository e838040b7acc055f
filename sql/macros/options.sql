{# Every option is a variable named socialcf_NAME. This is the one list of their defaults. #}

{% macro defaults() %}
    {{ return({
        'method': 'neighbours',
        'min_users': none, 'max_users': none, 'directed': false,
        'order': 'items', 'tau': 2, 'literal': false,
        'size': 400, 'prior': 1, 'shrink': 50, 'group_shrink': 100, 'power': 1, 'prune': true,
        'neighbours_weight': 0,
        'k': 10, 'keep_owned': false, 'batches': 1,
        'columns': {}, 'integer_ids': false, 'mixed_user_ids': false,
        'seed': 0, 'backfill': false,
    }) }}
{% endmacro %}

{% macro option(name) %}
    {{ return(var('socialcf_' ~ name, socialcf.defaults().get(name))) }}
{% endmacro %}

{# The model's sources. By default, those of the three cold-start sources that are given. #}
{% macro sources() %}
    {% set chosen = socialcf.option('sources') %}
    {% if chosen is not none or socialcf.option('method') == 'popular' %}
        {{ return(chosen or []) }}
    {% endif %}
    {{ return(socialcf.side_inputs()) }}
{% endmacro %}

{# A family F has the macros F_scores and F_contributions, in families/F.sql. #}
{% macro family() %}
    {% set method = socialcf.option('method') %}
    {{ return('paper' if '-' in method else 'factors' if method in ['loco', 'ridge', 'cmf', 'auto', 'blend'] else method) }}
{% endmacro %}

{# Python builds one batch at a time; dbt has to build them all in one statement. #}
{% macro batch_numbers() %}
    {% set batch = socialcf.option('batch') %}
    {{ return(range(socialcf.option('batches')) if batch is none else [batch]) }}
{% endmacro %}

{# Not written with `=`, from which DuckDB would expect a single row, and plan every join above it for that. #}
{% macro has_remainder(key, remainder, divisor) -%}
    ({{ key }} + {{ divisor - remainder }}) % {{ divisor }} < 1
{%- endmacro %}

{# A batch is only a filter on a dense key. #}
{% macro batch_of(relation, key, batch=none) -%}
    {%- set batches = socialcf.option('batches') -%}
    {%- set batch = socialcf.option('batch') if batch is none else batch -%}
    {%- if batches == 1 -%}
        {{ relation }}
    {%- else -%}
        (select * from {{ relation }} where {{ socialcf.has_remainder(key, batch, batches) }})
    {%- endif -%}
{%- endmacro %}
