{# What `check` reports about the inputs, and the test that a side table meets the interactions at all. #}

{# The column `id` of an input's ids, with repeats. The field `either` is both sides of friends. #}
{% macro ids_in(name, field) -%}
    {%- for column in (['user_id', 'friend_id'] if field == 'either' else [field]) %}
    {{ '' if loop.first else 'union all' }}
    select {{ socialcf.to_text(column) if column == 'item_id' else socialcf.id(column) }} as id
    from {{ socialcf.input(name) }} as given
    where {{ socialcf.to_text(column) ~ " <> ''" if column == 'item_id' else socialcf.has_id(column) }}
    {%- endfor %}
{%- endmacro %}

{% macro ids_with_interaction(name, field) -%}
    select listed.id
    from ({{ socialcf.ids_in(name, field) }}) as listed
    where listed.id in ({{ socialcf.ids_in('interactions', 'item_id' if field == 'item_id' else 'user_id') }})
{%- endmacro %}

{% macro first_shared_id(name, field) %}{{ socialcf.ids_with_interaction(name, field) }} limit 1{% endmacro %}

{% macro example_ids(name, field) -%}
    select distinct {{ socialcf.to_text('listed.id') }}
    from ({{ socialcf.ids_in(name, field) }}) as listed
    order by 1
    limit 3
{%- endmacro %}

{% macro distinct_id_count(name, field, has_interaction=false) -%}
    select count(distinct listed.id)
    from ({{ (socialcf.ids_with_interaction if has_interaction else socialcf.ids_in)(name, field) }}) as listed
{%- endmacro %}

{% macro time_range(name, field) -%}
    select min({{ field }}), max({{ field }}), count(*) - count({{ field }})
    from {{ socialcf.input(name) }} as given
{%- endmacro %}

{# One row a verdict of the page filter over all users with an interaction: its pages, and their likes. #}
{% macro page_filter_counts() -%}
    {%- set fewest, most = socialcf.user_range('likes') -%}
    select verdicts.verdict, count(*), cast(sum(verdicts.user_count) as bigint)
    from (
        select
            count(distinct pairs.user_key) as user_count,
            case
                when count(distinct pairs.user_key) < {{ fewest }} then 'rare'
                when count(distinct pairs.user_key) > {{ most }} then 'common'
                else 'kept'
            end as verdict
        from ({{ socialcf.likes_attributes(ref('socialcf_users')) }}) as pairs
        group by pairs.attribute
    ) as verdicts
    group by verdicts.verdict
{%- endmacro %}

{% macro known_value_count(field) -%}
    select count(*)
    from {{ socialcf.input('demographics') }} as given
    where {{ socialcf.is_known(socialcf.demographic_value(field, quote(field))) }}
{%- endmacro %}

{# One row a month in which some users had their first interaction. #}
{% macro new_users_by_month() -%}
    select {{ socialcf.month_number('users.first_at') }} as month_number, count(*)
    from {{ ref('socialcf_users') }} as users
    where users.first_at is not null
    group by 1
    order by 1
{%- endmacro %}
