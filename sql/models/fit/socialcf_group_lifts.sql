-- One row a demographic group and one of the 200 items that it favours most:
-- lift = (n_pi - n_p * n_i / N) / (n_p + group_shrink), how much more often than everybody it has the item.
{{ config(enabled=socialcf.family() == 'neighbours' and 'demographics' in socialcf.sources()) }}
{%- set everybody = socialcf.training_user_count() %}

with demographic_groups as (
    select * from {{ ref('socialcf_attribute_norms') }} where not {{ socialcf.links_users('source_key') }}
),

counts as (
    {{ socialcf.attribute_item_similarity(
        'ip', 'demographic_groups', ['attribute_key', 'user_count'],
        ref('socialcf_item_norms'), ['item_key', 'user_share', 'popularity_rank']
    ) }}
),

-- N times the excess is a whole number, so its sign and its ties are exact.
excesses as (
    select
        counts.*,
        floor((counts.similarity - counts.user_count * counts.user_share) * {{ everybody }} + 0.5e0) as excess
    from counts
),

placed as (
    select
        excesses.*,
        row_number() over (
            partition by excesses.attribute_key order by excesses.excess desc, excesses.popularity_rank asc
        ) as place
    from excesses
    where excesses.excess > 0
)

select
    placed.attribute_key,
    placed.item_key,
    {{ socialcf.to_double('placed.excess') }} / {{ everybody }} / (placed.user_count + {{ socialcf.option('group_shrink') }}) as lift
from placed
where placed.place <= 200
