{# What dbt does round each model of the package. #}

{% macro before_model() -%}
    {%- do socialcf.check_variables() -%}
    {{ socialcf.planner_settings() }}
{%- endmacro %}

{% macro after_model() -%}
    {{ socialcf.analyze(this) if config.get('materialized') == 'table' else '' }}
{%- endmacro %}

{# Python checks a model's spec itself. In dbt a misspelt name would render as nothing. #}
{% macro check_variables() %}
    {% set metrics, methods = socialcf.similarities(), ['popular', 'neighbours'] %}
    {% for mm1 in metrics %}
        {% for mm2 in metrics if not metrics[mm2].get('is_mm1_only') %}
            {% do methods.append(mm1 ~ '-' ~ mm2) %}
        {% endfor %}
    {% endfor %}
    {% do socialcf.check_choice('method', socialcf.option('method'), methods) %}
    {% do socialcf.check_choice('order', socialcf.option('order'), ['items', 'users']) %}
    {% for source in socialcf.sources() %}
        {% do socialcf.check_choice('sources', source, socialcf.source_names()) %}
    {% endfor %}
    {% for name, lowest in {'k': 1, 'batches': 1, 'size': 1, 'tau': 0, 'prior': 0, 'shrink': 0}.items() %}
        {% if socialcf.option(name) is not number or socialcf.option(name) < lowest %}
            {{ exceptions.raise_compiler_error('socialcf_' ~ name ~ ' must be a number, at least ' ~ lowest ~ '.') }}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro check_choice(name, value, known) %}
    {% if value not in known %}
        {{ exceptions.raise_compiler_error(
            'socialcf_' ~ name ~ ' cannot have ' ~ value ~ '. Choose from: ' ~ known | join(', ') ~ '.'
        ) }}
    {% endif %}
{% endmacro %}
