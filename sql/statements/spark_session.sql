{# What the Spark engine asks of its session, and how it gets by without `delete`. #}

{% macro spark_backslash() %}select {{ literal('\\') }}{% endmacro %}

{% macro spark_plan(relation) %}explain extended select * from {{ relation }}{% endmacro %}

{% macro spark_truncate(relation) %}truncate table {{ relation }}{% endmacro %}

{% macro spark_overwrite(relation, query) %}insert overwrite {{ relation }} {{ query }}{% endmacro %}

{% macro spark_first_where(relation, condition) -%}
    select 1 from {{ relation }} as stored where {{ condition }} limit 1
{%- endmacro %}

{% macro spark_rows_unless(relation, condition) -%}
    select * from {{ relation }} as stored where not coalesce({{ condition }}, false)
{%- endmacro %}
