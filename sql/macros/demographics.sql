{# The label under which a demographic value becomes an attribute. Null or blank where it is unknown. #}

{% macro demographic_value(field, value) -%}
    {%- if field == 'age' -%}
        {%- set age = socialcf.try_cast(value, socialcf.double_type()) -%}
        case
            when {{ age }} between 0 and 120
            then case floor({{ age }} / 10)
                {%- for decade in range(9) %}
                when {{ decade }} then '{{ decade * 10 }}-{{ decade * 10 + 9 }}'
                {%- endfor %}
                else '90+'
            end
        end
    {%- elif field == 'gender' -%}
        {%- set gender = socialcf.folded(value) -%}
        case {{ gender }} when 'f' then 'female' when 'm' then 'male' else {{ gender }} end
    {%- else -%}
        {{ socialcf.folded(value) }}
    {%- endif -%}
{%- endmacro %}

{% macro is_known(label) %}{{ label }} not in ('', 'null', 'n/a', '#n/a', 'nan', 'unknown', '?', '-'){% endmacro %}

{#
    Trimmed, case-folded and without a closing full stop. Lower case alone leaves two spellings each of
    sharp s, sigma, the space and the letters that East Asian keyboards type in full width.
#}
{% macro folded(value) -%}
    {%- set blanks = "' ' || chr(9) || chr(10) || chr(13) || chr(160)" -%}
    {%- set trimmed = 'trim(both ' ~ blanks ~ ' from cast(' ~ value ~ ' as ' ~ socialcf.text_type() ~ '))' -%}
    translate(
        replace(trim(trailing '.' from {{ socialcf.lower_case(trimmed) }}), 'ß', 'ss'),
        'ςａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ' || chr(160), 'σabcdefghijklmnopqrstuvwxyz '
    )
{%- endmacro %}
