-- One row a user and an attribute that they have. Where time matters: the month from which they have it,
-- and whether they had it at their first interaction.
{{ config(enabled=socialcf.sources() | length > 0) }}
{%- set users, is_dated = ref('socialcf_users'), socialcf.has_dated_attributes() %}

{% for source in socialcf.sources() -%}
{{ '' if loop.first else 'union all' }}
select
    pairs.user_key,
    {%- if socialcf.is_dated(source) %}
    {{ socialcf.month_number('min(pairs.since)') }} as period,
    min(pairs.since) <= min(users.first_at) as is_early,
    {%- elif is_dated %}
    0 as period,
    true as is_early,
    {%- endif %}
    attributes.attribute_key
from ({{ socialcf.source_attributes(source, users) }}) as pairs
inner join {{ ref('socialcf_attributes') }} as attributes
    on attributes.source_key = {{ loop.index0 }} and {{ socialcf.attribute_id('pairs.attribute') }} = attributes.attribute
{%- if socialcf.is_dated(source) %}
inner join {{ users }} as users on pairs.user_key = users.user_key
{%- endif %}
group by pairs.user_key, attributes.attribute_key
{% endfor %}
{%- if socialcf.option('split') %}
-- Sums for each user then meet their rows together, which is much faster.
order by user_key
{%- endif %}
