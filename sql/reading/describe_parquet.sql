-- One row for each column of a Parquet file.
describe select * from read_parquet({{ literal(path) }}, hive_partitioning = false)
