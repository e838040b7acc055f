{#
    Adding staged rows to a loaded table. A pair is kept once, at its earliest time. An undated row
    stays beside a dated one, since it might have been the earlier.
#}

{#
    In the order of the first id. The ids keep their staged type, since integers are much cheaper to sort
    than text. DuckDB drops the repeats as they come out of the sort, in half the time of a group-by.
#}
{% macro distinct_pairs(staged, ids, time) -%}
    {%- if target.type == 'duckdb' %}
    select *
    from (select * from {{ staged }} order by {{ ids | join(', ') }}{{ ', ' ~ time if time else '' }}) as sorted
    qualify
        {%- for key in ids | reverse | list + (['(' ~ time ~ ' is null)'] if time else []) %}
        {{ '' if loop.first else 'or ' }}{{ key }} is distinct from lag({{ key }}) over ()
        {%- endfor %}
    {%- else %}
    select staged.{{ ids | join(', staged.') }}{{ ', min(staged.' ~ time ~ ') as ' ~ time if time else '' }}
    from {{ staged }} as staged
    group by staged.{{ ids | join(', staged.') }}{{ ', staged.' ~ time ~ ' is null' if time else '' }}
    order by 1
    {%- endif %}
{%- endmacro %}

{% macro same_pair(ids) -%}
    {%- for id in ids %}{{ '' if loop.first else ' and ' }}stored.{{ id }} = {{ socialcf.to_text('added.' ~ id) }}{% endfor %}
{%- endmacro %}

{% macro has_earlier_pair(added, ids, time) -%}
    exists (
        select 1 from {{ added }} as added
        where {{ socialcf.same_pair(ids) }} and added.{{ time }} < stored.{{ time }}
    )
{%- endmacro %}

{# In the order of one id, so that a user's rows lie together. `loaded` is none where it is empty. #}
{% macro new_pairs(loaded, added, table, has_time, order) -%}
    select
        {%- for id in table.ids %}{{ '' if loop.first else ',' }}
        {{ socialcf.to_text('sorted.' ~ id) }} as {{ id }}
        {%- endfor %}
        {%- if table.time %},
        cast({{ 'sorted.' ~ table.time if has_time else 'null' }} as {{ socialcf.time_type() }}) as {{ table.time }}
        {%- endif %}
    from (
        select added.*
        from {{ added }} as added
        {%- if loaded %}
        where not exists (
            select 1 from {{ loaded }} as stored
            where {{ socialcf.same_pair(table.ids) }}
            {%- if table.time %}
            and (stored.{{ table.time }} is null){{ ' = (added.' ~ table.time ~ ' is null)' if has_time else '' }}
            {%- endif %}
        )
        {%- endif %}
        {%- if loaded or order != table.ids[0] %}
        order by added.{{ order }}
        {%- endif %}
    ) as sorted
{%- endmacro %}

{# The described ids' new rows. A column that the new file lacks keeps its stored value. #}
{% macro updated_descriptions(loaded, staged, id, columns, staged_columns) -%}
    select
        {{ socialcf.to_text('staged.' ~ id) }} as {{ id }}
        {%- for column in columns %},
        {{ 'staged' if column in staged_columns else 'stored' }}.{{ column }}
        {%- endfor %}
    from {{ staged }} as staged
    left join {{ loaded }} as stored on {{ socialcf.to_text('staged.' ~ id) }} = stored.{{ id }}
    order by 1
{%- endmacro %}

{% macro is_described(updated, id) -%}
    exists (select 1 from {{ updated }} as updated where updated.{{ id }} = stored.{{ id }})
{%- endmacro %}

{# For a column of millions of different ids. Compressing it would halve the file, and double the time of a load. #}
{% macro uncompressed() %}{{ ' using compression uncompressed' if target.type == 'duckdb' else '' }}{% endmacro %}
