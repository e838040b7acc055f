-- One id of a kind that rules out a cheap reading of its column; no row if there is none.
{% from 'reading/values.sql' import is_missing %}
select id
from (select {{ quote(field) }}::text collate "C" as id from {{ relation }})
where
    {% if kind == 'not_integer' %}
    try_cast(id as bigint)::text is distinct from id
    {% elif kind == 'not_digits' %}
    not regexp_full_match(id, '\d+')
    {% elif kind == 'not_number' %}
    regexp_matches(id, '[^-\d.,'' \x{a0}\x{202f}]|\d-') and not {{ is_missing('id') }}
    {% elif kind == 'untidy' %}
    strlen(id) > {{ max_length }} or ascii(id) not between 48 and 126 or ascii(id[-1]) not between 33 and 126
    or contains(id, '+') or prefix(id, '="')
    {% endif %}
limit 1
