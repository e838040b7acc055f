"""Print a Markdown table of the mAP@100 of every model on folders of data.

A data set is FOLDER:SOURCE, judged on held-out users, or FOLDER:SOURCE:START:FOLDS for monthly folds:

    python benchmarks/accuracy.py lastfm:friends ml-100k:demographics:1997-10:7
"""

import argparse
import sys
from pathlib import Path

import socialcf_sql as scf

METHODS = ["popular", "cos-cos", "cos-cos,order=users", "neighbours", "loco", "ridge", "cmf", "auto"]


def row(data_set: str, methods: list[str]) -> list[str]:
    folder, source, *months = data_set.split(":")
    start, folds = months or (None, 10)
    cells = [f"{Path(folder).name}, {source}"]
    with scf.connect() as db:
        db.load(folder)
        for method in methods:
            model = method if method == "popular" else f"{source}:{method}"
            result = db.evaluate(model, split="monthly" if start else "users", start=start, folds=int(folds))
            [figure] = (line for line in result.summary if line["metric"] == "map@100")
            cells.append(f"{figure['mean']:.4f}")
            print(
                f"{cells[0]}, {method}: {cells[-1]} ± {figure['ci95']:.4f}, {result.seconds:.0f} s",
                file=sys.stderr,
            )
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data_sets", nargs="+")
    parser.add_argument("--method", action="append", help=f"default: {' '.join(METHODS)}")
    arguments = parser.parse_args()
    methods = arguments.method or METHODS
    print("| Data, source |", " | ".join(methods), "|")
    print("|---" * (len(methods) + 1) + "|")
    for data_set in arguments.data_sets:
        print("|", " | ".join(row(data_set, methods)), "|", flush=True)


if __name__ == "__main__":
    main()
