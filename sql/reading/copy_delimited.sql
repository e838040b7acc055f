-- One row of a plain delimited file, as text. Every option is given, since DuckDB's guesses misread files.
create temporary table {{ relation }} as
select
    {% for field, index in selected.items() %}column_{{ index }} as {{ quote(field) }}
    {{- ', ' if not loop.last }}{% endfor %}
    {% if table.describes_one_id %}, row_number() over () as _scf_row{% endif %}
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
    columns = { {% for index in range(width) %}'column_{{ index }}': 'text', {% endfor %} },
    nullstr = [{% for word in nulls %}{{ literal(word) }}, {% endfor %}],
    allow_quoted_nulls = false,
    max_line_size = {{ max_line_length }},
    strict_mode = true,
    store_rejects = true,
    rejects_limit = 1,
    rejects_table = '{{ relation }}_rejects',
    rejects_scan = '{{ relation }}_scans'
)
