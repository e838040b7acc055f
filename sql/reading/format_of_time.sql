-- One row: the first of the formats that reads a value (given in hex), or null.
{% from 'reading/values.sql' import trimmed, formatted_time %}
select
    case
        {% for format in formats %}
        when {{ formatted_time('written', format) }} is not null then {{ literal(format) }}
        {% endfor %}
    end
from (select {{ trimmed('cell') }} as written from (select decode(unhex({{ literal(value) }})) as cell))
