-- One row: an example of each kind of damaged id, and whether the whole column is numbers.
{% from 'reading/values.sql' import trimmed, is_missing, is_whole_number %}
with cells as (
    select {{ quote(field) }}::text as cell, {{ trimmed(quote(field)) }} as id
    from {{ relation }}
),

ids as (
    select cell, id, ascii(id) between 45 and 57 as is_numeric
    from cells
    where id is not null
)

select
    min(case when strlen(id) > {{ max_length }} and length(id) > {{ max_length }} then cell end) as too_long,
    min(case
        when not (is_numeric and contains(id, '+')) then null
        when regexp_full_match(id, '-?\d([.,]\d+)?[eE]\+\d+') and not {{ is_whole_number('id') }} then cell
    end) as in_exponent_form,
    min(case
        when not (is_numeric and suffix(id, '.0')) then null
        when abs(try_cast(id as double)) >= {{ exact_below }} then cell
    end) as rounded,
    min(case
        when not is_numeric then null
        when regexp_full_match(id, '[1-9]\d{0,2}([,.''\x{a0}\x{202f} ]\d{3})+(\.00?|,00?)?') then cell
    end) as grouped,
    bool_and(case
        when is_numeric and {{ is_whole_number('id') }} then true else {{ is_missing('id') }}
    end) as are_whole,
    -- Points and spaces also stand in real codes, so there it takes a short number beside them to show grouping.
    bool_and(case
        when is_numeric and regexp_full_match(id, '[1-9]\d{0,2}([,.''\x{a0}\x{202f} ]\d{3})*(\.00?|,00?)?|0')
            then true
        else {{ is_missing('id') }}
    end)
    and bool_or(is_numeric and (strlen(id) <= 3 or not regexp_matches(id, '[. ]'))) as are_grouped
from ids
