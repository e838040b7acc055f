-- One row: how many lines read_csv could not read.
select count(*) from {{ relation }}_rejects
