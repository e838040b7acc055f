{# Seeded samples for the analyses. A larger share holds every smaller one. #}

{# From 0 to 99: an id is in each share above its lot. The purpose keeps it apart from the draw of the folds. #}
{% macro lot(purpose, id) -%}
    {{ socialcf.draw(socialcf.option('seed') ~ ':' ~ purpose, id) }} % 100
{%- endmacro %}

{# A source's rows for the attributes that were drawn. Users stay their own friends, as with fewer input rows. #}
{% macro thinned(source, pairs, users) -%}
    select pairs.*
    from ({{ pairs }}) as pairs
    where pairs.attribute in (
        select lots.attribute from {{ socialcf.option('attribute_lots') }} as lots
        where lots.lot < {{ socialcf.option('share') }}
    )
    {%- if source == 'friends' %}
    union all
    select users.user_key, users.user_id as attribute from {{ users }} as users
    {%- endif %}
{%- endmacro %}
