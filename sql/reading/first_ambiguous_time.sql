-- One value that two rules read as different times; no row if there is none.
{% from 'reading/values.sql' import time %}
select {{ quote(field) }}::text
from {{ relation }}
where {{ time(quote(field), rules[0]) }} <> {{ time(quote(field), rules[1]) }}
limit 1
