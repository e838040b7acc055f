-- One cleaned row of an input table, from any of its sources. A table about one id keeps that id's last row.
{% from 'reading/values.sql' import cleaned %}
create temporary view {{ relation }} as
with cleaned as (
    {% for part in parts %}
    select
        {% for field, rule in part.rules.items() %}
        {% set is_mixed = field in table.ids
            and parts | map(attribute='rules') | map(attribute=field) | reject('in', ['integer', 'integer_text']) | list %}
        ({{ cleaned(table, field, rule) }}){{ '::text' if is_mixed }} as {{ quote(field) }},
        {% endfor %}
        {{ '_scf_row, ' if table.describes_one_id }}{{ loop.index }} as _scf_part
    from {{ part.relation }}
    {{ 'union all by name' if not loop.last }}
    {% endfor %}
)

select {% for field in fields %}{{ quote(field) }}{{ ', ' if not loop.last }}{% endfor %}
from cleaned
where {{ table.ids | join(' is not null and ') }} is not null
{% if table.describes_one_id %}
qualify row_number() over (partition by {{ table.ids[0] }} order by _scf_part desc, _scf_row desc) = 1
{% endif %}
