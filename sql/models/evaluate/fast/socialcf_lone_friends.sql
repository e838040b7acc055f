-- One row a user, with the number of their friends whom nobody else has. These get no attribute_key.

select pairs.user_key, count(*) as friend_count
from ({{ socialcf.source_attributes('friends', ref('socialcf_users')) }}) as pairs
where
    {{ socialcf.is_remembered('pairs.attribute') }}
    and not exists (
        select 1
        from {{ ref('socialcf_attributes') }} as attributes
        where
            attributes.source_key = {{ socialcf.sources().index('friends') }}
            and attributes.attribute = {{ socialcf.attribute_id('pairs.attribute') }}
    )
group by pairs.user_key
