{# The script that `compile` prints. `inputs` holds (view, table, {field: column}), and `results` the batches. #}

{% macro script(title, inputs, steps, results, into) -%}
    {%- set is_spark = target.type == 'spark' -%}
    {%- set columns = 'user_id, rank, item_id, score, origin' ~ (', title' if 'title' in socialcf.input_fields('items') else '') -%}
    -- The top {{ socialcf.option('k') }} items for each {{ 'listed user' if socialcf.option('target_users') else 'user without an interaction' }}, by the model {{ title }}.
    -- Written by socialcf_sql for {{ target.type }}. It can be run again and again.
    {%- if is_spark %}
    -- Spark has no transactions. The result is not touched until all else has succeeded.

    -- What a failed run may have left.
    {%- for step in steps %}
    {{ socialcf.drop(step.relation) }};
    {%- endfor %}
    {%- else %}
    -- It is one transaction, so a failure leaves the previous rows in place.

    begin;
    {%- endif %}
    {%- if target.type == 'postgres' %}

    -- Planner settings, until the commit. Raise work_mem if the server can spare it.
    {%- for name, value in socialcf.planner_choices().items() %}
    set local {{ name }} = {{ literal(value) }};
    {%- endfor %}
    {%- endif %}
    {%- for view, table, fields in inputs %}

    {{ '-- Your tables, under the names that the steps use.' if loop.first else '' }}
    create or replace temporary view {{ view }} as
    select
        {%- for field, column in fields.items() %}
        given.{{ quote(column) }} as {{ quote(field) }}{{ '' if loop.last else ',' }}
        {%- endfor %}
    from {{ table }} as given;
    {%- endfor %}
    {%- if is_spark %}{{ socialcf.same_id_types() }}{% endif %}
    {%- for step in steps %}

    {{ step.comment }}
    create {{ '' if is_spark else 'temporary ' }}table {{ step.relation }} as
    {{ step.select }};
    {%- if target.type == 'postgres' %}
    {{ socialcf.analyze(step.relation) }};
    {%- endif %}
    {%- endfor %}

    {{ socialcf.swap_in(results, into, columns) }}

    -- Clean up.
    {%- for step in steps | reverse %}
    {{ socialcf.drop(step.relation) }};
    {%- endfor %}
    {%- for view, table, fields in inputs %}
    {{ socialcf.drop(view, 'view') }};
    {%- endfor %}
    {%- if not is_spark %}

    commit;
    {%- endif %}
{%- endmacro %}

{% macro all_pieces(pieces) -%}
    -- The pieces above, together.
    {%- for piece in pieces %}
    {{ '' if loop.first else 'union all' }}
    select * from {{ piece }}
    {%- endfor %}
{%- endmacro %}

{% macro swap_in(results, into, columns) -%}
    -- The table is kept and its rows are replaced, so its grants and the views on it stay.
    create table if not exists {{ into }} as
    select {{ columns }} from {{ results[0] }} where false;
    {%- if target.type == 'postgres' %}

    -- A second run waits here. Readers do not.
    lock table {{ into }} in exclusive mode;
    {%- endif %}

    {% if target.type == 'spark' -%}
    insert overwrite {{ into }} ({{ columns }})
    {%- else -%}
    delete from {{ into }};

    insert into {{ into }} ({{ columns }})
    {%- endif %}
    {%- for result in results %}
    {{ '' if loop.first else 'union all' }}
    select {{ columns }} from {{ result }}
    {%- endfor %};
{%- endmacro %}

{% macro same_id_types() -%}
    {%- set names = socialcf.side_inputs() -%}
    {%- if names | length > 1 and not socialcf.option('target_users') and not socialcf.option('mixed_user_ids') %}

    -- Beside numbers, Spark would read the id '007' as 7.
    select assert_true(
        min(types.is_text) = max(types.is_text),
        'Some tables hold user ids as text and some do not. Compile with --text-ids.'
    ) as has_one_id_type
    from (
        {%- for name in names %}
        {{ '' if loop.first else 'union all' }}
        select typeof(max(user_id)) like 'string%' as is_text from {{ socialcf.input(name) }} where false
        {%- endfor %}
    ) as types;
    {%- endif %}
{%- endmacro %}
