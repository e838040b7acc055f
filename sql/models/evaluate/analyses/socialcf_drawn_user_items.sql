-- One row a user in the share and an item that they have. The targets of a returning fold are always in it,
-- since they are judged on what they add to their items.

select user_items.*
from {{ ref('socialcf_user_items') }} as user_items
where
    user_items.user_key in (
        select users.user_key
        from {{ ref('socialcf_users') }} as users
        where {{ socialcf.lot('users', 'users.user_id') }} < {{ socialcf.option('share') }}
    )
    {%- if socialcf.option('split') == 'returning' %}
    or user_items.user_key in (select targets.user_key from {{ ref('socialcf_fold_targets') }} as targets)
    {%- endif %}
