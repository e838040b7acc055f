"""Builds examples/dbt_shop in a folder of its own, with the package installed from git."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import socialcf_sql as scf

ROOT = Path(__file__).parents[1]
SEEDS = ROOT / "examples/dbt_shop/seeds"
COLUMNS = {"user_id": "customer_id", "item_id": "sku", "page_id": "page", "location": "city"}
# A model's spec, and the variables that say the same.
MODELS = {
    "all:neighbours,min_users=2": {},
    "likes:cos-cos,min_users=2": {
        "socialcf_method": "cos-cos",
        "socialcf_sources": ["likes"],
        "socialcf_batches": 2,
    },
}


def install(folder):
    repository, project = folder / "repository", folder / "project"
    shutil.copytree(ROOT / "sql", repository / "sql")
    for command in ("init -b main", "add .", "-c user.name=test -c user.email= commit -m package"):
        subprocess.run(["git", *command.split()], cwd=repository, check=True, capture_output=True)
    shutil.copytree(
        SEEDS.parent, project, ignore=shutil.ignore_patterns("dbt_packages", "target", "*.duckdb")
    )
    package = {"git": repository.as_uri(), "subdirectory": "sql", "revision": "main", "warn-unpinned": False}
    (project / "packages.yml").write_text(json.dumps({"packages": [package]}))
    assert (ran := dbt(project, "deps")).returncode == 0, ran.stdout
    return project


def dbt(project, *arguments, **environment):
    return subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments, "--no-version-check"],
        cwd=project,
        env=os.environ | {"DO_NOT_TRACK": "1"} | environment,
        capture_output=True,
        text=True,
    )


def check_build(project, spec, target, query, **environment):
    """`query` runs SQL where the project was built."""
    ran = dbt(project, "build", "--target", target, "--vars", json.dumps(MODELS[spec]), **environment)
    assert ran.returncode == 0 and "WARNING" not in ran.stdout, ran.stdout
    with scf.connect() as db:
        files = {"interactions": "orders", "likes": "page_likes", "demographics": "customers"}
        db.load(**{name: SEEDS / f"{file}.csv" for name, file in files.items()}, columns=COLUMNS)
        db.fit(spec)
        expected = {
            "socialcf_recommendations": db.recommend(k=3),
            "in_stock_picks": db.recommend(
                range(1, 11), 2, only=["apron", "atlas", "knife", "stove", "tent"]
            ),
        }
    for table, rows in expected.items():
        assert {row["origin"] for row in rows} >= {"model"}
        wanted = [(int(row["user_id"]), *list(row.values())[1:]) for row in rows]
        assert sorted(query(f"select * from {table}")) == sorted(wanted)
