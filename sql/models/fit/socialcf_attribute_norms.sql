-- One row a kept attribute. Its number of training users, n_p, is the squared norm of its column,
-- and its rarity is ln(N / n_p).
{{ config(enabled=socialcf.sources() | length > 0) }}

with counts as (
    select pairs.attribute_key, cast(count(*) as integer) as user_count
    from ({{ socialcf.training_pairs() }}) as pairs
    group by pairs.attribute_key
)

select
    counts.attribute_key,
    attributes.source_key,
    counts.user_count,
    ln({{ socialcf.to_double(socialcf.training_user_count()) }} / counts.user_count) as rarity
from counts
inner join {{ ref('socialcf_attributes') }} as attributes on counts.attribute_key = attributes.attribute_key
where
    {%- for source in socialcf.sources() %}
    {%- set fewest, most = socialcf.user_range(source) %}
    {{ '' if loop.first else 'or ' }}(
        attributes.source_key = {{ loop.index0 }}
        and counts.user_count >= {{ fewest }}
        {%- if most %}
        and counts.user_count <= {{ most }}
        {%- endif %}
        {%- if source == 'friends' and socialcf.is_pruned(source) %}
        and (
            counts.user_count > 1
            or {{ socialcf.keeps_lone_friends(socialcf.training_user_count()) }}
            or attributes.attribute in (
                select {{ socialcf.attribute_id('users.user_id') }}
                from {{ ref('socialcf_users') }} as users
                where users.user_key in (select user_key from {{ ref('socialcf_training_items') }})
            )
        )
        {%- endif %}
    )
    {%- endfor %}
