-- One row an attribute and an item that share a training user: the paper's S_PI, under the user's own ids.
{{ config(materialized='view', enabled=socialcf.sources() | length > 0) }}

{{ socialcf.named_similarity() }}
