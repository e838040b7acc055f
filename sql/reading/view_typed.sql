-- One row of a Parquet file or a data frame, read in place.
create temporary view {{ relation }} as
select
    {% for field, column in columns.items() %}{{ quote(column) }} as {{ quote(field) }}, {% endfor %}
    {{ 'row_number() over ()' if table.describes_one_id else 'null' }} as _scf_row
{% if frame is defined %}
from {{ frame }}
{% else %}
from read_parquet({{ literal(path) }}, hive_partitioning = false)
{% endif %}
