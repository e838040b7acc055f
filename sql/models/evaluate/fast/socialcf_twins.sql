-- One row a target with an attribute, and the target whose scores stand for theirs.
-- Equal profiles have equal scores, and most demographic profiles occur many times.

{% if socialcf.sources() == ['demographics'] and not socialcf.fold_owned() -%}
select listed.target_key, min(listed.target_key) over (partition by listed.attribute_keys) as twin_key
from (
    select profiles.target_key, {{ socialcf.descending_list('profiles.attribute_key') }} as attribute_keys
    from {{ ref('socialcf_fold_profiles') }} as profiles
    group by profiles.target_key
) as listed
{%- else -%}
{{ config(materialized='ephemeral') }}
select targets.target_key, targets.target_key as twin_key from {{ ref('socialcf_fold_targets') }} as targets
{%- endif %}
