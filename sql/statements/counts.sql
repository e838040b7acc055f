{# Small queries from which Python decides what to do, and says what was left out. #}

{% macro interaction_profile() -%}
    {%- set time = 'interactions.occurred_at' if 'occurred_at' in socialcf.input_fields('interactions') else 'null' -%}
    select
        count(*) as row_count,
        count({{ time }}) as dated_count
    from {{ socialcf.input('interactions') }} as interactions
{%- endmacro %}

{% macro arrival_profile() -%}
    select
        min(users.period) as first_month,
        max(users.period) as last_month,
        count(case when users.has_undated then 1 end) as undated_users
    from {{ ref('socialcf_users') }} as users
{%- endmacro %}

{# One row a source: how many attributes the users have, and how many of them the fold keeps. #}
{% macro kept_attribute_counts() -%}
    select sizes.source_key, sizes.source_size, coalesce(kept.attribute_count, 0)
        {%- if socialcf.counts_lone_friends() %}
        + (
            select coalesce(sum(lone_friends.friend_count), 0)
            from {{ ref('socialcf_lone_friends') }} as lone_friends
            where lone_friends.user_key in (select user_key from {{ ref('socialcf_fold_training_users') }})
        ) * cast(sizes.source_key = {{ socialcf.sources().index('friends') }} as integer)
        {%- endif %} as kept_count
    from (
        select source_key, sum(attribute_count) as source_size from {{ ref('socialcf_attributes') }} group by source_key
    ) as sizes
    left join (
        select source_key, count(*) as attribute_count from {{ ref('socialcf_attribute_norms') }} group by source_key
    ) as kept on sizes.source_key = kept.source_key
{%- endmacro %}

{# The targets' attributes that the model does not know. Being one's own friend is not counted. #}
{% macro unknown_attribute_count() -%}
    select count(*)
    from (
        select distinct held.target_key, held.source_key, held.attribute
        from {{ ref('socialcf_target_attributes') }} as held
        inner join {{ ref('socialcf_targets') }} as targets on held.target_key = targets.target_key
        where not exists (
            select 1 from {{ ref('socialcf_vocabulary') }} as vocabulary
            where vocabulary.source_key = held.source_key and vocabulary.attribute = held.attribute
        )
        {%- if 'friends' in socialcf.sources() %}
        and (held.source_key <> {{ socialcf.sources().index('friends') }} or held.attribute <> targets.user_text)
        {%- endif %}
    ) as unknown_pairs
{%- endmacro %}

{# The targets, and their links to training users through shared attributes. #}
{% macro work_size(targets, profiles) -%}
    select
        (select count(*) from {{ targets }}) as target_count,
        {%- if profiles %}
        (select coalesce(sum(user_count), 0) from {{ profiles }}) as link_count,
        {%- else %}
        0 as link_count,
        {%- endif %}
        training.user_count,
        training.item_count,
        training.interaction_count
    from {{ ref('socialcf_training_size') }} as training
{%- endmacro %}

{% macro next_run_id() %}select coalesce(max(run_id), 0) + 1 from {{ socialcf.own('evaluation_runs') }}{% endmacro %}
