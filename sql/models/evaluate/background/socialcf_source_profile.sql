-- One row for a source: the users who have something in it, its distinct attributes, and the pairs of both.

select
    count(distinct known.user_key) as user_count,
    count(distinct known.attribute) as attribute_count,
    count(*) as pair_count
from {{ ref('socialcf_known_attributes') }} as known
