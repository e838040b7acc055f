-- One row one of the most popular items, under its title if it has one.

select
    item_norms.item_key,
    item_norms.popularity_rank,
    item_norms.user_count,
    item_norms.user_share,
    {%- if 'title' in socialcf.input_fields('items') %}
    coalesce(titles.title, 'Item ' || items.item_text) as item
    {%- else %}
    'Item ' || items.item_text as item
    {%- endif %}
from {{ ref('socialcf_item_norms') }} as item_norms
inner join {{ ref('socialcf_items') }} as items on item_norms.item_key = items.item_key
{%- if 'title' in socialcf.input_fields('items') %}
left join (
    select
        {{ socialcf.to_text('described.item_id') }} as item_text,
        min(nullif({{ socialcf.to_text('described.title') }}, '')) as title
    from {{ socialcf.input('items') }} as described
    group by {{ socialcf.to_text('described.item_id') }}
) as titles on items.item_text = titles.item_text
{%- endif %}
where
    item_norms.popularity_rank <= {{ socialcf.option('top_count') }}
    and item_norms.user_count >= {{ socialcf.option('smallest_group') }}
