-- One row of a plain delimited file, as text. Every option is given, since DuckDB's guesses misread files.
-- The fields in `casts` are typed at once, which is much faster; check_copy.sql tells whether that lost anything.
{% from 'reading/values.sql' import time %}
create or replace temporary table {{ relation }} as
with cells as (
    select *
    from read_csv(
        {{ literal(path) }},
        auto_detect = false,
        hive_partitioning = false,
        compression = {{ literal('gzip' if is_gzipped else 'none') }},
        delim = {{ literal(delimiter) }},
        quote = '"',
        escape = '"',
        header = false,
        skip = {{ skip }},
        columns = { {% for index in range(width) %}'_scf_{{ index }}': 'text', {% endfor %} },
        nullstr = [{% for word in nulls %}{{ literal(word) }}, {% endfor %}],
        allow_quoted_nulls = false,
        max_line_size = {{ max_line_length }},
        strict_mode = true,
        store_rejects = true,
        rejects_limit = 1,
        rejects_table = '{{ relation }}_rejects',
        rejects_scan = '{{ relation }}_scans'
    )
)

select
    {% for field, index in selected.items() %}
    {% set cell = '_scf_' ~ index %}
    {% if field not in casts %}
    {{ cell }} as {{ quote(field) }},
    {% elif field == table.time %}
    {{ time(cell) }} as {{ field }},
    {{ cell }} is not null as _scf_has_time,
    {% else %}
    try_cast({{ cell }} as bigint) as {{ field }},
    -- 1e2 and 0x10000000000 are as long as their values, and must not pass for them.
    case
        when contains({{ cell }}, 'e') or contains({{ cell }}, 'E') or ({{ cell }} > '0' and {{ cell }} < '1') then 0
        else strlen({{ cell }})
    end::integer as _scf_length_{{ field }},
    {% endif %}
    {% endfor %}
    {{ 'row_number() over ()' if table.describes_one_id else 'null::boolean' }} as _scf_row
from cells
