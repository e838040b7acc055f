{#
    Each target's nearest training users in each source, by the cosine of rows weighted with
    sqrt(ln(N / n_p)). Ends with the CTEs votes (target_key, source_key, user_key, vote) and totals.
#}

{# Demographics link nobody: a gender would pair every user with every other. #}
{% macro links_users(source_key) -%}
    {%- set sources = socialcf.sources() -%}
    {{ source_key ~ ' <> ' ~ sources.index('demographics') if 'demographics' in sources else 'true' }}
{%- endmacro %}

{% macro neighbour_votes(targets, profiles) -%}
    {%- set size, power = socialcf.option('size'), socialcf.option('power') -%}
    terms as (
        select
            profiles.target_key,
            profiles.source_key,
            profiles.attribute_key,
            profiles.rarity / sqrt(
                sum(profiles.rarity) over (partition by profiles.target_key, profiles.source_key)
            ) as weight
        from {{ profiles }} as profiles
        where profiles.rarity > 0 and {{ socialcf.links_users('profiles.source_key') }}
    ),

    overlap_sums as (
        select terms.target_key, terms.source_key, training_attributes.user_key, sum(terms.weight) as weight
        from terms
        inner join {{ ref('socialcf_training_attributes') }} as training_attributes
            on terms.attribute_key = training_attributes.attribute_key
        group by terms.target_key, terms.source_key, training_attributes.user_key
    ),

    cosines as (
        select
            overlap_sums.target_key,
            overlap_sums.source_key,
            overlap_sums.user_key,
            overlap_sums.weight / norms.norm as cosine
        from overlap_sums
        inner join {{ ref('socialcf_neighbour_norms') }} as norms
            on overlap_sums.user_key = norms.user_key and overlap_sums.source_key = norms.source_key
        inner join {{ targets }} as targets on overlap_sums.target_key = targets.target_key
        where overlap_sums.user_key <> targets.user_key
    ),

    nearest as (
        select
            contenders.*,
            rank() over (
                partition by contenders.target_key, contenders.source_key
                order by {{ socialcf.rounded('contenders.cosine') }} desc
            ) as place
        from ({{ socialcf.contenders('cosines', ['target_key', 'source_key'], 'cosine', size) }}) as contenders
    ),

    -- A few neighbours say little, however alike they look: k of them count k / (k + shrink).
    votes as (
        select
            nearest.target_key,
            nearest.source_key,
            nearest.user_key,
            {{ 'nearest.cosine' if power == 1 else 'power(nearest.cosine, ' ~ power ~ ')' }} / (
                1 + {{ socialcf.to_double(socialcf.option('shrink')) }}
                / count(*) over (partition by nearest.target_key, nearest.source_key)
            ) as vote
        from nearest
        where nearest.place <= {{ size }}
    ),

    totals as (
        select votes.target_key, sum(votes.vote) as vote from votes group by votes.target_key
    )
{%- endmacro %}
