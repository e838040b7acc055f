-- One row: the rows of a source that have their ids, and those that lack one without being blank.
{% from 'reading/values.sql' import id, trimmed %}
select
    count(*) filter (where has_ids) as kept,
    count(case
        when has_ids then null
        when coalesce({% for field in rules %}{{ trimmed(quote(field)) }}, {% endfor %}null) is not null then 1
    end) as skipped
from (
    select
        *,
        {% for field in table.ids -%}
        {{ quote(field) if rules[field] in ('integer_text', 'verbatim') else id(quote(field), rules[field]) }} is not null
        {{ 'and' if not loop.last }}
        {% endfor %} as has_ids
    from {{ relation }}
)
