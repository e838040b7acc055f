-- The number of the first row that holds a value, which is given in hex since it may hold a NUL.
select min(_scf_row)
from (
    select {{ column }}::text as cell, {{ '_scf_row' if is_stored else 'row_number() over ()' }} as _scf_row
    from {{ relation }}
)
where encode(cell) = unhex({{ literal(value) }})
