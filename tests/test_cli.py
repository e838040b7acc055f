"""The commands' output, and what they say about a user's mistakes."""

import csv
import io

import duckdb
import pytest

QUICK = ("--start", "2020-04", "--folds", 2, "--min-likes", 0)


@pytest.fixture
def folder(tmp_path, shop):
    (tmp_path / "data").mkdir()
    for name, rows in shop.items():
        rows.to_csv(tmp_path / "data" / f"{name}.csv", index=False)
    return tmp_path / "data"


def test_a_bare_evaluate_says_that_it_is_synthetic(cli):
    ran = cli("evaluate", "--folds", 2)
    assert "Synthetic" in ran.out
    assert "synthetic" in ran.err
    for text in (
        "popular",
        "likes:cos-cos",
        "friends:cos-cos",
        "demographics:cos-cos",
        "all:neighbours",
        "@20",
        "mAP",
    ):
        assert text in ran.out


def test_paper_runs_the_models_of_its_three_tables(cli, folder):
    summary = cli("evaluate", "--data", folder, "--paper", "--format", "json", *QUICK).json["summary"]
    assert len({row["model"] for row in summary}) == 11
    (folder / "friends.csv").unlink()
    ran = cli("evaluate", "--data", folder, "--paper", *QUICK)
    assert all(f"Table {number}" in ran.out for number in (1, 2, 3))
    assert "friends" not in ran.out


def test_files_and_a_database_give_the_same_json_and_csv(cli, folder, db_file):
    arguments = ("--model", "Likes:Cos-Cos", *QUICK, "--format")
    printed = cli("evaluate", "--data", folder, *arguments, "json").json
    assert list(printed["summary"][0]) == ["model", "metric", "mean", "ci95"]
    assert list(printed["folds"][0]) == ["model", "fold", "metric", "value"]
    rows = list(csv.DictReader(io.StringIO(cli("evaluate", "--db", db_file, *arguments, "csv").out)))
    assert {row["model"] for row in rows} == {"Likes:Cos-Cos"}
    assert [float(row["mean"]) for row in rows] == pytest.approx([row["mean"] for row in printed["summary"]])
    with duckdb.connect(db_file) as connection:
        assert connection.execute("select count(*) from socialcf.evaluation_summary").fetchone() == (
            len(rows),
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "likes:cos-cosine"], "Did you mean cos?"),
        (["--model", "best"], "SOURCE:METHOD"),
        (["--model", "likes:binip-ip,tau=-1"], "tau must be"),
        (["--model", "likes:cos-jaccard"], "Unknown MM2"),
        (["--model", "likes:cos-cos,size=3"], "Unknown option"),
        (["--model", "items:cos-cos"], "--split returning"),
        (["--start", "2031-01"], "New users arrive from 2020-01 to 2020-06"),
        (["--start", "June"], "2012-06"),
        (["--min-likes", 500], "Lower --min-likes"),
        (["--split", "users", "--folds", 1, "--min-likes", 0], "at least 2 --folds"),
        (["--folds", 0], "--folds"),
        (["--column", "user_id=nope"], "nope"),
    ],
)
def test_mistakes_in_evaluate(cli, folder, arguments, message):
    ran = cli("evaluate", "--data", folder, *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("missing", "message"),
    [("interactions", "interactions"), ("likes", "needs likes, and the data has none")],
)
def test_a_missing_table(cli, folder, missing, message):
    (folder / f"{missing}.csv").unlink()
    ran = cli("evaluate", "--data", folder, "--model", "likes:cos-cos")
    assert ran.status == 2
    assert message in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["recommend", "-k", 0], "k is 0"),
        (["recommend", "--only", "nowhere"], "no table, view or file 'nowhere'"),
        (["recommend", "--users", "socialcf.items"], "no column user_id"),
        (["recommend", "--user", "a", "--like", "7"], "not both"),
        (["recommend", "--into", "nowhere.recs"], "nowhere"),
        (["recommend", "--demographic", "job=vet"], "no demographic 'job'"),
        (["explain", "--user", "a", "--item", "nothing"], "does not know the item"),
        (["use", "--likes", "nowhere"], "no table or view 'nowhere'"),
    ],
)
def test_mistakes_in_serving(cli, db_file, arguments, message):
    assert "Run `fit`" in cli("recommend", "--db", db_file).err
    assert cli("fit", "--db", db_file, "--model", "popular").status == 0
    ran = cli(*arguments, "--db", db_file)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_migrations_run_once_and_a_newer_database_is_refused(cli, tmp_path):
    path = tmp_path / "new.duckdb"
    ledger = cli("migrate", "--db", path, "--format", "json").json
    assert [row["version"] for row in ledger] == list(range(1, len(ledger) + 1))
    assert cli("migrate", "--db", path, "--format", "json").json == ledger
    with duckdb.connect(path) as connection:
        connection.execute("insert into socialcf.schema_migrations values (999, 'future', '2030-01-01')")
    for command in ("migrate", "recommend"):
        ran = cli(command, "--db", path)
        assert ran.status == 2
        assert "newer release" in ran.err


def test_a_file_named_like_the_schema_is_refused(cli, tmp_path):
    ran = cli("migrate", "--db", tmp_path / "socialcf.duckdb")
    assert ran.status == 2
    assert "--schema" in ran.err
    assert not list(tmp_path.iterdir())
