"""The one reading path: files, pandas and Arrow become checked, typed relations in DuckDB."""

from socialcf_sql.reading.folders import find_files
from socialcf_sql.reading.headers import match_columns
from socialcf_sql.reading.options import ReadOptions, Source
from socialcf_sql.reading.staging import Staged, read_ids, stage, unstage

__all__ = ["ReadOptions", "Source", "Staged", "find_files", "match_columns", "read_ids", "stage", "unstage"]
