-- One row an open target and a kept attribute that counts for them.

select profiles.*, open_targets.place
from {{ ref('socialcf_fold_profiles') }} as profiles
inner join {{ ref('socialcf_open_targets') }} as open_targets on profiles.target_key = open_targets.target_key
-- A target's sums then grow together, while they are in the processor's cache.
order by open_targets.place
