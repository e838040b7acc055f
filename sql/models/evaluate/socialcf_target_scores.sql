-- One row a model and a target: their average precision, beside that of Most Popular for the same target.
{%- set average_precision = 'map_at_' ~ socialcf.depth() %}

select
    judged.model_key,
    judged.model,
    judged.fold,
    judged.user_key,
    judged.{{ average_precision }} as score,
    popular.{{ average_precision }} as popular_score
from {{ ref('socialcf_target_metrics') }} as judged
inner join {{ ref('socialcf_target_metrics') }} as popular
    on judged.fold = popular.fold and judged.user_key = popular.user_key
where popular.model_key = {{ socialcf.option('popular_key') }}
