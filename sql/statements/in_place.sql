{# The view over a table that is read in place: our field names, the user's own id types, times in UTC. #}

{% macro in_place_view(relation, table, columns, types) -%}
    select
        {%- for field in table.fields | list + (columns | reject('in', table.fields) | list) %}
        {%- if field not in columns %}
        cast(null as {{
            socialcf.time_type() if field == table.time else socialcf.double_type() if field == 'age' else socialcf.text_type()
        }})
        {%- elif field == table.time %}
        {{ socialcf.utc_time('original.' ~ quote(columns[field]), types[columns[field]] | lower) }}
        {%- else %}
        original.{{ quote(columns[field]) }}
        {%- endif %} as {{ quote(field) }}{{ '' if loop.last else ',' }}
        {%- endfor %}
    from {{ relation }} as original
{%- endmacro %}

{% macro utc_time(value, type) -%}
    {%- if 'with time zone' in type -%}
        timezone('UTC', {{ value }})
    {%- elif 'timestamp' in type or type == 'date' -%}
        cast({{ value }} as {{ socialcf.time_type() }})
    {%- elif 'char' in type or type in ['text', 'string'] -%}
        {#- A plain cast would drop an offset. #}
        case
            when {{ value }} ~ '.*:[0-9.]+ ?([+-][0-9:]+|Z)' then timezone('UTC', cast({{ value }} as timestamptz))
            else cast(nullif({{ value }}, '') as {{ socialcf.time_type() }})
        end
    {%- else -%}
        {#- Seconds since 1970, or milliseconds where seconds would lie past the year 5000. #}
        timezone('UTC', to_timestamp({{ socialcf.to_double(value) }} / case when abs({{ value }}) < 1e11 then 1 else 1000 end))
    {%- endif -%}
{%- endmacro %}
