"""Time `load` against DuckDB's own read_csv plus the removal of repeats, and against a tenth of the rows.

    python benchmarks/load_speed.py [--rows 15000000] [--ids integer|text] [--times]

Both sides are whole processes that write a new database file.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

# 500 likes a user, in no order, on pages of very unequal popularity; about 1% are repeats.
LIKES = """
    copy (
        select
            {user} || (100000000000000 + hash(n, 'user') % ({rows} // 500) * 33331) as user_id,
            {page} || (200000000000000 + ((hash(n, 'page') / 2 ** 64) ** 3 * {rows} / 3)::bigint * 7919)
                as page_id
            {time}
        from range({rows}) as rows (n)
    ) to 'likes.csv'
"""
TIME = ", timestamp '2012-01-01' + to_seconds(hash(n) % 50000000) as liked_at"
BASELINE = """
import duckdb
with duckdb.connect('plain.duckdb') as connection:
    connection.execute("create table raw as from read_csv('likes.csv')")
    connection.execute("create table likes as select user_id, page_id {time} from raw group by all")
"""


def timed(folder: str, *arguments: str) -> tuple[float, float]:
    """Wall and CPU seconds."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started, used = time.monotonic(), cpu()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - started, cpu() - used


def measure(rows: int, ids: str, has_times: bool) -> dict[str, tuple[float, float]]:
    user, page = ("'u'", "'p'") if ids == "text" else ("''", "''")
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        likes = LIKES.format(rows=rows, user=user, page=page, time=TIME * has_times)
        connection.execute(likes.replace("likes.csv", str(Path(folder, "likes.csv"))))
        return {
            "DuckDB": timed(folder, "-c", BASELINE.format(time=", min(liked_at)" * has_times)),
            "load": timed(
                folder, "-m", "socialcf_sql", "load", "--db", "ours.duckdb", "--likes", "likes.csv"
            ),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=15_000_000)
    parser.add_argument("--ids", choices=["integer", "text"], default="integer")
    parser.add_argument("--times", action="store_true")
    given = parser.parse_args()
    small, large = (measure(rows, given.ids, given.times) for rows in (given.rows // 10, given.rows))
    for clock, label in enumerate(("wall", "CPU")):
        ours, plain, tenth = large["load"][clock], large["DuckDB"][clock], small["load"][clock]
        print(
            f"{label}: load {ours:.1f} s, DuckDB {plain:.1f} s, ratio {ours / plain:.2f}; "
            f"a tenth of the rows {tenth:.1f} s, ratio {ours / tenth:.1f}"
        )


if __name__ == "__main__":
    main()
