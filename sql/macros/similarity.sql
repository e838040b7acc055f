{# The paper's similarity metrics and its star operator. #}

{#
    Each metric as an expression of the inner product x of two vectors, their squared norms and their
    length. Null means no entry. A new line here is a new metric, everywhere. As MM1 it has a fast plan if it
    is_linear (x times a factor of each norm) or ignores_one (it uses no norm, and x = 1 gives no entry).
#}
{% macro similarities(x='x', row_square='a', column_square='b', length='n') %}
    {% set covariance = '(' ~ length ~ ' * ' ~ x ~ ' - ' ~ row_square ~ ' * ' ~ column_square ~ ')' %}
    {% set variances = [row_square, '(' ~ length ~ ' - ' ~ row_square ~ ')',
                        column_square, '(' ~ length ~ ' - ' ~ column_square ~ ')'] | join(' * ') %}
    {# The margins keep a sum that is off by a rounding error on the side where it belongs. #}
    {{ return({
        'ip': {'value': x, 'is_linear': true},
        'binip': {
            'value': 'case when ' ~ x ~ ' > ' ~ socialcf.option('tau') ~ ' * (1 + 1e-12) then 1 end',
            'ignores_one': socialcf.option('tau') >= 1,
        },
        'logip': {
            'value': 'case when abs(' ~ x ~ ' - 1) < 1e-12 then 0 when ' ~ x ~ ' > 0 then ln(' ~ x ~ ') end',
            'ignores_one': true,
        },
        'cos': {'value': x ~ ' / sqrt(' ~ row_square ~ ' * ' ~ column_square ~ ')', 'is_linear': true},
        'jaccard': {'value': x ~ ' / (' ~ row_square ~ ' + ' ~ column_square ~ ' - ' ~ x ~ ')', 'is_mm1_only': true},
        'pearson': {
            'value': 'case when ' ~ covariance ~ ' > 0 then ' ~ covariance ~ ' / sqrt(' ~ variances ~ ') end',
            'is_mm1_only': true,
        },
    }) }}
{% endmacro %}

{% macro similarity(metric, x, row_square, column_square, length='null') -%}
    {%- set arguments = [] -%}
    {%- for argument in [x, row_square, column_square, length] -%}
        {%- do arguments.append(socialcf.to_double(argument)) -%}
    {%- endfor -%}
    {{ socialcf.to_double(socialcf.similarities(*arguments)[metric]['value']) }}
{%- endmacro %}

{% macro uses_norms(metric) %}
    {{ return('@' in socialcf.similarities(column_square='@')[metric]['value']) }}
{% endmacro %}

{#
    The paper's star: a matrix product with a metric in place of the inner product. Both sides have
    one row an entry, with shared_key, weight and the squared_norm of the entry's own vector.
#}
{% macro star(metric, left_side, left_keys, right_side, right_keys, length='null') -%}
    {%- set keys = [] -%}
    {%- for key in left_keys %}{% do keys.append('left_side.' ~ key) %}{% endfor -%}
    {%- for key in right_keys %}{% do keys.append('right_side.' ~ key) %}{% endfor -%}
    select *
    from (
        select
            {{ keys | join(', ') }},
            {{ socialcf.similarity(
                metric, 'sum(left_side.weight * right_side.weight)',
                'max(left_side.squared_norm)', 'max(right_side.squared_norm)', length
            ) }} as similarity
        from {{ left_side }} as left_side
        inner join {{ right_side }} as right_side on left_side.shared_key = right_side.shared_key
        group by {{ keys | join(', ') }}
    ) as product
    where product.similarity is not null
{%- endmacro %}
