"""Run one job on DuckDB, PostgreSQL and Spark, each started here, and compare the results and the times.

python benchmarks/engines.py DIR [--engine postgres]... [--model SPEC]... [--folds 10] [--scripts]
"""

import argparse
import os
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import duckdb

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests/engines"))

from servers import postgres_server, spark_cluster
from warehouses import Warehouse

import socialcf_sql as scf
from socialcf_sql.store.catalog import stored_inputs

SPARK_SETTINGS = {"spark.sql.shuffle.partitions": "8", "spark.driver.memory": "2g"}
SPARK_EXECUTOR_MEGABYTES = 3072


class StepTimes(scf.Listener):
    """A statement lasts until the next one begins."""

    def __init__(self):
        self.seconds, self._step, self._since = Counter(), None, time.monotonic()

    def notice(self, text):
        pass

    def statement(self, step, sql):
        now = time.monotonic()
        self.seconds[self._step] += now - self._since
        self._step, self._since = step, now


@contextmanager
def started(engine):
    if engine == "postgres":
        import psycopg

        with postgres_server() as url, psycopg.connect(url, autocommit=True) as connection:
            yield Warehouse(engine, connection, url)
    elif engine == "spark":
        with spark_cluster(SPARK_EXECUTOR_MEGABYTES, SPARK_SETTINGS) as session:
            yield Warehouse(engine, session)
    else:
        with duckdb.connect() as connection:
            yield Warehouse(engine, connection)


@contextmanager
def timed(label):
    started_at = time.monotonic()
    yield
    print(
        f"  {label}: {time.monotonic() - started_at:.1f} s, load average {os.getloadavg()[0]:.1f}", flush=True
    )


def script_rows(warehouse, db, model):
    """Serves every user, since a public data set may have no cold ones."""
    tables = {name: f"socialcf.{name}" for name in stored_inputs(db.engine)}
    script = scf.compile_script(
        warehouse.name, model, **tables, users="socialcf.interactions", into="picks", listener=StepTimes()
    )
    assert warehouse.run_script(script) == []
    return set(warehouse.query("select user_id, rank, item_id, origin from picks"))


def run(warehouse, options):
    times = StepTimes()
    with scf.connect(warehouse.connection, listener=times) as db:
        with timed("load"):
            db.load(options.folder)
        times.seconds.clear()
        with timed("evaluate"):
            folds = db.evaluate(options.model, folds=options.folds).folds
        print("   ", ", ".join(f"{step} {seconds:.1f}" for step, seconds in times.seconds.most_common(8)))
        rows = {}
        for model in options.model if options.scripts else ():
            with timed(f"script of {model}"):
                rows[model] = script_rows(warehouse, db, model)
    return {(row["model"], row["fold"], row["metric"]): row["value"] for row in folds}, rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--engine", action="append", choices=["postgres", "spark"])
    parser.add_argument("--model", action="append")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--scripts", action="store_true", help="also compare the rows of compiled scripts")
    options = parser.parse_args()
    options.model = options.model or ["all:neighbours"]
    results = {}
    for engine in ["duckdb", *(options.engine or ["postgres", "spark"])]:
        print(engine, flush=True)
        with started(engine) as warehouse:
            metrics, rows = results[engine] = run(warehouse, options)
        wanted_metrics, wanted_rows = results["duckdb"]
        assert metrics.keys() == wanted_metrics.keys()
        gap = max(abs(value - wanted_metrics[key]) for key, value in metrics.items())
        print(f"  {len(metrics)} fold metrics, at most {gap:.1e} from DuckDB's")
        for model, found in rows.items():
            print(f"  {model}: {len(found):,} rows, {len(found ^ wanted_rows[model])} differ from DuckDB's")


if __name__ == "__main__":
    main()
