-- One row a user and an attribute that they have. In an evaluation, with the period from which the pair
-- trains, and where time matters, whether the user had the attribute at their first interaction.
{{ config(enabled=socialcf.sources() | length > 0, meta={'by_source': true}) }}
{%- set users, split = ref('socialcf_users'), socialcf.option('split') %}

{% for source in socialcf.sources_in_part('user_attributes') -%}
{{ '' if loop.first else 'union all' }}
select
    pairs.user_key,
    {%- if socialcf.is_dated(source) %}
    greatest(min(holders.period), {{ socialcf.month_number('min(pairs.since)') }}) as period,
    min(pairs.since) <= min(holders.first_at) as is_early,
    {%- elif split %}
    min(holders.period) as period,
    {{- ' true as is_early,' if socialcf.has_dated_attributes() else '' }}
    {%- endif %}
    attributes.attribute_key
from ({{ socialcf.source_attributes(source, users) }}) as pairs
inner join {{ ref('socialcf_attributes') }} as attributes
    on attributes.source_key = {{ socialcf.sources().index(source) }} and {{ socialcf.attribute_id('pairs.attribute') }} = attributes.attribute
{%- if split %}
inner join {{ users }} as holders on pairs.user_key = holders.user_key
{%- endif %}
where {{ socialcf.is_in_part('user_attributes', 'pairs.user_key') }}{{ ' and holders.period is not null' if split else '' }}
group by pairs.user_key, attributes.attribute_key
{% endfor %}
{%- if split %}
-- Sums for each user then meet their rows together, which is much faster.
order by user_key
{%- endif %}
