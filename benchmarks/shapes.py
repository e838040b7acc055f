"""Time each command on the generated shop, and on copies of it with one extreme row added to a table.

python benchmarks/shapes.py [--scale 0.2] [--model SPEC]...
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import duckdb
from run import LAST_CUTOFF, generated_shop, socialcf

# The table that each shape extends, and the rows that it adds.
SHAPES = {
    "as generated": ("likes", "from likes where false"),
    "a page that everyone likes": ("likes", "select distinct user_id, 1 as page_id from interactions"),
    "a friend of everyone": ("friends", "select distinct user_id, 1 as friend_id from interactions"),
    "two users with 100,000 likes": (
        "likes",
        """select user_id, page_id
        from (select page_id from likes group by 1 order by count(*) desc, 1 limit 100000),
            (select unnest([min_by(user_id, since), max_by(user_id, since)]) as user_id from arrivals)""",
    ),
    "an item that everyone bought": (
        "interactions",
        "select user_id, 1 as item_id, since as occurred_at from arrivals",
    ),
}


def write_shape(shop: Path, folder: Path, table: str, rows: str) -> tuple[int, int]:
    """Returns the newest user and the most popular item."""
    shutil.copytree(shop, folder)
    with duckdb.connect() as connection:
        for path in shop.glob("*.parquet"):
            connection.execute(f"create view {path.stem} as from '{path}'")
        connection.execute(
            "create view arrivals as select user_id, min(occurred_at) as since from interactions group by 1"
        )
        connection.execute(f"copy (from {table} union all by name ({rows})) to '{folder / table}.parquet'")
        connection.execute(
            f"copy (select user_id from arrivals order by since desc limit 500) to '{folder}.csv'"
        )
        return connection.execute(
            "select max_by(user_id, since), (select mode(item_id) from interactions) from arrivals"
        ).fetchall()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=0.2)
    parser.add_argument("--model", action="append")
    options = parser.parse_args()
    print(
        "| Shape | Model | load | fit | recommend, 500 users | explain | evaluate, 1 fold |\n"
        + "|---" * 7
        + "|"
    )
    for shape, (table, rows) in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder, database = Path(scratch, "shop"), ("--db", Path(scratch, "shop.duckdb"))
            user, item = write_shape(generated_shop(options.scale), folder, table, rows)
            load = socialcf("load", *database, folder)
            for model in options.model or ["all:neighbours", "likes:cos-cos"]:
                runs = [
                    load,
                    socialcf("fit", *database, "--model", model),
                    socialcf("recommend", *database, "--users", f"{folder}.csv", "--format", "csv"),
                    socialcf("explain", *database, "--user", user, "--item", item),
                    socialcf("evaluate", *database, "--model", model, "--start", LAST_CUTOFF, "--folds", 1),
                ]
                seconds = " | ".join(f"{run.seconds:.1f}" for run in runs)
                print(f"| {shape} | `{model}` | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
