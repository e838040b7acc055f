-- One row: the size of a staged table.
select count(*) from {{ relation }}
