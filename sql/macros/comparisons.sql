{#
    One row a group of `scores`, which has the columns of socialcf_target_scores. `mean` and `popular_mean`
    are means over folds, and ci95 is that of `measure`. A group with a single fold has no spread between
    folds, so its interval is taken over its targets.
#}
{% macro compared_means(scores, keys, measure) -%}
    select
        {{ keys | join(', ') }},
        cast(sum(by_fold.targets) as integer) as targets,
        avg(by_fold.score) as mean,
        avg(by_fold.popular_score) as popular_mean,
        coalesce({{ socialcf.ci95('by_fold.measure') }}, max(by_fold.target_ci95)) as ci95
    from (
        select
            {{ keys | join(', ') }},
            count(*) as targets,
            avg(score) as score,
            avg(popular_score) as popular_score,
            avg({{ measure }}) as measure,
            {{ socialcf.ci95(measure) }} as target_ci95
        from {{ scores }} as scores
        group by {{ keys | join(', ') }}, fold
    ) as by_fold
    group by {{ keys | join(', ') }}
{%- endmacro %}
