-- One row for each temporary table or view behind a staged table.
select view_name, 'view' from duckdb_views() where temporary and starts_with(view_name, '{{ relation }}')
union all
select table_name, 'table' from duckdb_tables() where temporary and starts_with(table_name, '{{ relation }}')
