{# For each target, at least the k most popular items that they may be given. #}

{% macro popular_fill(targets, eligible, owned, k) -%}
    with depths as (
        select targets.target_key, {{ k }} + {{ 'count(owned.item_key)' if owned else 0 }} as depth
        from {{ targets }} as targets
        {%- if owned %}
        left join {{ owned }} as owned on targets.target_key = owned.target_key
        group by targets.target_key
        {%- endif %}
    ),

    head as (
        select
            norms.item_key,
            norms.user_count,
            norms.popularity_rank,
            row_number() over (order by norms.popularity_rank asc) as place
        from {{ eligible or ref('socialcf_item_norms') }} as norms
        -- Only a bound that spares the sort: no deeper than the lists, plus all that is filtered out.
        where norms.popularity_rank <= (select max(depths.depth) from depths)
        {%- if eligible %}
        + (select count(*) from {{ ref('socialcf_item_norms') }}) - (select count(*) from {{ eligible }} as eligible)
        {%- endif %}
    ),

    fill as (
        select depths.target_key, head.item_key, head.user_count, head.popularity_rank
        from depths
        inner join head on depths.depth >= head.place
    )

    select * from fill where {{ socialcf.is_not_in('fill', owned) }}
{%- endmacro %}
