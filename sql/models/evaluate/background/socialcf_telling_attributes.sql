-- One row a top item and one of the attributes of a source that correlate most with it (Pearson), among those
-- that enough of its users share. A friend is a person, so all friends who have the item are one nameless attribute.
{%- set source, known = socialcf.option('source'), ref('socialcf_known_attributes') %}

with buyers as (
    select training_items.user_key, training_items.item_key
    from {{ ref('socialcf_training_items') }} as training_items
    where training_items.item_key in (select top_items.item_key from {{ ref('socialcf_top_items') }} as top_items)
),

{% if source == 'friends' -%}
holders as (
    select distinct known.user_key, buyers.item_key
    from buyers
    inner join {{ ref('socialcf_users') }} as users on buyers.user_key = users.user_key
    inner join {{ known }} as known on users.user_id = known.attribute
),

counts as (
    select holders.item_key, {{ socialcf.to_text('null') }} as attribute, count(buyers.user_key) as together, count(*) as holder_count
    from holders
    left join buyers on holders.user_key = buyers.user_key and holders.item_key = buyers.item_key
    group by holders.item_key
    having count(buyers.user_key) >= {{ socialcf.option('smallest_group') }}
),
{%- else -%}
shared as (
    select buyers.item_key, known.attribute, count(*) as together
    from buyers
    inner join {{ known }} as known on buyers.user_key = known.user_key
    group by buyers.item_key, known.attribute
    having count(*) >= {{ socialcf.option('smallest_group') }}
),

counts as (
    select shared.item_key, {{ socialcf.to_text('shared.attribute') }} as attribute, shared.together, count(*) as holder_count
    from shared
    inner join {{ known }} as known on shared.attribute = known.attribute
    group by shared.item_key, shared.attribute, shared.together
),
{%- endif %}

correlated as (
    select
        counts.*,
        {{ socialcf.similarity(
            'pearson', 'counts.together', 'counts.holder_count', 'top_items.user_count', socialcf.training_user_count()
        ) }} as correlation
    from counts
    inner join {{ ref('socialcf_top_items') }} as top_items on counts.item_key = top_items.item_key
),

placed as (
    select
        correlated.*,
        row_number() over (
            partition by correlated.item_key order by correlated.correlation desc, correlated.attribute asc
        ) as place
    from correlated
    where correlated.correlation > 0
)

select
    placed.item_key,
    {{ socialcf.to_text("'" ~ source ~ "'") }} as source,
    placed.attribute,
    placed.holder_count,
    {{ socialcf.to_double('placed.together') }} / placed.holder_count as holder_share,
    placed.correlation
from placed
where placed.place <= {{ socialcf.option('telling_count') }}
