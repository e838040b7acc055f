-- One row a target of the fold. Their key as a target is their key as a user.

select fold_users.user_key as target_key, fold_users.user_key
from {{ ref('socialcf_fold_users') }} as fold_users
where fold_users.period = {{ socialcf.option('period') }} and fold_users.status = 'target'
{%- if socialcf.option('hits_only') %}
-- An item that no training user has is never ranked, so the other targets have no hit whatever their list.
and fold_users.user_key in (
    select candidates.user_key
    from {{ ref('socialcf_candidates') }} as candidates
    inner join {{ ref('socialcf_item_norms') }} as item_norms on candidates.item_key = item_norms.item_key
    where candidates.period = {{ socialcf.option('period') }}
)
{%- endif %}
