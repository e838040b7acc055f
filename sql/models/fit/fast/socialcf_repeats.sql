-- One row an attribute and an item that share more than one training user, with their number C[p, i].
-- That is about 4% of S_PI. An evaluation has one table for all folds, with tallies in place of the number.
-- Nearly every pair occurs once, so sorting them as packed numbers takes half the time of a group-by.
{{ config(enabled=socialcf.needs_repeats(), meta={'size': 'repeats_size'}) }}
{%- set split, bits = socialcf.option('split'), socialcf.slot_bits() %}
{%- set span = '(select cast(max(item_key) as bigint) + 1 from ' ~ ref('socialcf_items') ~ ')' %}

with holdings as (
    select
        pairs.user_key,
        pairs.attribute_key,
        {%- if socialcf.has_dated_attributes() %}
        {{ socialcf.slot('pairs.period') }} as slot,
        {%- endif %}
        pairs.attribute_key * {{ span }} as offset_of_items
    from {{ ref('socialcf_user_attributes' if split else 'socialcf_training_attributes') }} as pairs
    where {{ socialcf.is_in_part('repeats', 'pairs.attribute_key') }} and {{ socialcf.ever_trains('pairs.period') }}
),

occurrences as (
    select
        (holdings.offset_of_items + purchases.item_key) * {{ 2 ** bits }}
        {%- if split %}
        + {{ 'greatest(holdings.slot, purchases.slot)' if socialcf.has_dated_attributes() else 'purchases.slot' }}
        {%- endif %} as code
    from holdings
    inner join {{ ref('socialcf_shared_purchases') }} as purchases on holdings.user_key = purchases.user_key
    {%- if 'friends' in socialcf.sources() and not socialcf.counts_lone_friends() %}
    where holdings.attribute_key in (select attribute_key from holdings group by attribute_key having count(*) > 1)
    {%- endif %}
),

-- The first occurrence of a pair has no row of its own here: it is the smallest previous code.
repeats as (
    select
        {%- for tally in socialcf.tallies() %}
        cast(
            sum({{ socialcf.tally_marks(tally, 'sorted.code') }})
            + {{ socialcf.tally_marks(tally, 'min(sorted.previous_code)') }} as bigint
        ) as tally_{{ loop.index }},
        {%- else %}
        cast(count(*) + 1 as integer) as together,
        {%- endfor %}
        sorted.code >> {{ bits }} as pair
    from ({{ socialcf.with_previous_code('occurrences', bits) }}) as sorted
    where sorted.code >> {{ bits }} = sorted.previous_code >> {{ bits }}
    group by sorted.code >> {{ bits }}
)

select
    cast((repeats.pair - repeats.pair % {{ span }}) / {{ span }} as integer) as attribute_key,
    {%- for tally in socialcf.tallies() %}
    repeats.tally_{{ loop.index }},
    {%- else %}
    repeats.together,
    {%- endfor %}
    cast(repeats.pair % {{ span }} as integer) as item_key
from repeats
