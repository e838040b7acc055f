{# The few primitives that differ between DuckDB, PostgreSQL and Spark. #}

{% macro text_type() %}{{ 'string' if target.type == 'spark' else 'text' }}{% endmacro %}

{% macro double_type() %}{{ 'double precision' if target.type == 'postgres' else 'double' }}{% endmacro %}

{% macro time_type() %}{{ 'timestamp_ntz' if target.type == 'spark' else 'timestamp' }}{% endmacro %}

{% macro to_double(value) %}cast({{ value }} as {{ socialcf.double_type() }}){% endmacro %}

{% macro byte_order() %}{{ '' if target.type == 'spark' else ' collate "C"' }}{% endmacro %}

{# Text that is compared and sorted by its bytes, whatever the database's collation. #}
{% macro to_text(value) %}cast({{ value }} as {{ socialcf.text_type() }}){{ socialcf.byte_order() }}{% endmacro %}

{# Null where the value cannot be read as the type. PostgreSQL has no such cast, so there only numbers are tried. #}
{% macro try_cast(value, type) -%}
    {%- if target.type == 'postgres' -%}
        {%- set text = 'cast(' ~ value ~ ' as text)' -%}
        case when {{ text }} ~ '^ *[+-]?[0-9]{1,18}([.][0-9]*)? *$' then cast({{ text }} as {{ type }}) end
    {%- else -%}
        try_cast({{ value }} as {{ type }})
    {%- endif -%}
{%- endmacro %}

{# Under some of PostgreSQL's collations only A to Z would change. #}
{% macro lower_case(text) %}lower({{ text }}{{ ' collate "und-x-icu"' if target.type == 'postgres' else '' }}){% endmacro %}

{# The first 8 hex digits of md5(seed:id) as a number: every sample is drawn from it, so engines agree. #}
{% macro draw(seed, id) -%}
    {%- set digits = "substr(md5('" ~ seed ~ ":' || " ~ socialcf.to_text(id) ~ "), 1, 8)" -%}
    {%- if target.type == 'postgres' -%}
        cast(cast('x' || lpad({{ digits }}, 16, '0') as bit(64)) as bigint)
    {%- elif target.type == 'spark' -%}
        cast(conv({{ digits }}, 16, 10) as bigint)
    {%- else -%}
        cast('0x' || {{ digits }} as bigint)
    {%- endif -%}
{%- endmacro %}

{# Numbers rows from 1. Without an order, any numbering will do. #}
{% macro dense_key(order=none) -%}
    {%- set order = order or ('null' if target.type == 'spark' else none) -%}
    cast(row_number() over ({{ 'order by ' ~ order if order else '' }}) as integer)
{%- endmacro %}

{# An aggregate: all values, the largest first. #}
{% macro descending_list(value) -%}
    {%- if target.type == 'spark' -%}
        sort_array(collect_list({{ value }}), false)
    {%- else -%}
        (array_agg({{ value }} order by {{ value }} desc nulls last))
    {%- endif -%}
{%- endmacro %}

{# An aggregate: the k-th largest value, or null if there are fewer. #}
{% macro kth_largest(value, k) -%}
    {%- if target.type == 'postgres' -%}
        {{ socialcf.descending_list(value) }}[{{ k }}]
    {%- elif target.type == 'spark' -%}
        try_element_at({{ socialcf.descending_list(value) }}, {{ k }})
    {%- else -%}
        max({{ value }}, {{ k }})[{{ k }}]
    {%- endif -%}
{%- endmacro %}

{#
    At least the rows that can be among each group's k largest values after rounding. DuckDB finds
    them with a heap, which spares it the sort of all the others.
#}
{% macro contenders(relation, group_keys, value, k) -%}
    {%- if target.type == 'duckdb' -%}
        select contender.*
        from {{ relation }} as contender
        inner join (
            select {{ group_keys | join(', ') }}, max({{ value }}, {{ k }})[-1] as bar
            from {{ relation }}
            group by {{ group_keys | join(', ') }}
        ) as bars using ({{ group_keys | join(', ') }})
        where contender.{{ value }} >= bars.bar - abs(bars.bar) * 2e-9
    {%- else -%}
        select * from {{ relation }}
    {%- endif -%}
{%- endmacro %}

{#
    For the rest of a transaction. PostgreSQL cannot estimate the rows of a CTE, and one wrong guess
    turns a join into a nested loop. Compiling our long expressions takes longer than it saves.
#}
{% macro planner_choices() %}{{ return({'enable_nestloop': 'off', 'jit': 'off', 'work_mem': '256MB'}) }}{% endmacro %}

{% macro planner_settings(choices=none) -%}
    {%- if target.type == 'postgres' -%}
        select
            {%- for name, value in (choices or socialcf.planner_choices()).items() %}
            set_config('{{ name }}', {{ dbt.string_literal(value) }}, true) as {{ name }}{{ '' if loop.last else ',' }}
            {%- endfor %}
    {%- endif -%}
{%- endmacro %}

{# The other engines know a new table's size already. #}
{% macro analyze(relation) %}{{ 'analyze ' ~ relation if target.type == 'postgres' else '' }}{% endmacro %}

{#
    Each code with the next smaller or equal one, at least among those that differ only in their last bits.
    DuckDB reads it off the sorted rows as they stream by, and the others must not gather all rows in one place.
#}
{% macro with_previous_code(relation, bits) -%}
    {%- if target.type == 'duckdb' -%}
        select code, lag(code) over () as previous_code from (select code from {{ relation }} order by code) as sorted
    {%- else -%}
        select code, lag(code) over (partition by code >> {{ bits }} order by code) as previous_code from {{ relation }}
    {%- endif -%}
{%- endmacro %}

{#
    Ends a subquery that must be finished before what reads it, without being stored. DuckDB would move
    a test with `or` into a join, where it takes three times as long, or a filter behind a join that multiplies rows.
#}
{% macro fence() %}{{ 'offset 0' if target.type == 'duckdb' else '' }}{% endmacro %}

{# After `as`: the CTE is computed before the joins that read it are planned. #}
{% macro materialized() %}{{ '' if target.type == 'spark' else 'materialized' }}{% endmacro %}
