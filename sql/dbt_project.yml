name: socialcf
version: 0.1.0
config-version: 2
require-dbt-version: ">=1.11.0"

model-paths: [models]
macro-paths: [macros]

models:
  socialcf:
    +materialized: table
    # An evaluation is a loop over folds and models, which the Python layer drives.
    evaluate:
      +enabled: false
