-- One age that is neither a number nor missing; no row if there is none.
{% from 'reading/values.sql' import trimmed, is_missing, age %}
select age::text
from {{ relation }}
where {{ age('age') }} is null and not {{ is_missing(trimmed('age')) }}
limit 1
