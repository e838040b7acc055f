-- One row a model, a fold and a metric: the mean over the fold's targets. `users` is their number.
{%- set metrics = ['users'] + socialcf.metrics() | list %}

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
    group by model_key, model, fold
)

{% for metric in metrics -%}
{{ '' if loop.first else 'union all' }}
select model_key, model, fold, {{ loop.index0 }} as metric_key, '{{ metric }}' as metric, {{ metric | replace('@', '_at_') }} as value
from means
{% endfor %}
