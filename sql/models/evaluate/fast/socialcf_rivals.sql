-- One row an item that is scored for every target, in the hope that enough of these beat the relevant ones.
-- The choice decides only the speed.
{%- set target_count = '(select count(*) from ' ~ ref('socialcf_fold_targets') ~ ')' %}

select column_norms.*
from {{ ref('socialcf_column_norms') }} as column_norms
inner join {{ ref('socialcf_item_norms') }} as item_norms on column_norms.item_key = item_norms.item_key
where
    item_norms.popularity_rank <= {{ socialcf.depth() * 3 // 2 }}
    {%- if socialcf.sources() == ['demographics'] %}
    -- Here rare items lead the lists, so a sample of all items is needed.
    or item_norms.popularity_rank % 32 = 0
    {%- endif %}
    -- Where few targets can be settled, an item with more buyers than a target has attributes is cheaper here.
    or (
        (select count(*) from {{ ref('socialcf_fold_relevant') }}) > {{ socialcf.few_relevant() }} * {{ target_count }}
        and item_norms.user_count * {{ target_count }} > (select count(*) from {{ ref('socialcf_fold_profiles') }})
    )
