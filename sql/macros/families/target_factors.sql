{#
    The CTE target_factors (target_key, factors), for the targets who have an attribute with factors.
    Each part is the sum of the attributes' factors, divided by the length of the target's weighted row,
    or, in a part without weights, by its own length.
#}

{% macro target_factors(profiles) -%}
    held as (
        select profiles.target_key, attribute_factors.*
        from {{ profiles }} as profiles
        inner join {{ ref('socialcf_attribute_factors') }} as attribute_factors
            on profiles.attribute_key = attribute_factors.attribute_key
    ),

    held_factors as (
        select
            held.target_key,
            held.attribute_key,
            held.part_offset,
            held.squared_weight,
            held.part_offset + generate_subscripts(held.factors, 1) as place,
            cast(unnest(held.factors) as double) as factor
        from held
    ),

    factor_sums as (
        select
            held_factors.target_key,
            held_factors.part_offset,
            held_factors.place,
            sum(held_factors.factor) as factor,
            sum(held_factors.squared_weight) as squared_weight
        from held_factors
        group by held_factors.target_key, held_factors.part_offset, held_factors.place
    ),

    part_lengths as (
        select
            factor_sums.target_key,
            factor_sums.part_offset,
            sqrt(coalesce(max(factor_sums.squared_weight), sum(factor_sums.factor * factor_sums.factor))) as length
        from factor_sums
        group by factor_sums.target_key, factor_sums.part_offset
        having length > 0
    ),

    -- Every place of every target, since a list has no gaps for the parts that a target lacks.
    places as (
        select known.target_key, generate_subscripts(any_item.factors, 1) as place
        from (select distinct target_key from part_lengths) as known
        cross join (select factors from {{ ref('socialcf_item_factors') }} limit 1) as any_item
    ),

    target_factors as (
        select
            places.target_key,
            list(coalesce(factor_sums.factor / part_lengths.length, 0) order by places.place) as factors
        from places
        left join factor_sums on places.target_key = factor_sums.target_key and places.place = factor_sums.place
        left join part_lengths
            on factor_sums.target_key = part_lengths.target_key and factor_sums.part_offset = part_lengths.part_offset
        group by places.target_key
    )
{%- endmacro %}
