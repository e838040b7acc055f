-- One row of a plain delimited file, as text. Every option is given, since DuckDB's guesses misread files.
-- The fields in `casts` are typed at once, which is much faster; _scf_fits says whether that lost nothing.
{% from 'reading/values.sql' import plain_integer, time %}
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
),

typed as (
    select
        {% for field, index in selected.items() %}
        {% set cell = '_scf_' ~ index %}
        {{ cell if field not in casts else time(cell) if field == table.time else plain_integer(cell) }}
            as {{ quote(field) }},
        {% if field in casts %}{{ cell }} is null as _scf_no_{{ field }},{% endif %}
        {% endfor %}
        {% if table.describes_one_id %}row_number() over () as _scf_row{% endif %}
    from cells
)

select
    *,
    {% for field in casts %}({{ field }} is null) = _scf_no_{{ field }} and {% endfor %}true as _scf_fits
from typed
