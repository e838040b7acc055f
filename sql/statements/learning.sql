{# What the learned models read from the database. #}

{# In an order that does not depend on the keys, so that every fit adds its numbers up alike. #}
{% macro commonest_attributes(source_keys, count) -%}
    select vocabulary.attribute_key
    from {{ ref('socialcf_vocabulary') }} as vocabulary
    where vocabulary.source_key in ({{ source_keys | join(', ') }})
    order by vocabulary.user_count desc, vocabulary.source_key asc, {{ socialcf.to_text('vocabulary.attribute') }} asc
    limit {{ count }}
{%- endmacro %}

{# The rows of the input that a model may learn from. `auto` is given nothing else. #}
{% macro training_interactions() -%}
    select interactions.*
    from {{ socialcf.input('interactions') }} as interactions
    inner join {{ ref('socialcf_users') }} as users on {{ socialcf.id('interactions.user_id') }} = users.user_id
    where {{ socialcf.is_training(
        socialcf.month_number('interactions.occurred_at') if socialcf.splits_by_time() else 'users.period'
    ) }}
{%- endmacro %}

{# One row a target in a sample of the fold, with their place in the draw. #}
{% macro sampled_targets(size) -%}
    select
        targets.*,
        fold_users.relevant_count,
        row_number() over (order by {{ socialcf.draw(socialcf.option('seed') + 1, 'users.user_id') }}, users.user_key) as place
    from {{ ref('socialcf_fold_targets') }} as targets
    inner join {{ ref('socialcf_users') }} as users on targets.user_key = users.user_key
    inner join {{ ref('socialcf_fold_users') }} as fold_users on targets.user_key = fold_users.user_key
    where fold_users.period = {{ socialcf.option('period') }}
    qualify place <= {{ size }}
{%- endmacro %}

{% macro relevant_items() -%}
    select candidates.user_key, candidates.item_key
    from {{ ref('socialcf_candidates') }} as candidates
    where candidates.period = {{ socialcf.option('period') }}
{%- endmacro %}

{# The batch's lists as in fold_lists, but to the depth k. #}
{% macro validation_lists() -%}
    select lists.target_key, lists.rank, lists.item_key, lists.score
    from ({{ socialcf.ranked_lists(
        socialcf.batch_of(ref('socialcf_fold_targets'), 'target_key'),
        socialcf.sources() and socialcf.batch_of(ref('socialcf_fold_profiles'), 'target_key'),
        none, socialcf.fold_owned(), socialcf.option('k'), socialcf.option('backfill')
    ) }}) as lists
{%- endmacro %}
