{#
    The paper's P. A source S is the macro S_attributes(users), which selects (user_key, attribute) for
    a relation of (user_id, user_key). Rows may repeat. A source that is_dated also selects `since`.
#}

{% macro source_names() %}{{ return(['likes', 'friends', 'demographics', 'items']) }}{% endmacro %}

{% macro source_attributes(source, users) -%}
    {%- set pairs = socialcf[source ~ '_attributes'](users) -%}
    {{ socialcf.thinned(source, pairs, users) if source == socialcf.option('thinned_source') else pairs }}
{%- endmacro %}

{# Python builds a large step one source at a time, so that their aggregates need not share the memory. #}
{% macro sources_in_part(step) %}
    {% set source = socialcf.option(step ~ '_source') %}
    {{ return([source] if source else socialcf.sources()) }}
{% endmacro %}

{% macro is_dated(source) %}
    {{ return(socialcf.splits_by_time() and (
        source == 'items' or (source == 'likes' and 'liked_at' in socialcf.input_fields('likes'))
    )) }}
{% endmacro %}

{# Several sources share one column of attributes, which then has to be text. #}
{% macro attribute_id(value) -%}
    {{ value if socialcf.sources() | length == 1 else socialcf.to_text(value) }}
{%- endmacro %}

{% macro likes_attributes(users) -%}
    select
        users.user_key,
        {%- if socialcf.is_dated('likes') %}
        -- A like without a time always counts.
        coalesce(likes.liked_at, cast('1900-01-01' as {{ socialcf.time_type() }})) as since,
        {%- endif %}
        {{ socialcf.id('likes.page_id') }} as attribute
    from {{ socialcf.input('likes') }} as likes
    inner join {{ users }} as users on {{ socialcf.id('likes.user_id') }} = users.user_id
    where {{ socialcf.has_id('likes.page_id') }}
{%- endmacro %}

{% macro friends_attributes(users) -%}
    select users.user_key, users.user_id as attribute
    from {{ users }} as users
    {%- set directions = [('user_id', 'friend_id', none), ('friend_id', 'user_id', 'friends_by_friend')] %}
    {%- for own, other, copy in directions[:1 if socialcf.option('directed') else 2] %}
    union all
    select users.user_key, {{ socialcf.id('friends.' ~ other) }} as attribute
    from {{ socialcf.input('friends', copy) }} as friends
    inner join {{ users }} as users on {{ socialcf.id('friends.' ~ own) }} = users.user_id
    where {{ socialcf.has_id('friends.' ~ other) }}
    {%- endfor %}
{%- endmacro %}

{% macro demographics_attributes(users) -%}
    {%- set fields = socialcf.input_fields('demographics') | reject('eq', 'user_id') | list or ['gender'] -%}
    select known.user_key, {{ socialcf.to_text("known.field || '=' || known.label") }} as attribute
    from (
        select
            users.user_key,
            fields.field,
            case fields.field
                {%- for field in fields %}
                when {{ dbt.string_literal(field) }} then {{ socialcf.demographic_value(
                    field, 'demographics.' ~ adapter.quote(field) if field in socialcf.input_fields('demographics') else 'null'
                ) }}
                {%- endfor %}
            end as label
        from {{ socialcf.input('demographics') }} as demographics
        inner join {{ users }} as users on {{ socialcf.id('demographics.user_id') }} = users.user_id
        cross join (
            values {% for field in fields %}({{ dbt.string_literal(field) }}){{ '' if loop.last else ', ' }}{% endfor %}
        ) as fields (field)
    ) as known
    where {{ socialcf.is_known('known.label') }}
{%- endmacro %}

{% macro items_attributes(users) -%}
    select
        users.user_key,
        {%- if socialcf.is_dated('items') %}
        interactions.occurred_at as since,
        {%- endif %}
        {{ socialcf.to_text('interactions.item_id') }} as attribute
    from {{ socialcf.input('interactions') }} as interactions
    inner join {{ users }} as users on {{ socialcf.id('interactions.user_id') }} = users.user_id
    where {{ socialcf.to_text('interactions.item_id') }} <> ''
{%- endmacro %}
