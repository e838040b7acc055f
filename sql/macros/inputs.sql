{#
    The input tables under our field names. The variable socialcf_NAME holds an input's relation, and
    socialcf_columns maps FIELD or NAME.FIELD to a column. An optional field exists only if it is mapped.
#}

{% macro input_fields(name) %}
    {% set required, optional = {
        'interactions': (['user_id', 'item_id'], ['occurred_at']),
        'likes': (['user_id', 'page_id'], ['liked_at']),
        'friends': (['user_id', 'friend_id'], []),
        'demographics': (['user_id'], ['gender', 'age', 'location']),
        'items': (['item_id'], ['title']),
    }[name] %}
    {% set columns = socialcf.option('columns') %}
    {% set fields = {} %}
    {% for field in required + optional if field in required or field in columns %}
        {% do fields.update({field: columns.get(field, field)}) %}
    {% endfor %}
    {% for key, column in columns.items() if key.startswith(name ~ '.') %}
        {% do fields.update({key[name | length + 1:]: column}) %}
    {% endfor %}
    {{ return(fields if socialcf.option(name) else {}) }}
{% endmacro %}

{# `copy` names a variable that may hold the same rows in an order that suits the caller better. #}
{% macro input(name, copy=none) -%}
    {%- if not socialcf.option(name) -%}
        {{ exceptions.raise_compiler_error('Set socialcf_' ~ name ~ ' to the table of ' ~ name ~ '.') }}
    {%- elif socialcf.option('has_input_views') -%}
        {{ return(socialcf.option(name)) }}
    {%- endif -%}
    (
        select
            {%- for field, column in socialcf.input_fields(name).items() %}
            {{ column }} as {{ adapter.quote(field) }}{{ '' if loop.last else ',' }}
            {%- endfor %}
        from {{ (copy and socialcf.option(copy)) or socialcf.option(name) }} as original
    )
{%- endmacro %}

{% macro side_inputs() %}
    {% set given = [] %}
    {% for name in ['likes', 'friends', 'demographics'] if socialcf.option(name) %}
        {% do given.append(name) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}

{# Ids of users and pages are compared as text, or as they are where all of them are integers. #}
{% macro id(value) -%}
    {{ value if socialcf.option('integer_ids') else socialcf.to_text(value) }}
{%- endmacro %}

{# An id of a request, as the inputs spell it. #}
{% macro requested_id(relation, field) -%}
    {%- set text = socialcf.to_text(relation ~ '.' ~ field) -%}
    {{ 'lower(' ~ text ~ ')' if field in (socialcf.option('uuid_fields') or []) else text }}
{%- endmacro %}

{% macro has_id(value) -%}
    {{ value ~ ' is not null' if socialcf.option('integer_ids') else socialcf.to_text(value) ~ " <> ''" }}
{%- endmacro %}

{# `forget` cannot delete from the user's own tables, so it keeps a digest of the id. #}
{% macro is_remembered(value) -%}
    {%- if socialcf.option('forgotten') -%}
        md5({{ socialcf.to_text(value) }}) not in (select user_digest from {{ socialcf.option('forgotten') }})
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
