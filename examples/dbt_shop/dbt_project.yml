name: shop
version: 1.0.0
config-version: 2
profile: shop

flags:
  send_anonymous_usage_stats: false

# At the top level, so that the package's macros see them from this project's models too.
vars:
  socialcf_interactions: "{{ ref('shop', 'orders') }}"
  socialcf_likes: "{{ ref('shop', 'page_likes') }}"
  socialcf_demographics: "{{ ref('shop', 'customers') }}"
  socialcf_columns:
    user_id: customer_id
    item_id: sku
    page_id: page
    location: city
  socialcf_min_users: 2  # The default of 5 is too many for so small a shop.
  socialcf_k: 3
