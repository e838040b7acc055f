{#
    One input table of a synthetic shop, the same for the same seed. Each user has one of 12 tastes, which
    draws them to some pages, friends and items; the rest of their choices follow popularity.
#}
{%- set tastes, pages, items = 12, users // 2 // 12 * 12, users // 3 // 12 * 12 %}
{%- set most_rows = {'interactions': 12, 'likes': 60, 'friends': 6}.get(table, 1) %}

{%- macro chance(purpose, key) -%}
    (cast('0x' || substr(md5('{{ seed }}:{{ purpose }}:' || {{ key }}), 1, 8) as bigint) / 4294967296.0)
{%- endmacro %}

{#- One of `total` things, numbered so that low numbers are popular and number % tastes is their taste. #}
{%- macro choice(purpose, total, loyalty, skew) -%}
    cast(floor(power({{ chance(purpose, 'turn_id') }}, {{ skew }}) * {{ total // tastes }}) as integer) * {{ tastes }} + case
        when {{ chance(purpose ~ ' loyal', 'turn_id') }} < {{ loyalty }} then taste
        else cast(floor(power({{ chance(purpose ~ ' other', 'turn_id') }}, 2) * {{ tastes }}) as integer)
    end
{%- endmacro %}

with users as (
    select
        number,
        'u' || number as user_id,
        number % {{ tastes }} as taste,
        timestamp '2024-01-01' + to_seconds(cast({{ chance('arrival', 'number') }} * 730 * 86400 as bigint)) as arrived_at
    from range({{ users }}) as numbers (number)
),

turns as (
    select users.*, turns.turn, users.number || '/' || turns.turn as turn_id
    from users
    cross join range({{ most_rows }}) as turns (turn)
    where turns.turn = 0 or {{ chance(table, 'users.number') }} * {{ most_rows }} > turns.turn
)

{% if table == 'interactions' -%}
-- One user in 20 has bought nothing yet.
select
    user_id,
    'book-' || ({{ choice('item', items, 0.6, 2) }}) as item_id,
    arrived_at + to_days(cast(turn * 7 as integer)) as occurred_at
from turns
where number % 20 <> 2
{%- elif table == 'likes' -%}
select user_id, 'p' || ({{ choice('page', pages, 0.25, 1.5) }}) as page_id from turns
{%- elif table == 'friends' -%}
select user_id, 'u' || ({{ choice('friend', users, 0.4, 1) }}) as friend_id from turns
{%- elif table == 'demographics' -%}
select
    user_id,
    case when {{ chance('gender', 'number') }} < 0.25 + taste % 2 * 0.5 then 'female' else 'male' end as gender,
    floor(16 + taste % 4 * 10 + {{ chance('age', 'number') }} * 25) as age,
    'town ' || cast(floor(power({{ chance('town', 'number') }}, 2) * 20) as integer) as location
from users
{%- else -%}
select
    'book-' || number as item_id,
    ['Crime', 'Romance', 'Cooking', 'Space', 'History', 'Travel', 'Poetry', 'Gardens', 'Chess', 'Sailing', 'Music', 'Birds'][
        number % {{ tastes }} + 1
    ] || ', volume ' || (number // {{ tastes }} + 1) as title
from range({{ items }}) as numbers (number)
{%- endif %}
