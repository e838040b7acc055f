version: 2

models:
  - name: socialcf_recommendations
    description: One row a recommendation. Each user gets min(k, eligible items) of them.
    data_tests:
      - socialcf.socialcf_unique_together:
          arguments: {columns: [user_id, rank]}
      - socialcf.socialcf_unique_together:
          arguments: {columns: [user_id, item_id]}
    columns:
      - name: user_id
        description: The user, with the id's type in your tables.
        data_tests: [not_null]
      - name: rank
        description: The place in the user's list, from 1. Equal scores go by popularity, then by item id.
      - name: item_id
        description: The item, with the id's type in your interactions.
        data_tests: [not_null]
      - name: score
        description: The model's score, to 10 significant digits. It is 0 where a popular item fills a list of the paper's models.
        data_tests: [not_null]
      - name: origin
        description: "`model` where the user's attributes speak for the item, and `popular` where only its popularity does."
        data_tests:
          - accepted_values:
              arguments: {values: [model, popular]}

  - name: socialcf_targets
    description: One row a user to serve. They are those of socialcf_target_users, or else the cold users.
    columns:
      - {name: target_key, description: The target's number in this run.}
      - {name: user_id, description: The id as in your tables.}
      - {name: user_text, description: The id as text., data_tests: [unique]}
      - {name: user_key, description: "Their key as a training user, or 0 if they have no interaction."}

  - name: socialcf_profiles
    description: One row a user to serve and an attribute of theirs that the model knows.
    columns:
      - {name: target_key, description: See socialcf_targets.}
      - {name: attribute_key, description: See socialcf_vocabulary.}

  - name: socialcf_owned_items
    description: One row a user to serve and an item that they have already.
    columns:
      - {name: target_key, description: See socialcf_targets.}
      - {name: item_key, description: See socialcf_items.}

  - name: socialcf_eligible_items
    description: The rows of socialcf_item_norms that pass socialcf_only and socialcf_exclude.
