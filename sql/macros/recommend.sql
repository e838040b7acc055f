{# One row a recommendation: (user_id, rank, item_id, score, origin), and title where there are titles. #}

{% macro recommendations(targets, profiles, eligible, owned, k) -%}
    {%- set has_titles = 'title' in socialcf.input_fields('items') -%}
    with lists as (
        select lists.*, listed.item_id, listed.item_text
        from ({{ socialcf.ranked_lists(targets, profiles, eligible, owned, k, backfill=true) }}) as lists
        inner join {{ ref('socialcf_items') }} as listed on lists.item_key = listed.item_key
    )

    select
        targets.user_id,
        cast(lists.rank as integer) as rank,
        lists.item_id,
        lists.score,
        case when lists.is_personal then 'model' else 'popular' end as origin
        {%- if has_titles %},
        titles.title
        {%- endif %}
    from lists
    inner join {{ targets }} as targets on lists.target_key = targets.target_key
    {%- if has_titles %}
    -- Grouped, so that a catalogue with two rows for an item cannot double a recommendation.
    left join (
        select {{ socialcf.to_text('named.item_id') }} as item_text, min({{ socialcf.to_text('named.title') }}) as title
        from {{ socialcf.input('items') }} as named
        where {{ socialcf.to_text('named.item_id') }} in (select item_text from lists)
        group by {{ socialcf.to_text('named.item_id') }}
    ) as titles on lists.item_text = titles.item_text
    {%- endif %}
{%- endmacro %}

{# The CTEs _scf_targets and _scf_profiles. Their names must not hide a table of the user's. #}
{% macro target_steps(users) -%}
    _scf_targets as ({{ socialcf.targets(users) }})
    {%- if socialcf.sources() %},

    _scf_profiles as ({{ socialcf.profiles('(' ~ socialcf.target_attributes('_scf_targets') ~ ')') }})
    {%- endif %}
{%- endmacro %}

{# The whole of serving as one select, for a relation with user_id. `only` and `exclude` have item_id. #}
{% macro recommend(users, k=10, only=none, exclude=none, skip_only='false') -%}
    {%- set is_filtered, drops_owned = only or exclude, not socialcf.option('keep_owned') -%}
    with {{ socialcf.target_steps(users) }}
    {%- if is_filtered %},

    _scf_eligible as ({{ socialcf.eligible_items(only, exclude, skip_only) }})
    {%- endif %}
    {%- if drops_owned %},

    _scf_owned as ({{ socialcf.owned_items('_scf_targets') }})
    {%- endif %}

    select * from (
        {{ socialcf.recommendations(
            '_scf_targets', '_scf_profiles', is_filtered and '_scf_eligible', drops_owned and '_scf_owned', k
        ) }}
    ) as recommendations
{%- endmacro %}
