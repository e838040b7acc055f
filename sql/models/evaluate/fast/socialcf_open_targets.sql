-- One row a target whom the rivals did not settle, in some variant of the route socialcf_route.

select floors.*, {{ socialcf.dense_key('floors.target_key') }} as place
from {{ ref('socialcf_floors') }} as floors
where coalesce({% for variant in socialcf.variants(socialcf.option('route')) %}floors.{{ variant.name }}, {% endfor %}null) is not null
