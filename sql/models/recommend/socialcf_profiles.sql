-- One row a user to serve and an attribute of theirs that the model knows.
{{ config(enabled=socialcf.sources() | length > 0) }}

{{ socialcf.profiles(ref('socialcf_target_attributes')) }}
