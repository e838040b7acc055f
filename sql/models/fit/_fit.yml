version: 2

models:
  - name: socialcf_item_norms
    description: One row an item that a training user has.
    columns:
      - {name: item_key, description: See socialcf_items., data_tests: [unique]}
      - {name: user_count, description: "Its training users, n_i: the squared norm of its column."}
      - {name: user_share, description: n_i / N.}
      - {name: popularity_rank, description: "Its place by n_i, then by item id, from 1.", data_tests: [unique]}

  - name: socialcf_training_size
    description: One row with the size of the training data.
    columns:
      - {name: user_count, description: "N, the users with an interaction."}
      - {name: item_count, description: The items with an interaction.}
      - {name: interaction_count, description: The distinct pairs of a user and an item.}

  - name: socialcf_training_items
    description: One row a training user and an item that they have. This is the paper's Q_UI.
    columns:
      - {name: user_key, description: See socialcf_users.}
      - {name: item_key, description: See socialcf_items.}

  - name: socialcf_training_attributes
    description: One row a training user and a kept attribute that they have. This is the paper's Q_UP.
    columns:
      - {name: attribute_key, description: See socialcf_vocabulary.}
      - {name: user_key, description: See socialcf_users.}

  - name: socialcf_vocabulary
    description: One row an attribute that the model keeps.
    columns:
      - {name: attribute_key, description: The attribute's number in this run.}
      - {name: source, description: "likes, friends, demographics or items."}
      - {name: attribute, description: "The id of the page, friend or item, or FIELD=VALUE."}
      - {name: user_count, description: "Its training users, n_p: the squared norm of its column."}
      - {name: rarity, description: ln(N / n_p).}

  - name: socialcf_attribute_item_similarity
    description: The paper's S_PI. It is a view, so filter it by attribute or by item.
    columns:
      - {name: source, description: "likes, friends, demographics or items."}
      - {name: attribute, description: "The id of the page, friend or item, or FIELD=VALUE."}
      - {name: item_id, description: An item that shares a training user with the attribute.}
      - {name: similarity, description: "The model's MM1, or the cosine if it has none."}
