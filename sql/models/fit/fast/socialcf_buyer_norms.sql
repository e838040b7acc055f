-- One row a training user with an attribute. For each linear MM1: the sum of g(p)^2 over their attributes,
-- where g(p) is the attribute's factor of MM1.
{{ config(enabled=socialcf.is_fast() and socialcf.variants('buyers') | length > 0) }}
{%- set metrics = socialcf.first_metrics('buyers') %}

with terms as (
    select holders.user_key, attribute_norms.user_count, 1 as attribute_count
    from {{ socialcf.holders() }} as holders
    inner join {{ ref('socialcf_attribute_norms') }} as attribute_norms
        on holders.attribute_key = attribute_norms.attribute_key
    {%- if socialcf.counts_lone_friends() %}
    union all
    select lone_friends.user_key, 1 as user_count, lone_friends.friend_count as attribute_count
    from {{ ref('socialcf_lone_friends') }} as lone_friends
    {%- endif %}
)

select
    terms.user_key
    {%- for metric in metrics %},
    {%- set factor = socialcf.attribute_factor(metric, 'terms.user_count') %}
    sum(terms.attribute_count * {{ factor }} * {{ factor }}) as {{ metric }}_square
    {%- endfor %}
from terms
group by terms.user_key
