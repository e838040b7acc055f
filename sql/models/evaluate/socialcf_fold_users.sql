-- One row a user in a period in which they could be a target, and whether they are one.
{%- set min_likes = socialcf.option('min_likes') if socialcf.option('likes') else 0 %}
{%- set is_undated = 'users.has_undated' if socialcf.splits_by_time() else 'false' %}

with candidates as (
    select candidates.period, candidates.user_key, count(*) as relevant_count
    from {{ ref('socialcf_candidates') }} as candidates
    group by candidates.period, candidates.user_key
)

{%- if socialcf.option('likes') and min_likes %},

like_counts as (
    select candidates.period, candidates.user_key, count(distinct likes.attribute) as like_count
    from candidates
    inner join ({{ socialcf.likes_attributes(ref('socialcf_users')) }}) as likes on candidates.user_key = likes.user_key
    {%- if socialcf.is_dated('likes') and socialcf.option('split') == 'monthly' %}
    inner join {{ ref('socialcf_users') }} as users on candidates.user_key = users.user_key
    where likes.since <= users.first_at
    {%- elif socialcf.is_dated('likes') %}
    where {{ socialcf.month_number('likes.since') }} < candidates.period
    {%- endif %}
    group by candidates.period, candidates.user_key
)
{%- endif %}

select
    candidates.period,
    candidates.user_key,
    candidates.relevant_count,
    case
        when {{ is_undated }} then 'undated'
        {%- if min_likes %}
        when coalesce(like_counts.like_count, 0) < {{ min_likes }} then 'few likes'
        {%- endif %}
        else 'target'
    end as status
from candidates
inner join {{ ref('socialcf_users') }} as users on candidates.user_key = users.user_key
{%- if min_likes %}
left join like_counts on candidates.period = like_counts.period and candidates.user_key = like_counts.user_key
{%- endif %}
