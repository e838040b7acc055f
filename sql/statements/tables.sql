{# Plain statements on tables. Relations and column names arrive quoted; values are quoted here. #}

{# A table in our schema. #}
{% macro own(name) %}{{ socialcf.option('schema') }}.{{ name }}{% endmacro %}

{% macro create_schema() %}create schema if not exists {{ socialcf.option('schema') }}{% endmacro %}

{% macro create_ledger() -%}
    create table if not exists {{ socialcf.own('schema_migrations') }} (
        version integer not null, name {{ socialcf.text_type() }} not null, applied_at {{ socialcf.time_type() }} not null
    )
{%- endmacro %}

{% macro create_table(relation, query, kind='') %}create {{ kind }} table {{ relation }} as {{ query }}{% endmacro %}

{% macro replace_view(relation, query) %}create or replace view {{ relation }} as {{ query }}{% endmacro %}

{% macro drop(relation, kind='table') %}drop {{ kind }} if exists {{ relation }}{% endmacro %}

{% macro add_text_column(relation, column) -%}
    alter table {{ relation }} add column {{ column }} {{ socialcf.text_type() }}
{%- endmacro %}

{% macro comment_on_table(relation, text) %}comment on table {{ relation }} is {{ literal(text) }}{% endmacro %}

{% macro insert_into(relation, query) %}insert into {{ relation }} {{ query }}{% endmacro %}

{% macro delete_from(relation, condition=none) -%}
    delete from {{ relation }} as stored{{ ' where ' ~ condition if condition else '' }}
{%- endmacro %}

{% macro select_from(relation, columns=['*'], order=none, limit=none) -%}
    select {{ columns | join(', ') }} from {{ relation }} as selected
    {{- ' order by ' ~ order if order else '' }}{{ '' if limit is none else ' limit ' ~ limit }}
{%- endmacro %}

{% macro count_rows(relation, column=none, value=none) -%}
    select count(*) from {{ relation }} as counted
    {{- ' where ' ~ socialcf.to_text(column) ~ ' = ' ~ literal(value) if column else '' }}
{%- endmacro %}

{% macro no_rows(types) -%}
    select
        {%- for column, type in types.items() %}
        cast(null as {{ type }}) as {{ column }}{{ '' if loop.last else ',' }}
        {%- endfor %}
    where false
{%- endmacro %}

{% macro literal_rows(rows) -%}
    values
    {%- for row in rows %}
    ({% for value in row %}{{ literal(value) }}{{ '' if loop.last else ', ' }}{% endfor %}){{ '' if loop.last else ',' }}
    {%- endfor %}
{%- endmacro %}

{# A relation of one column of ids, which may be empty. #}
{% macro listed_ids(column, ids, type=none) -%}
    (
        select cast(listed.id as {{ type or socialcf.text_type() }}) as {{ column }}
        from ({{ socialcf.literal_rows((ids or [none]) | batch(1)) }}) as listed (id)
        where listed.id is not null
    )
{%- endmacro %}
