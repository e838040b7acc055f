-- One row a customer who has yet to order, with their best item. It reads the package's model.

select user_id as customer_id, item_id as sku
from {{ ref('socialcf_recommendations') }}
where rank = 1
