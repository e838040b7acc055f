-- One id that would not come back unchanged from an integer, as 007 would not; no row if there is none.
select 1
from {{ relation }}
where try_cast({{ quote(field) }}::text as bigint)::text is distinct from {{ quote(field) }}::text collate "C"
limit 1
