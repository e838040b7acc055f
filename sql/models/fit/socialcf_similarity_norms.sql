-- One row an item: the squared norm of its column of S_PI, over all kept attributes.
{{ config(enabled=socialcf.family() == 'paper' and socialcf.option('order') == 'items' and socialcf.uses_norms(socialcf.mm2())) }}

{% if socialcf.is_fast() -%}
select item_key, {{ socialcf.mm1() }}_square as squared_norm from {{ ref('socialcf_column_norms') }}
{%- else -%}
with similarities as (
    {{ socialcf.attribute_item_similarity(
        socialcf.mm1(), ref('socialcf_attribute_norms'), ['attribute_key'], ref('socialcf_item_norms'), ['item_key']
    ) }}
)

select similarities.item_key, sum(similarities.similarity * similarities.similarity) as squared_norm
from similarities
group by similarities.item_key
{%- endif %}
