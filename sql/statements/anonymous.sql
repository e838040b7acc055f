{# Someone without an id is served as a user whose inputs hold just what was given. #}

{% macro anonymous_id() %}'(anonymous)'{% endmacro %}

{% macro anonymous_user() %}(select {{ socialcf.anonymous_id() }} as user_id){% endmacro %}

{% macro anonymous_pairs(ids) %}(select {{ socialcf.anonymous_id() }} as user_id, given.* from {{ ids }} as given){% endmacro %}

{% macro anonymous_demographics(values) -%}
    (
        select
            {{ socialcf.anonymous_id() }} as user_id
            {%- for field, value in values.items() %},
            {{ value }} as {{ quote(field) }}
            {%- endfor %}
    )
{%- endmacro %}

{# The finished lists in order. An anonymous user's id is null. #}
{% macro ordered_recommendations(ranked, is_anonymous) -%}
    select
        {{ socialcf.to_text('null') if is_anonymous else 'ranked.user_id' }} as user_id,
        ranked.rank,
        ranked.item_id,
        ranked.score,
        ranked.origin
        {{- ', ranked.title' if 'title' in socialcf.input_fields('items') else '' }}
    from {{ ranked }} as ranked
    order by ranked.user_id, ranked.rank
{%- endmacro %}
