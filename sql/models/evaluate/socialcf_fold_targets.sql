-- One row a target of the fold. Their key as a target is their key as a user.

select fold_users.user_key as target_key, fold_users.user_key
from {{ ref('socialcf_fold_users') }} as fold_users
where fold_users.period = {{ socialcf.option('period') }} and fold_users.status = 'target'
