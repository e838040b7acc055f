"""The package as users install it, away from the checkout."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_a_wheel_from_the_sdist_runs_in_another_folder(tmp_path):
    [sdist] = SdistBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    [wheel] = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)

    def run(*arguments):
        return subprocess.run([sys.executable, *arguments], cwd=site, check=True, capture_output=True).stdout

    assert str(site) in run("-c", "from socialcf_sql.templates import SQL; print(SQL)").decode()
    for command in (["load", "--demo"], ["fit"]):
        run("-m", "socialcf_sql", *command, "--db", "shop.duckdb")
    assert (
        len(json.loads(run("-m", "socialcf_sql", "recommend", "--db", "shop.duckdb", "--format", "json")))
        == 1000
    )
