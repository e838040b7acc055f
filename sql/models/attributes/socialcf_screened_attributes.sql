-- One row an attribute. Those too rare for any fold to keep are left out here already.
-- An evaluation says how many these are, so there each source has rows without an attribute that count them.
{{ config(enabled=socialcf.sources() | length > 0, meta={'by_source': true}) }}
{%- set users, is_evaluated = ref('socialcf_users'), socialcf.option('split') %}

{% for source in socialcf.sources_in_part('screened_attributes') %}
{%- set may_be_kept %}
    counts.row_count >= {{ socialcf.user_range(source)[0] }}
    {%- if source == 'friends' %}
    and {{ socialcf.is_remembered('counts.attribute') }}
    {%- if socialcf.counts_lone_friends() %}
    and counts.row_count > 1
    {%- elif socialcf.is_pruned(source) %}
    and (
        counts.row_count > 1
        or {{ socialcf.keeps_lone_friends(
            socialcf.option('fewest_training_users') or '(select count(*) from ' ~ users ~ ')'
        ) }}
        or counts.attribute in (select user_id from {{ users }})
    )
    {%- endif %}
    {%- endif %}
{%- endset %}
{{ '' if loop.first else 'union all' }}
select
    {{ socialcf.sources().index(source) }} as source_key,
    {%- if is_evaluated %}
    count(*) as attribute_count,
    {%- endif %}
    {{ socialcf.attribute_id('screened.attribute') }} as attribute
from (
    select case when {{ may_be_kept }} then counts.attribute end as attribute
    from (
        select pairs.attribute, count(*) as row_count
        from ({{ socialcf.source_attributes(source, users) }}) as pairs
        where {{ socialcf.is_in_part('screened_attributes', 'hash(pairs.attribute) // 2') }}
        group by pairs.attribute
    ) as counts
) as screened
{{ 'group by screened.attribute' if is_evaluated else 'where screened.attribute is not null' }}
{%- endfor %}
