-- One value that is neither missing nor read by the formats so far; no row if there is none.
{% from 'reading/values.sql' import trimmed, is_missing, time %}
select {{ quote(field) }}::text
from {{ relation }}
where case
    when {{ time(quote(field), rule) }} is null then not {{ is_missing(trimmed(quote(field))) }}
end
limit 1
