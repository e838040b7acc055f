-- One row a user to serve and an item that they already have.

{{ socialcf.owned_items(ref('socialcf_targets')) }}
