-- One row an open target and a kept attribute that counts for them.

select profiles.*, open_targets.place
from {{ ref('socialcf_fold_profiles') }} as profiles
inner join {{ ref('socialcf_open_targets') }} as open_targets on profiles.target_key = open_targets.target_key
