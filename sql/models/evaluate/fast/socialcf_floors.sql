-- One row a target. For each variant, the lowest score that can still change the rank of a hit: that of the
-- worst relevant item that the rivals do not push off the list. Null where they push off all of them.

with bars as ({{ socialcf.kth_scores(ref('socialcf_rival_scores'), none, socialcf.depth()) }})

select
    relevant.target_key
    {%- for variant in socialcf.variants() %},
    {%- set score, bar = 'relevant.' ~ variant.name, 'coalesce(bars.' ~ variant.name ~ ', 0)' %}
    {#- With backfill, an item without a score can be on a list that is short. #}
    {%- set score = 'coalesce(' ~ score ~ ', 0)' if socialcf.option('backfill') else score %}
    min(case
        when not relevant.is_scored then {{ bar }}
        when {{ socialcf.reaches(score, bar) }} then {{ score }}
    end) as {{ variant.name }}
    {%- endfor %}
from {{ ref('socialcf_relevant_scores') }} as relevant
left join {{ ref('socialcf_twins') }} as twins on relevant.target_key = twins.target_key
left join bars on twins.twin_key = bars.target_key
group by relevant.target_key
