-- One row an attribute and an item that share more than one training user, with their number C[p, i].
-- That is about 4% of S_PI. An evaluation has one table for all folds, with tallies in place of the number.
{{ config(enabled=socialcf.needs_repeats(), meta={'size': 'repeats_size'}) }}
{%- set split = socialcf.option('split') %}
{%- set tallies = socialcf.tallies() if split else [] %}
{%- set is_dated = socialcf.has_dated_attributes() %}

with holdings as (
    select
        pairs.user_key,
        {%- for tally in tallies if is_dated %}
        {{ socialcf.tally_marks(tally, 'pairs.period') }} as marks_{{ loop.index }},
        {%- endfor %}
        pairs.attribute_key
    from {{ ref('socialcf_user_attributes' if split else 'socialcf_training_attributes') }} as pairs
    where {{ socialcf.is_in_part('repeats', 'pairs.attribute_key') }}
)

select
    holdings.attribute_key,
    {%- for tally in tallies %}
    {%- set marks = 'marks_' ~ loop.index %}
    {#- Folds by time are nested, so of two rows the later one has fewer marks, and no others. #}
    cast(sum({{ 'least(holdings.' ~ marks ~ ', purchases.' ~ marks ~ ')' if is_dated else 'purchases.' ~ marks }}) as bigint)
        as tally_{{ loop.index }},
    {%- else %}
    cast(count(*) as integer) as together,
    {%- endfor %}
    purchases.item_key
from holdings
inner join {{ ref('socialcf_shared_purchases') }} as purchases on holdings.user_key = purchases.user_key
{%- if 'friends' in socialcf.sources() and not socialcf.counts_lone_friends() %}
where holdings.attribute_key in (select attribute_key from holdings group by attribute_key having count(*) > 1)
{%- endif %}
group by holdings.attribute_key, purchases.item_key
having count(*) > 1
