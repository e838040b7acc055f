-- One row a recommendation. Each user gets min(k, eligible items) of them, ranked from 1.
{%- set is_filtered = socialcf.option('only') or socialcf.option('exclude') %}

{% for batch in socialcf.batch_numbers() -%}
{{ '' if loop.first else 'union all' }}
select * from (
    {{ socialcf.recommendations(
        socialcf.batch_of(ref('socialcf_targets'), 'target_key', batch),
        socialcf.sources() and socialcf.batch_of(ref('socialcf_profiles'), 'target_key', batch),
        is_filtered and ref('socialcf_eligible_items'),
        not socialcf.option('keep_owned') and ref('socialcf_owned_items'),
        socialcf.option('k')
    ) }}
) as recommendations
{% endfor %}
