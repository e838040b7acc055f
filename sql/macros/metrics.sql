{# What the evaluation measures. #}

{% macro depth() %}{{ return(100) }}{% endmacro %}

{# The length of the list for the metrics that the paper does not have. #}
{% macro list_length() %}{{ return(10) }}{% endmacro %}

{#
    Each metric of one target, as an aggregate over their hits: `rank`, the `hit_number` from the top,
    and their `relevant_count`. A target without a hit has one row with a null rank.
#}
{% macro metrics() %}
    {% set formulas = {
        'map@' ~ socialcf.depth():
            'coalesce(sum(' ~ socialcf.to_double('hits.hit_number') ~ ' / hits.rank), 0) / hits.relevant_count'
    } %}
    {% for k in [1, 3, 5, 10, 20] %}
        {% set hit_count = socialcf.to_double('count(case when hits.rank <= ' ~ k ~ ' then 1 end)') %}
        {% do formulas.update({
            'precision@' ~ k: hit_count ~ ' / ' ~ k,
            'recall@' ~ k: hit_count ~ ' / hits.relevant_count',
        }) %}
    {% endfor %}
    {% if socialcf.option('all_metrics') %}
        {% set k = socialcf.list_length() %}
        {% do formulas.update({
            'ndcg@' ~ k: socialcf.ndcg(k),
            'hit_rate@' ~ k: socialcf.to_double('max(case when hits.rank <= ' ~ k ~ ' then 1 else 0 end)'),
        }) %}
    {% endif %}
    {{ return(formulas) }}
{% endmacro %}

{# A hit at rank r gains 1 / log(r + 1). The sum is divided by that of the best possible list. #}
{% macro ndcg(k) -%}
    coalesce(sum(case when hits.rank <= {{ k }} then 1 / ln({{ socialcf.to_double('hits.rank + 1') }}) end), 0) / (
        {%- for rank in range(1, k + 1) %}
        {{ '' if loop.first else '+' }} case
            when hits.relevant_count >= {{ rank }} then 1 / ln({{ socialcf.to_double(rank + 1) }}) else 0
        end
        {%- endfor %}
    )
{%- endmacro %}

{# Half the width of the 95% interval of a mean, by Student's t. Null for a single value. #}
{% macro ci95(value) -%}
    {{ socialcf.student_t('(count(' ~ value ~ ') - 1)') }}
    * stddev_samp({{ value }}) / sqrt(count({{ value }}))
{%- endmacro %}

{# The 97.5% quantile: tabled for few degrees of freedom, then Fisher's series, good to 7 digits. #}
{% macro student_t(freedom) -%}
    case {{ freedom }}
        when 0 then null
        {%- for quantile in [
            12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836, 2.446911851,
            2.364624252, 2.306004135, 2.262157163, 2.228138852, 2.200985160, 2.178812830
        ] %}
        when {{ loop.index }} then {{ quantile }}e0
        {%- endfor %}
        else 1.959963985e0
        {%- for coefficient in [2.372271230, 2.822498616, 2.555849680, 1.589534053, 0.732898212] %}
        + {{ coefficient }}e0 / power({{ freedom }}, {{ loop.index }})
        {%- endfor %}
    end
{%- endmacro %}

{# One row a model and metric, from one row a fold. `keys` name the model. #}
{% macro summary(fold_metrics, keys) -%}
    select
        {{ keys | join(', ') }},
        metric,
        avg(value) as mean,
        {{ socialcf.ci95('value') }} as ci95
    from {{ fold_metrics }}
    where metric <> 'users'
    group by {{ keys | join(', ') }}, metric
{%- endmacro %}
