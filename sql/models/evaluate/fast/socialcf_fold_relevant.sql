-- One row a target of the fold and an item that is relevant to them.

select targets.target_key, candidates.item_key
from {{ ref('socialcf_fold_targets') }} as targets
inner join {{ ref('socialcf_candidates') }} as candidates on targets.user_key = candidates.user_key
where candidates.period = {{ socialcf.option('period') }}
