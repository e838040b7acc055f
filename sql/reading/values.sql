{# How a raw cell becomes an id, a time, an age or text. Each macro is one expression. #}

{# Without the spaces, tabs, line ends, no-break spaces and NULs round it; null if nothing is left. #}
{% macro trimmed(column) -%}
    nullif(case
        when ascii({{ column }}::text) between 33 and 126 and ascii(right({{ column }}::text, 1)) between 33 and 126
            then {{ column }}::text
        else trim({{ column }}::text, e' \t\r\n' || chr(0) || chr(160) || chr(8203) || chr(12288) || chr(65279))
    end collate "C", '')
{%- endmacro %}

{# What exports write for a missing number or time. #}
{% macro is_missing(text) -%}
    lower({{ text }}) in (
        'null', '(null)', '\n', 'n/a', 'n.a.', 'na', '<na>', 'nan', 'nat', 'none', 'nil', 'unknown', 'undefined',
        '-', '--', '?', '.', '#n/a', '#value!', '#ref!', '#div/0!', '0000-00-00', '0000-00-00 00:00:00'
    )
{%- endmacro %}

{# 17850, 17850.0, 17850,00 and R's 1e+05. #}
{% macro is_whole_number(text) -%}
    regexp_full_match({{ text }}, '-?\d+(\.0+|,00?)?|\de\+0\d')
{%- endmacro %}

{# ="007" is how exports keep a spreadsheet from dropping the zeros. #}
{% macro id(column, rule) -%}
    {%- set text = trimmed(column) -%}
    {%- if rule == 'integer' -%} {{ column }}
    {%- elif rule == 'integer_text' -%} {{ column }}::text::bigint
    {%- elif rule == 'verbatim' -%} {{ column }}::text collate "C"
    {%- elif rule == 'text' -%} nullif(regexp_replace({{ text }}, '^="(\d+)"$', '\1'), '#N/A')
    {%- else -%}
        case
            when {{ text }} like '_e+0_' then {{ text }}::double::bigint::text
            when not {{ is_missing(text) }} then split_part(split_part({{ text }}, '.', 1), ',', 1)
        end
    {%- endif -%}
{%- endmacro %}

{% macro age(column) -%}
    try_cast(replace(regexp_extract(
        translate(lower({{ trimmed(column) }}), '０１２３４５６７８９', '0123456789'),
        '^([-+]?\d+([.,]\d*)?(e[-+]?\d+)?|-?inf(inity)?) ?(y|yrs?|years?( old)?)?$', 1
    ), ',', '.') as double)
{%- endmacro %}

{# A year such as 0013 means that %Y has met a year of two digits. #}
{% macro formatted_time(text, format) -%}
    {%- set spaced = 'replace(replace(' ~ text ~ ", chr(160), ' '), chr(8239), ' ')" -%}
    {%- set parsed = 'make_timestamp(epoch_us(try_strptime(' ~ spaced ~ ', ' ~ literal(format) ~ ')))' -%}
    case when {{ parsed }} > timestamp '1900-01-01' then {{ parsed }} end
{%- endmacro %}

{# From 1973 to 2286 the size of a number shows its unit. #}
{% macro numeric_time(column, unit) -%}
    {%- set number = 'try_cast(' ~ column ~ '::text as double)' -%}
    {%- set text = trimmed(column) -%}
    try(make_timestamp((case
        {% if unit == 'epoch' -%} when isfinite({{ number }}) then {{ number }} * 1e6
        {% elif unit == 'epoch-ms' -%} when isfinite({{ number }}) then {{ number }} * 1e3
        {% elif unit == 'excel' -%} when {{ number }} < 1e6 then round(({{ number }} - 25569) * 86400) * 1e6
        {% endif -%}
        when {{ number }} >= 1e8 and {{ number }} < 1e10 then {{ number }} * 1e6
        when {{ number }} between 19e6 and 21e6 or {{ number }} between 19e12 and 21e12
            then epoch_us(try_strptime(rpad(split_part({{ text }}, '.', 1), 14, '0'), '%Y%m%d%H%M%S'))
        when {{ number }} between 197e9 and 21e10 then epoch_us(try_strptime({{ text }}, '%Y%m%d%H%M'))
        when {{ number }} >= 1e11 and {{ number }} < 1e13 then {{ number }} * 1e3
        when {{ number }} >= 1e14 and {{ number }} < 1e16 then {{ number }}
        when {{ number }} >= 1e17 and {{ number }} < 9e18 then try_cast({{ text }} as bigint) // 1000
    end)::bigint))
{%- endmacro %}

{# A cast to timestamp would drop an offset, and one to timestamptz would add the session's where there is none. #}
{% macro time(column, rule={'first': [], 'formats': [], 'numbers': none}) -%}
    {%- set text = trimmed(column) -%}
    coalesce(
        {% for format in rule.first %}{{ formatted_time(text, format) }}, {% endfor %}
        case
            when strlen({{ column }}::text) in (10, 19, 20) and {{ column }}::text like '____-__-__%'
                and (strlen({{ column }}::text) = 10 or {{ column }}::text like '%:__:__'
                    or {{ column }}::text like '%:__:__Z')
                then try_cast({{ column }}::text as timestamp)
            when not contains({{ column }}::text, ':') then null
            when regexp_full_match({{ text }}, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?')
                then try_cast({{ text }} as timestamp)
            when regexp_full_match({{ text }}, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)? ?[-+]\d\d(:?\d\d)?')
                then make_timestamp(epoch_us(try_cast(
                    replace(replace({{ text }}, ' +', '+'), ' -', '-') as timestamptz
                )))
        end,
        {% for format in rule.formats %}{{ formatted_time(text, format) }}, {% endfor %}
        {{ numeric_time(column, rule.numbers) }}
    )
{%- endmacro %}

{% macro cleaned(table, field, rule) -%}
    {%- set column = quote(field) -%}
    {%- if field in table.ids -%} {{ id(column, rule) }}
    {%- elif rule == 'text' -%} nfc_normalize({{ trimmed(column) }})
    {%- elif rule == 'category' -%} nfc_normalize(regexp_replace({{ trimmed(column) }}, '^(\d+)\.0$', '\1'))
    {%- elif rule == 'age' -%} {{ age(column) }}
    {%- elif rule == 'timestamp' -%} {{ column }}::timestamp
    {%- elif rule == 'instant' -%} make_timestamp(epoch_us({{ column }}::timestamptz))
    {%- else -%} {{ time(column, rule) }}
    {%- endif -%}
{%- endmacro %}
