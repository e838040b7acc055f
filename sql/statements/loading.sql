{#
    Adding staged rows to a loaded table. A pair is kept once, at its earliest time. An undated row
    stays beside a dated one, since it might have been the earlier.
#}

{% macro distinct_pairs(staged, ids, time, has_time) -%}
    select
        {%- for id in ids %}
        {{ socialcf.to_text('staged.' ~ id) }} as {{ id }}{{ ',' if time or not loop.last else '' }}
        {%- endfor %}
        {%- if time %}
        cast({{ 'min(staged.' ~ time ~ ')' if has_time else 'null' }} as {{ socialcf.time_type() }}) as {{ time }}
        {%- endif %}
    from {{ staged }} as staged
    group by staged.{{ ids | join(', staged.') }}{{ ', staged.' ~ time ~ ' is null' if has_time else '' }}
{%- endmacro %}

{% macro same_pair(ids, time) -%}
    {%- for id in ids %}{{ '' if loop.first else ' and ' }}stored.{{ id }} = added.{{ id }}{% endfor %}
    {{- ' and (stored.' ~ time ~ ' is null) = (added.' ~ time ~ ' is null)' if time else '' }}
{%- endmacro %}

{% macro delete_later_pairs(loaded, added, ids, time) -%}
    delete from {{ loaded }} as stored
    where exists (
        select 1 from ({{ added }}) as added
        where {{ socialcf.same_pair(ids, none) }} and added.{{ time }} < stored.{{ time }}
    )
{%- endmacro %}

{# In the order of one id, so that a user's rows lie together. #}
{% macro new_pairs(loaded, added, ids, time, order) -%}
    select added.*
    from ({{ added }}) as added
    where not exists (select 1 from {{ loaded }} as stored where {{ socialcf.same_pair(ids, time) }})
    order by added.{{ order }}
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

{% macro delete_described(loaded, updated, id) -%}
    delete from {{ loaded }} where {{ id }} in (select {{ id }} from {{ updated }})
{%- endmacro %}
