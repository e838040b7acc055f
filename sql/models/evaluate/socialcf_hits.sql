-- One row a relevant item that a model ranks among a target's top 100. Metrics need nothing else.

select {{ socialcf.option('model_key') }} as model_key, relevant.period, lists.target_key, lists.rank
from {{ ref('socialcf_fold_lists') }} as lists
inner join {{ ref('socialcf_candidates') }} as relevant
    on lists.target_key = relevant.user_key and lists.item_key = relevant.item_key
where relevant.period = {{ socialcf.option('period') }}
