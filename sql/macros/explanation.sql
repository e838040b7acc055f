{#
    One row an attribute of the user, with its contribution to the item's score. The share of popularity
    has the source `popular`. Friends are one row, since naming one would reveal their purchases.
#}

{% macro explanation(user_id, item_id) -%}
    with {{ socialcf.target_steps('(select ' ~ socialcf.to_text(user_id) ~ ' as user_id)') }},

    _scf_item as (
        {{ socialcf.eligible_items('(select ' ~ socialcf.to_text(item_id) ~ ' as item_id)', none) }}
    ),

    _scf_contributions as (
        {{ socialcf[socialcf.family() ~ '_contributions']('_scf_targets', '_scf_profiles', '_scf_item') }}
    ),

    _scf_named as (
        select
            {%- if socialcf.sources() %}
            coalesce(vocabulary.source, 'popular') as source,
            case when vocabulary.source <> 'friends' then vocabulary.attribute end as attribute,
            {%- else %}
            {{ socialcf.to_text("'popular'") }} as source,
            {{ socialcf.to_text('null') }} as attribute,
            {%- endif %}
            parts.contribution
        from _scf_contributions as parts
        {%- if socialcf.sources() %}
        left join {{ ref('socialcf_vocabulary') }} as vocabulary on parts.attribute_key = vocabulary.attribute_key
        {%- endif %}
    ),

    _scf_sums as (
        select named.source, named.attribute, sum(named.contribution) as contribution
        from _scf_named as named
        group by named.source, named.attribute
    )

    select
        sums.source,
        sums.attribute,
        sums.contribution
        {%- if socialcf.bent_step() %},
        'inner product' as explains
        {%- endif %}
    from _scf_sums as sums
    order by {{ socialcf.rounded('sums.contribution') }} desc, sums.source asc, sums.attribute asc
{%- endmacro %}
