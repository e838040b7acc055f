-- One row a pick for any customer, among the items in stock. It calls the package's macro.
{%- set customers = '(select customer_id as user_id from ' ~ ref('customers') ~ ')' %}
{%- set in_stock = '(select sku as item_id from ' ~ ref('stock') ~ ' where units > 0)' %}

{{ socialcf.recommend(customers, k=2, only=in_stock) }}
