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
        {{ socialcf.instant_in_utc(value) }}
    {%- elif 'timestamp' in type or type == 'date' -%}
        cast({{ value }} as {{ socialcf.time_type() }})
    {%- elif socialcf.is_text_type(type) -%}
        {#- A plain cast would drop an offset. #}
        {%- set instant = 'timestamp_ltz' if target.type == 'spark' else 'timestamptz' %}
        case
            when {{ value }} {{ socialcf.matches() }} '^.*:[0-9.]+ ?([+-][0-9:]+|Z)$'
                then {{ socialcf.instant_in_utc('cast(' ~ value ~ ' as ' ~ instant ~ ')') }}
            else cast(nullif({{ value }}, '') as {{ socialcf.time_type() }})
        end
    {%- else -%}
        {#- Seconds since 1970, or milliseconds where seconds would lie past the year 5000. #}
        {%- set seconds = socialcf.to_double(value) ~ ' / case when abs(' ~ value ~ ') < 1e11 then 1 else 1000 end' %}
        {{ socialcf.instant_in_utc(('timestamp_seconds(' if target.type == 'spark' else 'to_timestamp(') ~ seconds ~ ')') }}
    {%- endif -%}
{%- endmacro %}

{# One value of a column of text or numbers that utc_time would misread. Epochs start in 1973, as in files. #}
{% macro odd_time(relation, column, type) -%}
    select original.{{ column }} from {{ relation }} as original
    {%- if socialcf.is_text_type(type) %}
    where not original.{{ column }} {{ socialcf.matches() }} '^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([ T].*)?)?$'
    {%- else %}
    where original.{{ column }} not between 1e8 and 1e13
    {%- endif %}
    limit 1
{%- endmacro %}

{% macro is_text_type(type) %}{{ return('char' in type or 'string' in type or type == 'text') }}{% endmacro %}

{% macro matches() %}{{ 'rlike' if target.type == 'spark' else '~' }}{% endmacro %}

{# Whatever the session's time zone. #}
{% macro instant_in_utc(value) -%}
    {%- if target.type == 'spark' -%}
        timestampadd(microsecond, unix_micros({{ value }}), timestamp_ntz '1970-01-01')
    {%- else -%}
        timezone('UTC', {{ value }})
    {%- endif -%}
{%- endmacro %}
