{# Which attributes a model keeps, by their number of training users. #}

{# (fewest, most), where most may be none. The options are for pages if the model has likes. #}
{% macro user_range(source) %}
    {% set fewest, most = (5, 5000) if source == 'likes' else (1, none) %}
    {% if socialcf.is_pruned(source) %}
        {# An attribute that many share would pair all of them with each other. #}
        {% set most = 5000 %}
    {% endif %}
    {% if source == 'likes' or 'likes' not in socialcf.sources() %}
        {{ return((socialcf.option('min_users') or fewest, socialcf.option('max_users') or most)) }}
    {% endif %}
    {{ return((fewest, most)) }}
{% endmacro %}

{% macro is_pruned(source) %}
    {{ return(source in ['friends', 'items'] and socialcf.family() != 'paper' and socialcf.option('prune')) }}
{% endmacro %}

{#
    In a large shop nearly all friends are outsiders whom a single customer lists. They would be most of
    the model and say the least, so pruning drops them there.
#}
{% macro keeps_lone_friends(training_user_count) %}{{ training_user_count }} <= 20000{% endmacro %}
