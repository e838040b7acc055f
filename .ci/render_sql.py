"""Write the SQL that a tour of the product runs into a folder, a file for each step, for sqlfluff.

Most of the SQL lives in macros, which a linter of the template files would never see.
"""

import re
import shutil
import sys
from pathlib import Path

import socialcf_sql as scf

MODELS = [
    "popular",
    "likes:cos-cos",
    "likes:logip-ip",
    "friends:pearson-cos,order=users",
    "all:neighbours",
    "likes:loco",
]
# DuckDB's syntax that sqlfluff's grammar lacks.
BEYOND_SQLFLUFF = r" using compression \w+|^(attach|detach) .*"


class Recorder(scf.Listener):
    """Keeps the longest statement of each step: the one with the most branches switched on."""

    def __init__(self) -> None:
        self.statements: dict[str, str] = {}

    def notice(self, text: str) -> None:
        pass

    def statement(self, step: str, sql: str) -> None:
        self.statements[step] = max(sql, self.statements.get(step, ""), key=len)


def tour(db: scf.Database, recorder: Recorder) -> None:
    db.load_demo()
    db.evaluate(MODELS, folds=2, report=True)
    for model in MODELS:
        db.fit(model)
        db.recommend(only=["book-1", "book-2"], exclude=["book-2"])
        db.explain("u2", "book-1")
        # These two are built from the family's own macros.
        for step in ("recommendations", "explanation"):
            recorder.statements[f"{step}_{MODELS.index(model)}"] = recorder.statements.pop(step)


def main(folder: Path) -> None:
    recorder = Recorder()
    with scf.connect(listener=recorder) as db:
        tour(db, recorder)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for step, sql in recorder.statements.items():
        if parsable := re.sub(BEYOND_SQLFLUFF, "", sql.strip()):
            (folder / f"{step}.sql").write_text(parsable + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
