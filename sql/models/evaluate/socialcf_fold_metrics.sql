-- One row a model that was asked for, a fold and a metric: the mean over the fold's targets. `users` is their number.
{%- set metrics, k = ['users'] + socialcf.metrics() | list, socialcf.list_length() %}
{%- set list_metrics = ['served', 'personalised@' ~ k, 'coverage@' ~ k, 'popular_overlap@' ~ k] %}
{%- set list_metrics = list_metrics if socialcf.option('all_metrics') else [] %}

with means as (
    select
        model_key,
        model,
        fold,
        {{ socialcf.to_double('count(*)') }} as users
        {%- for metric in metrics[1:] %},
        avg({{ metric | replace('@', '_at_') }}) as {{ metric | replace('@', '_at_') }}
        {%- endfor %}
    from {{ ref('socialcf_target_metrics') }}
    where model_key < {{ socialcf.option('asked_count') }}
    group by model_key, model, fold
)

{% for metric in metrics + list_metrics -%}
{{ '' if loop.first else 'union all' }}
select model_key, model, fold, {{ loop.index0 }} as metric_key, '{{ metric }}' as metric, {{ metric | replace('@', '_at_') }} as value
from means
{%- if metric in list_metrics %}
inner join {{ ref('socialcf_list_metrics') }} as list_metrics using (model_key, fold)
{%- endif %}
{% endfor %}
