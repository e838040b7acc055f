{# What the PostgreSQL engine asks of its session and catalog. #}

{% macro postgres_settings(names) -%}
    select {% for name in names %}current_setting({{ literal(name) }}){{ '' if loop.last else ', ' }}{% endfor %}
{%- endmacro %}

{# Writers to one schema take turns. #}
{% macro postgres_lock_schema() -%}
    select pg_advisory_xact_lock(hashtext({{ literal('socialcf ' ~ socialcf.option('schema')) }}))
{%- endmacro %}

{% macro postgres_find_table(parts) -%}
    {%- set name = (quote(parts[-2]) ~ '.' if parts | length > 1 else '') ~ quote(parts[-1]) -%}
    select schemas.nspname, tables.relname, tables.relkind in ('v', 'm'), obj_description(tables.oid, 'pg_class')
    from pg_class as tables
    inner join pg_namespace as schemas on tables.relnamespace = schemas.oid
    where
        tables.oid = to_regclass({{ literal(name) }})
        and tables.relkind in ('r', 'p', 'f', 'v', 'm')
        and current_database() = {{ literal(parts[0]) if parts | length == 3 else 'current_database()' }}
{%- endmacro %}

{% macro postgres_type_names(codes) -%}
    select {% for type, modifier in codes %}format_type({{ type }}, {{ modifier }}){{ '' if loop.last else ', ' }}{% endfor %}
{%- endmacro %}

{% macro postgres_tables_under(relation) -%}
    with recursive reached (table_id) as (
        select cast(to_regclass({{ literal(relation) }}) as oid)
        union
        select links.refobjid
        from reached
        inner join pg_rewrite as rules on reached.table_id = rules.ev_class
        inner join pg_depend as links on rules.oid = links.objid
        where links.classid = to_regclass('pg_rewrite') and links.refclassid = to_regclass('pg_class')
    )

    select schemas.nspname, tables.relname
    from reached
    inner join pg_class as tables on reached.table_id = tables.oid
    inner join pg_namespace as schemas on tables.relnamespace = schemas.oid
{%- endmacro %}

{% macro postgres_copy(relation) %}copy {{ relation }} from stdin (format csv, encoding 'UTF8'){% endmacro %}

{% macro postgres_index(relation, table, column) -%}
    create index if not exists {{ table }}_by_{{ column }} on {{ relation }} ({{ column }})
{%- endmacro %}

{% macro postgres_functions() -%}
    select cast(cast(functions.oid as regprocedure) as text)
    from pg_proc as functions
    where
        functions.pronamespace = to_regnamespace({{ literal(socialcf.option('schema')) }})
        and functions.proname in ('recommend', 'recommend_users', 'recommend_for', 'explanation', '_scf_item_ids')
{%- endmacro %}
