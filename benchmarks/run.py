"""Time whole processes, ours beside the sparse-matrix baseline, and print a row for each kind of work."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import duckdb

HERE = Path(__file__).resolve().parent
FIRST_CUTOFF, LAST_CUTOFF = "2012-06", "2013-03"
SERVED_USERS, TIMED_USERS = 1500, 50


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.1f} s of CPU, {self.gigabytes:.2f} GB)"


def run(*arguments: object) -> Run:
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as notices:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=notices, cwd=HERE.parent)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        notices.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{notices.read()}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e9, output.read())


def socialcf(*arguments: object) -> Run:
    return run("-m", "socialcf_sql", *arguments)


def generated_shop(scale: float) -> Path:
    """In a process of its own, whose memory would otherwise count as that of every later one."""
    folder = HERE / "data" / f"scale-{scale:g}"
    run(HERE / "paper_shop.py", folder, scale)
    return folder


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.data = options.data or generated_shop(options.scale)
        start = options.start or (None if options.data else FIRST_CUTOFF)
        self.split = ["--start", start] if start else []

    def evaluate(self, model: str | None) -> Iterator[str]:
        chosen = ["--model", model] if model else []
        ours = socialcf(
            *("evaluate", "--data", self.data, "--memory-limit", "2GB", "--format", "json"),
            *(chosen or ["--paper"]),
            *(self.split or ["--split", "users"]),
        )
        yield f"ours      {ours}"
        theirs = run(self.options.peer, self.data, *self.split, *chosen)
        yield f"baseline  {theirs}"
        summary = json.loads(ours.output)["summary"]
        means = {row["model"]: row["mean"] for row in summary if row["metric"] == "map@100"}
        gap = max(
            abs(means[name] - statistics.mean(metrics["map@100"]))
            for name, metrics in json.loads(theirs.output).items()
        )
        yield f"{theirs.seconds / ours.seconds:.2f} times the baseline's speed; mAP@100 within {gap:.1g}"

    @cached_property
    def database(self) -> Path:
        path = self.scratch / "shop.duckdb"
        print(f"  load      {socialcf('load', '--db', path, self.data)}", flush=True)
        with duckdb.connect(path) as connection:
            connection.execute(
                "create table signups as select distinct user_id from socialcf.interactions "
                f"order by md5(cast(user_id as text)) limit {SERVED_USERS}"
            )
        return path

    def serve(self, *model: str) -> Iterator[str]:
        database = ("--db", self.database)
        fit = socialcf("fit", *database, *model)
        yield f"fit       {fit}"
        lists = socialcf("recommend", *database, "--users", "signups", "-k", 100, "--format", "csv")
        yield f"recommend {lists}"
        yield f"{fit.seconds + lists.seconds:.1f} s to fit and to rank 100 items for {SERVED_USERS:,} users"
        with duckdb.connect(self.database, read_only=True) as connection:
            users = connection.execute(f"select user_id from signups limit {TIMED_USERS}").fetchall()
            times = []
            for user in users:
                started = time.perf_counter()
                connection.execute("from socialcf.recommend(?)", user).fetchall()
                times.append(time.perf_counter() - started)
        yield f"{statistics.median(times) * 1000:.0f} ms for one user through the SQL macro (median)"
        alone = statistics.median(
            socialcf("recommend", *database, "--user", user).seconds for (user,) in users[:5]
        )
        yield f"{alone:.2f} s for one user as a whole process (median)"

    def help(self) -> Iterator[str]:
        yield f"{statistics.median(socialcf('--help').seconds for _ in range(5)):.2f} s (median)"

    def growth(self, model: str) -> Iterator[str]:
        seconds = []
        for scale in (self.options.scale, 10 * self.options.scale):
            fold = socialcf(
                *("evaluate", "--data", generated_shop(scale), "--model", model),
                *("--start", LAST_CUTOFF, "--folds", 1, "--memory-limit", "4GB"),
            )
            seconds.append(fold.seconds)
            yield f"scale {scale:<3g} {fold}"
        yield f"{seconds[1] / seconds[0]:.1f} times as long for one fold of ten times the data"


ROWS: dict[str, Callable[[Bench], Iterator[str]]] = {
    "paper": partial(Bench.evaluate, model=None),
    "cos-cos": partial(Bench.evaluate, model="likes:cos-cos"),
    "neighbours": partial(Bench.evaluate, model="likes:neighbours"),
    "serve-default": Bench.serve,
    "serve-cos-cos": lambda bench: bench.serve("--model", "likes:cos-cos"),
    "help": Bench.help,
    "growth-default": partial(Bench.growth, model="all:neighbours"),
    "growth-cos-cos": partial(Bench.growth, model="likes:cos-cos"),
}


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows", nargs="*", help=f"any of {', '.join(ROWS)}, or all; by default all but growth"
    )
    parser.add_argument("--scale", type=float, default=1, help="of the generated shop; 1 is the paper's size")
    parser.add_argument(
        "--data", type=absolute, help="a folder of Parquet files in place of the generated shop"
    )
    parser.add_argument("--start", help="the first monthly cutoff of --data; without it, users are held out")
    parser.add_argument(
        "--peer", type=absolute, default=HERE / "baseline.py", help="a script like baseline.py"
    )
    options = parser.parse_args()
    if unknown := set(options.rows) - {*ROWS, "all"}:
        parser.error(f"there is no row {', '.join(sorted(unknown))}")
    usual = [row for row in ROWS if not row.startswith("growth")]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for row in ROWS if "all" in options.rows else options.rows or usual:
            print(row, flush=True)
            for line in ROWS[row](bench):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
