name: socialcf
version: 0.1.0
config-version: 2
require-dbt-version: ">=1.11.0"

model-paths: [models]
macro-paths: [macros]
test-paths: [tests]

models:
  socialcf:
    +materialized: table
    +pre-hook: "{{ socialcf.before_model() }}"
    +post-hook: "{{ socialcf.after_model() }}"
