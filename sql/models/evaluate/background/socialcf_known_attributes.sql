-- One row a user with an interaction and an attribute of one source, unfiltered. Nobody is their own friend here.
{%- set source, users = socialcf.option('source'), ref('socialcf_users') %}

select distinct pairs.user_key, pairs.attribute
from ({{ socialcf.source_attributes(source, users) }}) as pairs
{%- if source == 'friends' %}
inner join {{ users }} as users on pairs.user_key = users.user_key
where pairs.attribute <> users.user_id
{%- endif %}
