{#
    The functions that `fit` stores, with the names and parameters of DuckDB's macros. Their bodies refer to
    parameters by number, since a column would hide a parameter of its name.
#}

{# A filter is the name of a table with item_id, or an array of ids. #}
{% macro postgres_item_ids() -%}
    create or replace function {{ socialcf.own('_scf_item_ids') }}(given text)
    returns table (item_id text) language plpgsql stable strict as $$
    begin
        if starts_with(given, '{') then
            return query select unnest(cast(given as text[]));
        else
            return query execute format('select cast(named.item_id as text) from %s as named', cast(given as regclass));
        end if;
    end
    $$
{%- endmacro %}

{% macro postgres_recommend(id_type, types) -%}
    {%- set user = '(select ' ~ socialcf.to_text('$1') ~ ' as user_id)' -%}
    {{ socialcf.postgres_list_function('recommend', ['for_user ' ~ id_type], types, 'sql') }}
    {{ literal(socialcf.postgres_lists(user, 2, types)) }}
{%- endmacro %}

{% macro postgres_recommend_for(further_fields, types) -%}
    {%- set parameters = ['likes text[] = null', 'friends text[] = null', 'items text[] = null',
        'gender text = null', 'age double precision = null', 'location text = null'] -%}
    {%- for field in further_fields %}{% do parameters.append(quote(field) ~ ' text = null') %}{% endfor -%}
    {{ socialcf.postgres_list_function('recommend_for', parameters, types, 'sql') }}
    {{ literal(socialcf.postgres_lists(socialcf.anonymous_user(), parameters | length + 1, types, 'null')) }}
{%- endmacro %}

{# The table's name becomes part of the query, so that the planner knows its size. #}
{% macro postgres_recommend_users(types) -%}
    {%- set lists = ') select * from (' ~ socialcf.postgres_lists('_scf_listed', 1, types) ~ ') as lists' -%}
    {%- set body -%}
        begin
            return query execute 'with _scf_listed as (select user_id from ' || users_table || {{ literal(lists) }}
            using k, cast(only_items as text), cast(exclude_items as text);
        end
    {%- endset -%}
    {{ socialcf.postgres_list_function('recommend_users', ['users_table regclass'], types, 'plpgsql') }}
    {{ literal(body) }}
{%- endmacro %}

{% macro postgres_explanation(user_type, item_type) -%}
    create or replace function {{ socialcf.own('explanation') }}(for_user {{ user_type }}, for_item {{ item_type }})
    returns table (source text, attribute text, contribution double precision{{ ', explains text' if socialcf.bent_step() }})
    language sql stable set jit = off as
    {{ literal(socialcf.explanation('$1', '$2')) }}
{%- endmacro %}

{# `types` has those of user_id and item_id. The function for many users plans as a batch job does. #}
{% macro postgres_list_function(name, parameters, types, language) -%}
    create or replace function {{ socialcf.own(name) }}(
        {{ parameters | join(', ') }},
        k integer = {{ socialcf.option('k') }}, only_items anycompatible = null, exclude_items anycompatible = null
    )
    returns table (
        user_id {{ types.user_id }}, rank integer, item_id {{ types.item_id }}, score double precision, origin text
        {{- ', title text' if 'title' in socialcf.input_fields('items') }}
    )
    language {{ language }} stable
    {%- for setting, value in (socialcf.planner_choices() if language == 'plpgsql' else {'jit': 'off'}).items() %}
    set {{ setting }} = {{ literal(value) }}
    {%- endfor %}
    as
{%- endmacro %}

{# k is the parameter number `first`, and the two filters follow it. #}
{% macro postgres_lists(users, first, types, user_id='lists.user_id') -%}
    {%- set item_ids = socialcf.own('_scf_item_ids') ~ '(cast($' -%}
    {%- set only, exclude = item_ids ~ (first + 1) ~ ' as text))', item_ids ~ (first + 2) ~ ' as text))' -%}
    select
        cast({{ socialcf.to_text(user_id) }} as {{ types.user_id }}) as user_id,
        lists.rank,
        cast({{ socialcf.to_text('lists.item_id') }} as {{ types.item_id }}) as item_id,
        lists.score,
        lists.origin
        {{- ', lists.title' if 'title' in socialcf.input_fields('items') }}
    from ({{ socialcf.recommend(users, '$' ~ first, only, exclude, '$' ~ (first + 1) ~ ' is null') }}) as lists
    order by lists.user_id, lists.rank
{%- endmacro %}

{% macro postgres_unnested(column, number) %}(select unnest(${{ number }}) as {{ column }}){% endmacro %}
