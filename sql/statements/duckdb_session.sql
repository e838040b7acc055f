{# What the DuckDB engine asks of its own session and catalog. #}

{% macro duckdb_set(name, value, scope='session') %}set {{ scope }} {{ name }} = {{ literal(value) }}{% endmacro %}

{% macro duckdb_setting(name) %}select current_setting({{ literal(name) }}){% endmacro %}

{% macro duckdb_memory_bytes() %}select parse_formatted_bytes(current_setting('memory_limit')){% endmacro %}

{% macro duckdb_bytes(size) %}select parse_formatted_bytes({{ literal(size) }}){% endmacro %}

{% macro duckdb_place() %}select current_database(), current_schema(), txid_current(){% endmacro %}

{% macro duckdb_use(database, schema) %}use {{ quote(database) }}.{{ quote(schema) }}{% endmacro %}

{% macro duckdb_attach_memory(name) %}attach ':memory:' as {{ name }} (read_write){% endmacro %}

{% macro duckdb_detach(name) %}detach {{ name }}{% endmacro %}

{% macro duckdb_is_read_only() -%}
    select readonly from duckdb_databases() where database_name = current_database()
{%- endmacro %}

{# Tables and views by name, those of the current database first. Names are not case-sensitive here. #}
{% macro duckdb_find_table(parts) -%}
    {%- set name, qualifier = literal(parts[-1]), literal(parts[-2]) if parts | length > 1 else 'current_schema()' -%}
    select database_name, schema_name, table_name, is_view, comment, database_name = current_database() as is_local
    from (
        select database_name, schema_name, table_name, false as is_view, comment from duckdb_tables()
        union all
        select database_name, schema_name, view_name, true as is_view, comment from duckdb_views() where not internal
    ) as relations
    where
        lower(table_name) = lower({{ name }})
        and (
            (
                lower(database_name) = lower({{ literal(parts[0]) if parts | length == 3 else 'current_database()' }})
                and lower(schema_name) = lower({{ qualifier }})
            )
            {%- if parts | length == 2 %}
            or (lower(database_name) = lower({{ qualifier }}) and schema_name = 'main')
            {%- endif %}
        )
    order by is_local desc
{%- endmacro %}

{% macro duckdb_describe(relation) %}describe select * from {{ relation }} as described{% endmacro %}

{# A lookup scans the ids, which takes half as long when they are not compressed. #}
{% macro duckdb_create_for_lookups(relation, types) -%}
    create table {{ relation }} (
        {%- for column, type in types.items() %}
        {{ quote(column) }} {{ type ~ (socialcf.byte_order() ~ socialcf.uncompressed() if type == 'VARCHAR' else '') }}
        {{- '' if loop.last else ',' }}
        {%- endfor %}
    )
{%- endmacro %}

{% macro duckdb_plan(relation) %}explain (format json) select * from {{ relation }}{% endmacro %}
