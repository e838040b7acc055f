-- One row a model other than Most Popular: the difference of their mAPs with its paired 95% interval,
-- and both as shares of Most Popular's mAP. The verdict is `unclear` where the interval holds 0.

with compared as (
    {{ socialcf.compared_means(ref('socialcf_target_scores'), ['model_key', 'model'], 'score - popular_score') }}
)

select
    model,
    mean,
    popular_mean,
    mean - popular_mean as difference,
    ci95 as difference_ci95,
    (mean - popular_mean) / nullif(popular_mean, 0) as lift,
    ci95 / nullif(popular_mean, 0) as lift_ci95,
    -- The margin keeps the rounding errors of equal lists from passing for a difference.
    case
        when mean - popular_mean > ci95 + 1e-12 then 'better'
        when popular_mean - mean > ci95 + 1e-12 then 'worse'
        else 'unclear'
    end as verdict
from compared
where model_key <> {{ socialcf.option('popular_key') }}
order by model_key
