{# The paper's models, SOURCE:MM1-MM2, as it writes them: two star products. #}

{# Other families get cosines, because dbt also renders the models that are disabled. #}
{% macro metric_pair() %}
    {% set pair = socialcf.option('method').split('-') if socialcf.family() == 'paper' else ['cos', 'cos'] %}
    {% for metric in pair %}{% do socialcf.check_choice('method', metric, socialcf.similarities()) %}{% endfor %}
    {{ return(pair) }}
{% endmacro %}

{% macro mm1() %}{{ return(socialcf.metric_pair()[0]) }}{% endmacro %}

{% macro mm2() %}{{ return(socialcf.metric_pair()[1]) }}{% endmacro %}

{% macro paper_scores(targets, profiles, fill) -%}
    with {{ socialcf.paper_factors(profiles) }}

    select product.target_key, product.item_key, product.similarity as score, true as is_personal
    from ({{ socialcf.star(socialcf.mm2(), 'target_rows', ['target_key'], 'item_columns', ['item_key']) }}) as product
{%- endmacro %}

{# The two sides of MM2, as the CTEs target_rows and item_columns. #}
{% macro paper_factors(profiles) -%}
    profile_rows as (
        select
            profiles.target_key,
            profiles.attribute_key as shared_key,
            1 as weight,
            count(*) over (partition by profiles.target_key) as squared_norm
        from {{ profiles }} as profiles
    ),

    {{ socialcf['factors_by_' ~ socialcf.option('order')](profiles) }}
{%- endmacro %}

{# R = profiles * (attributes * interactions), the paper's own order. #}
{% macro factors_by_items(profiles) -%}
    wanted_attributes as (
        select distinct profiles.attribute_key, profiles.user_count from {{ profiles }} as profiles
    ),

    similarities as (
        {{ socialcf.attribute_item_similarity(
            socialcf.mm1(), 'wanted_attributes', ['attribute_key'], ref('socialcf_item_norms'), ['item_key']
        ) }}
    ),

    target_rows as (select * from profile_rows),

    item_columns as (
        select
            similarities.item_key,
            similarities.attribute_key as shared_key,
            similarities.similarity as weight,
            {{ 'norms.squared_norm' if socialcf.uses_norms(socialcf.mm2()) else '1 as squared_norm' }}
        from similarities
        {%- if socialcf.uses_norms(socialcf.mm2()) %}
        inner join {{ ref('socialcf_similarity_norms') }} as norms on similarities.item_key = norms.item_key
        {%- endif %}
    )
{%- endmacro %}

{# R = (profiles * attributes) * interactions. #}
{% macro factors_by_users(profiles) -%}
    user_columns as (
        select
            training_attributes.user_key,
            training_attributes.attribute_key as shared_key,
            1 as weight,
            user_norms.attribute_count as squared_norm
        from {{ ref('socialcf_training_attributes') }} as training_attributes
        inner join {{ ref('socialcf_user_norms') }} as user_norms
            on training_attributes.user_key = user_norms.user_key
    ),

    similarities as (
        {{ socialcf.star(
            socialcf.mm1(), 'profile_rows', ['target_key'], 'user_columns', ['user_key'],
            '(select count(*) from ' ~ ref('socialcf_attribute_norms') ~ ')'
        ) }}
    ),

    target_rows as (
        select
            similarities.target_key,
            similarities.user_key as shared_key,
            similarities.similarity as weight,
            sum(similarities.similarity * similarities.similarity)
                over (partition by similarities.target_key) as squared_norm
        from similarities
        where similarities.similarity > 0
    ),

    item_columns as (
        select
            training_items.item_key,
            training_items.user_key as shared_key,
            1 as weight,
            item_norms.user_count as squared_norm
        from {{ ref('socialcf_training_items') }} as training_items
        inner join {{ ref('socialcf_item_norms') }} as item_norms on training_items.item_key = item_norms.item_key
    )
{%- endmacro %}
