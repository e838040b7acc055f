{# What serving knows of its targets. It reads the inputs as they are now, so new users need no refit. #}

{# The users of a side table who have no interaction. #}
{% macro cold_users() -%}
    {%- set user_id = socialcf.to_text('side.user_id') if socialcf.option('mixed_user_ids') else 'side.user_id' -%}
    select known.user_id
    from (
        {%- for name in socialcf.side_inputs() %}
        {{ '' if loop.first else 'union all' }}
        select distinct {{ user_id }} as user_id, {{ socialcf.to_text('side.user_id') }} as user_text
        from {{ socialcf.input(name) }} as side
        {%- else %}
        select side.user_id, '' as user_text from {{ socialcf.input('interactions') }} as side where false
        {%- endfor %}
    ) as known
    where not exists (
        select 1
        from {{ socialcf.input('interactions') }} as interactions
        where
            {{ socialcf.to_text('interactions.user_id') }} = known.user_text
            and {{ socialcf.to_text('interactions.item_id') }} <> ''
    )
    and {{ socialcf.is_remembered('known.user_text') }}
{%- endmacro %}

{# One row a user: the id as given and as text, and their key as a training user, or 0. #}
{% macro targets(users) -%}
    select
        {{ socialcf.dense_key('given.user_text') }} as target_key,
        given.user_id,
        given.user_text,
        coalesce(users.user_key, 0) as user_key
    from (
        select distinct listed.user_id, {{ socialcf.requested_id('listed', 'user_id') }} as user_text
        from {{ users }} as listed
    ) as given
    left join {{ ref('socialcf_users') }} as users on given.user_text = users.user_id
    where given.user_text <> ''
{%- endmacro %}

{% macro attributes_of_targets(source, targets) -%}
    {%- set remembered = targets ~ ' where ' ~ socialcf.is_remembered('user_text') -%}
    {{ socialcf.source_attributes(
        source, '(select user_text as user_id, target_key as user_key from ' ~ remembered ~ ')'
    ) }}
{%- endmacro %}

{# One row an attribute that a target has, under the user's own id. Rows may repeat. #}
{% macro target_attributes(targets) -%}
    {%- for source in socialcf.sources() %}
    {{ '' if loop.first else 'union all' }}
    select pairs.user_key as target_key, {{ loop.index0 }} as source_key, pairs.attribute
    from ({{ socialcf.attributes_of_targets(source, targets) }}) as pairs
    {%- endfor %}
{%- endmacro %}

{# One row an attribute that a target has and the model knows. #}
{% macro profiles(target_attributes) -%}
    select distinct
        held.target_key,
        vocabulary.source_key,
        vocabulary.attribute_key,
        vocabulary.user_count,
        vocabulary.rarity
    from {{ target_attributes }} as held
    inner join {{ ref('socialcf_vocabulary') }} as vocabulary
        on held.source_key = vocabulary.source_key and held.attribute = vocabulary.attribute
{%- endmacro %}

{% macro owned_items(targets) -%}
    select distinct held.user_key as target_key, items.item_key
    from ({{ socialcf.attributes_of_targets('items', targets) }}) as held
    inner join {{ ref('socialcf_items') }} as items on held.attribute = items.item_text
{%- endmacro %}

{# The item norms of the items that pass both filters: relations with item_id, or none. #}
{% macro eligible_items(only, exclude, skip_only='false') -%}
    select item_norms.*
    from {{ ref('socialcf_item_norms') }} as item_norms
    where
        true
        {%- if only %}
        and ({{ skip_only }} or item_norms.item_key in ({{ socialcf.keys_of_items(only) }}))
        {%- endif %}
        {%- if exclude %}
        and item_norms.item_key not in ({{ socialcf.keys_of_items(exclude) }})
        {%- endif %}
{%- endmacro %}

{% macro keys_of_items(relation) -%}
    select items.item_key
    from {{ ref('socialcf_items') }} as items
    inner join {{ relation }} as listed on items.item_text = {{ socialcf.requested_id('listed', 'item_id') }}
{%- endmacro %}
