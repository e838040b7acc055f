{#
    The repeats are the pairs of an attribute and an item that share more than one training user.
    An evaluation finds them once for all folds: each fold counts in its own bits of a few whole numbers,
    the tallies, since a sum for each fold would take three times as long.
#}

{# For each tally, its (period, shift) pairs. socialcf_count_bits bits hold any item's number of users. #}
{% macro tallies() %}
    {% set bits, found = socialcf.option('count_bits'), [] %}
    {% for fold in range(socialcf.option('folds') if socialcf.option('split') else 0) %}
        {% do found.append((socialcf.option('first_period') + fold, fold % (63 // bits) * bits)) %}
    {% endfor %}
    {{ return(found | batch(63 // bits) | list if found else []) }}
{% endmacro %}

{# A period as a small number. All the periods before the first fold train alike, and share the slot 0. #}
{% macro slot(period) %}greatest({{ period }} - {{ socialcf.option('first_period') }} + 1, 0){% endmacro %}

{% macro slot_bits() %}{{ return(10 if socialcf.option('split') else 0) }}{% endmacro %}

{% macro ever_trains(period) -%}
    {%- set last_period = socialcf.splits_by_time() and socialcf.option('first_period') + socialcf.option('folds') - 1 -%}
    {{ period ~ ' < ' ~ last_period if socialcf.splits_by_time() else 'true' }}
{%- endmacro %}

{# What a code that ends in a slot adds to a tally: 1 in the bits of each fold in which it trains. #}
{% macro tally_marks(tally, code) -%}
    {%- set period = '(' ~ code ~ ' & ' ~ (2 ** socialcf.slot_bits() - 1) ~ ') + ' ~ (socialcf.option('first_period') - 1) -%}
    cast(0 as bigint)
    {%- for held_out, shift in tally %}
    + case when {{ socialcf.is_training(period, held_out | string) }} then {{ 2 ** shift }} else 0 end
    {%- endfor %}
{%- endmacro %}

{# The repeats of the current fold: (attribute_key, item_key, together). #}
{% macro fold_repeats() -%}
    {%- if socialcf.option('split') -%}
    (
        select *
        from (
            select
                repeats.attribute_key,
                repeats.item_key,
                {%- for tally in socialcf.tallies() %}
                {%- set number = loop.index %}
                {%- for period, shift in tally if period == socialcf.option('period') %}
                (repeats.tally_{{ number }} >> {{ shift }}) & {{ 2 ** socialcf.option('count_bits') - 1 }} as together
                {%- endfor %}
                {%- endfor %}
            from {{ ref('socialcf_repeats') }} as repeats
        ) as counted
        where counted.together > 1
    )
    {%- else -%}
        {{ ref('socialcf_repeats') }}
    {%- endif -%}
{%- endmacro %}

{# The scores of the route `repeats`. `items` is a part of the column norms. #}
{% macro repeat_scores(profiles, items) -%}
    with counts as (
        select repeats.*
        from {{ socialcf.fold_repeats() }} as repeats
        inner join {{ items }} as items on repeats.item_key = items.item_key
    ),

    repeat_sums as ({{ socialcf.sums_over_counts(profiles, 'counts', 'repeats') }})

    {{ socialcf.variant_scores('repeat_sums', profiles, items, 'repeats') }}
{%- endmacro %}
