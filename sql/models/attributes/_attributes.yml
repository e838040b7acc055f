version: 2

models:
  - name: socialcf_users
    description: One row a user with an interaction.
    columns:
      - {name: user_key, description: The user's number in this run.}
      - {name: user_id, description: The id as text., data_tests: [unique]}

  - name: socialcf_items
    description: One row an item with an interaction.
    columns:
      - {name: item_key, description: The item's number in this run. It follows the byte order of the ids.}
      - {name: item_id, description: The id as in your interactions.}
      - {name: item_text, description: The id as text., data_tests: [unique]}
