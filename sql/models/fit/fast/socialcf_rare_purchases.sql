-- One row a rare item and a buyer of it, with their reach for each variant: no score exceeds the largest
-- overlap * reach among the item's buyers. With a(v) the norm of buyer v, and A the sum of these norms,
-- the sum of the overlaps is at most A * max(overlap(v) / a(v)), so the reach is the score of A / a(v).
{{ config(enabled=socialcf.is_fast() and socialcf.variants('buyers') | length > 0) }}

with shares as (
    select
        training_items.user_key,
        training_items.item_key
        {%- for metric in socialcf.first_metrics('buyers') %},
        {%- set norm = 'sqrt(buyer_norms.' ~ metric ~ '_square)' %}
        sum({{ norm }}) over (partition by training_items.item_key) / {{ norm }} as {{ metric }}_multiple
        {%- endfor %}
    from {{ ref('socialcf_training_items') }} as training_items
    inner join {{ ref('socialcf_buyer_norms') }} as buyer_norms on training_items.user_key = buyer_norms.user_key
    where training_items.item_key in (select item_key from {{ ref('socialcf_column_norms') }} where is_rare)
)

select
    shares.user_key,
    shares.item_key
    {%- for variant in socialcf.variants('buyers') %},
    {{ socialcf.variant_score(variant, 'shares.' ~ variant.mm1 ~ '_multiple', 1) }} as {{ variant.name }}
    {%- endfor %}
from shares
inner join {{ ref('socialcf_column_norms') }} as column_norms on shares.item_key = column_norms.item_key
