-- One row a point of the paper's Figures 2 to 4 for one model: its mAP, with the 95% interval. `level` is the
-- group of targets in Figure 2, and the percentage of training users or of attributes in Figures 3 and 4.
{%- set source, scores = socialcf.option('source'), ref('socialcf_target_scores') %}

with points as (
    select *
    from (
        values
        {%- for figure, share, model_key in socialcf.option('points') %}
        ({{ figure }}, {{ share }}, {{ model_key }}){{ '' if loop.last else ',' }}
        {%- endfor %}
    ) as listed (figure, level, model_key)
),

point_scores as (
    select points.figure, points.level, scores.*, cast(null as integer) as attribute_count
    from points
    inner join {{ scores }} as scores on points.model_key = scores.model_key
    where scores.fold in ({{ socialcf.option('drawn_folds') | join(', ') }})
    {%- if source %}
    union all
    select 2 as figure, target_groups.level, scores.*, target_groups.attribute_count
    from {{ ref('socialcf_target_groups') }} as target_groups
    inner join {{ scores }} as scores on target_groups.fold = scores.fold and target_groups.user_key = scores.user_key
    where scores.model_key = {{ socialcf.option('model_key') }}
    {%- endif %}
),

means as ({{ socialcf.compared_means('point_scores', ['model', 'figure', 'level'], 'score') }}),

bounds as (
    select figure, level, min(attribute_count) as fewest, max(attribute_count) as most
    from point_scores
    group by figure, level
)

select
    means.model,
    means.figure,
    case means.figure
        when 2 then 'target_attributes' when 3 then 'user_share' else 'attribute_share'
    end as analysis,
    {{ socialcf.to_text("case when means.figure <> 3 then '" ~ source ~ "' end" if source else 'null') }} as source,
    means.level,
    bounds.fewest,
    bounds.most,
    means.targets,
    means.mean,
    means.ci95,
    means.popular_mean
from means
inner join bounds on means.figure = bounds.figure and means.level = bounds.level
order by means.figure, means.level
