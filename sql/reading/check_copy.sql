-- One row: whether read_csv took every line, and whether every cell fitted its type.
select
    (select count(*) = 0 from {{ relation }}_rejects) as is_complete,
    (select bool_and(_scf_fits) is not false from {{ relation }}) as fits
