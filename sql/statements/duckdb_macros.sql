{# The table macros that `fit` stores, for any DuckDB client. Each is the one select that serves everywhere. #}

{% macro duckdb_recommend(user_id_type) -%}
    create or replace macro {{ socialcf.own('recommend') }}(for_user, {{ socialcf.list_parameters() }}) as table
    {%- set typed, user = socialcf.try_cast('user_id', user_id_type), socialcf.to_text(socialcf.exact_id('for_user')) %}
    -- The unknown user 007 must not pass for the user 7.
    select * replace (case when lower(cast({{ typed }} as text)) = lower(user_id) then {{ typed }} end as user_id)
    from ({{ socialcf.filtered_lists('(select ' ~ user ~ ' as user_id)') }}) as lists
    order by lists.rank asc
{%- endmacro %}

{% macro duckdb_recommend_users() -%}
    create or replace macro {{ socialcf.own('recommend_users') }}(users_table, {{ socialcf.list_parameters() }}) as table
    {%- set users = '(select ' ~ socialcf.exact_id('named.user_id') ~ ' as user_id from query_table(users_table) as named)' %}
    select * from ({{ socialcf.filtered_lists(users) }}) as lists
    order by lists.user_id asc, lists.rank asc
{%- endmacro %}

{% macro duckdb_recommend_for(further_fields) -%}
    create or replace macro {{ socialcf.own('recommend_for') }}(
        likes := null, friends := null, items := null, gender := null, age := null, location := null,
        {%- for field in further_fields %}
        {{ quote(field) }} := null,
        {%- endfor %}
        {{ socialcf.list_parameters() }}
    ) as table
    select * replace (cast(null as text) as user_id)
    from ({{ socialcf.filtered_lists(socialcf.anonymous_user()) }}) as lists
    order by lists.rank asc
{%- endmacro %}

{% macro duckdb_explanation() -%}
    create or replace macro {{ socialcf.own('explanation') }}(for_user, for_item) as table
    {{ socialcf.explanation(socialcf.exact_id('for_user'), socialcf.exact_id('for_item')) }}
{%- endmacro %}

{% macro list_parameters() %}k := {{ socialcf.option('k') }}, only_items := null, exclude_items := null{% endmacro %}

{% macro filtered_lists(users) -%}
    {{ socialcf.recommend(
        users, 'k', socialcf.item_filter('only_items'), socialcf.item_filter('exclude_items'), 'only_items is null'
    ) }}
{%- endmacro %}

{# A filter is the name of a table with item_id, or a list of ids. #}
{% macro item_filter(parameter) -%}
    {%- set is_table = 'typeof(' ~ parameter ~ ") = 'VARCHAR'" -%}
    (
        select cast({{ socialcf.exact_id('named.item_id') }} as text) as item_id
        from query_table(
            case when {{ is_table }} then cast({{ parameter }} as text) else {{ literal(socialcf.own('loaded_items')) }} end
        ) as named
        where {{ is_table }}
        union all
        select unnest(case when not {{ is_table }} then try_cast({{ socialcf.exact_id(parameter) }} as text[]) end) as item_id
    )
{%- endmacro %}

{% macro duckdb_unnested(column, parameter) -%}
    (select unnest(cast({{ socialcf.exact_id(parameter) }} as text[])) as {{ column }})
{%- endmacro %}

{# An id, or a list of them. As text a float is `7.0`, which would silently match nothing. #}
{% macro exact_id(value) -%}
    case
        when regexp_matches(typeof({{ value }}), '^(FLOAT|DOUBLE|DECIMAL[(][0-9]+,[1-9])')
            then error('Ids must be text or integers, and these are fractional numbers. Cast them to bigint.')
        else {{ value }}
    end
{%- endmacro %}
