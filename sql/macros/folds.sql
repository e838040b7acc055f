{#
    A fold is only a filter. Each interaction has a period: its month, or in the split `users` its
    user's fold. The variable socialcf_period names the one that is held out. Without a split all rows train.
#}

{% macro splits_by_time() %}{{ return(socialcf.option('split') in ['monthly', 'returning']) }}{% endmacro %}

{% macro month_number(time) -%}
    cast(extract(year from {{ time }}) * 12 + extract(month from {{ time }}) - 1 as integer)
{%- endmacro %}

{% macro is_training(period, held_out=none) -%}
    {%- if socialcf.option('split') -%}
        {{ period }} {{ '<' if socialcf.splits_by_time() else '<>' }} {{ held_out or socialcf.option('period') }}
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}

{% macro has_dated_attributes() %}
    {% for source in socialcf.sources() if socialcf.is_dated(source) %}{{ return(true) }}{% endfor %}
    {{ return(false) }}
{% endmacro %}

{# The (user_key, attribute_key) pairs of the training users, before any attribute is filtered out. #}
{% macro training_pairs() -%}
    select user_attributes.user_key, user_attributes.attribute_key
    from {{ ref('socialcf_user_attributes') }} as user_attributes
    where {{ socialcf.is_training('user_attributes.period') }}
    {%- if socialcf.option('has_drawn_users') %}
    and user_attributes.user_key in (select user_key from {{ ref('socialcf_fold_training_users') }})
    {%- endif %}
{%- endmacro %}

{# The pairs that are not ranked, or none: a returning user's older items. #}
{% macro fold_owned() %}
    {% if socialcf.option('split') != 'returning' %}{{ return(none) }}{% endif %}
    {{ return('(select user_key as target_key, item_key from ' ~ ref('socialcf_training_items') ~ ')') }}
{% endmacro %}
