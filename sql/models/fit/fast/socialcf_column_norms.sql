-- One row a training item. For each MM1, the squared norm of its column of S_PI, without forming S_PI:
-- count each buyer's attributes as if no other buyer had them, then correct that for the repeats.
{{ config(enabled=socialcf.is_fast()) }}
{%- set linear, normed = socialcf.first_metrics('buyers'), socialcf.normed_metrics() %}
{%- set item_norms = ref('socialcf_item_norms') %}

with terms as (
    select item_norms.item_key {%- for metric in normed %}, 0 as {{ metric }}_square{% endfor %}
    from {{ item_norms }} as item_norms
    {%- if linear | select('in', normed) | list %}
    union all
    select
        training_items.item_key
        {%- for metric in normed %},
        {{ 'buyer_norms.' ~ metric ~ '_square' if metric in linear else 0 }} as {{ metric }}_square
        {%- endfor %}
    from {{ ref('socialcf_training_items') }} as training_items
    inner join {{ ref('socialcf_buyer_norms') }} as buyer_norms on training_items.user_key = buyer_norms.user_key
    {%- endif %}
    {%- if normed %}
    union all
    select
        repeats.item_key
        {%- for metric in normed %},
        {%- set entry = socialcf.count_factor(metric, 'repeats.together') %}
        {%- set factor = socialcf.attribute_factor(metric, 'attribute_norms.user_count') %}
        {{ factor }} * {{ factor }} * ({{ entry }} * {{ entry }}{{ ' - repeats.together' if metric in linear else '' }})
            as {{ metric }}_square
        {%- endfor %}
    from {{ socialcf.fold_repeats() }} as repeats
    inner join {{ ref('socialcf_attribute_norms') }} as attribute_norms
        on repeats.attribute_key = attribute_norms.attribute_key
    {%- endif %}
),

totals as (
    select terms.item_key {%- for metric in normed %}, sum(terms.{{ metric }}_square) as {{ metric }}_square{% endfor %}
    from terms
    group by terms.item_key
)

select
    item_norms.item_key,
    item_norms.user_count,
    {%- for metric in normed %}
    {%- set factor = socialcf.item_factor(metric, 'item_norms.user_count') %}
    totals.{{ metric }}_square * {{ factor }} * {{ factor }} as {{ metric }}_square,
    {%- endfor %}
    -- The line decides only the speed. Below it, an item is seldom in reach of a list's last place.
    item_norms.user_count * 12 <= (
        select coalesce(max(hundredth.user_count), 0) from {{ item_norms }} as hundredth
        where hundredth.popularity_rank = 100
    ) as is_rare
from totals
inner join {{ item_norms }} as item_norms on totals.item_key = item_norms.item_key
