-- One row a user to serve and an attribute of theirs, whether or not the model knows it. Rows may repeat.
{{ config(enabled=socialcf.sources() | length > 0) }}

{{ socialcf.target_attributes(ref('socialcf_targets')) }}
