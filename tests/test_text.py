"""Users' text stays text in queries, on screen and in spreadsheets."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import socialcf_sql as scf

TEXTS = [
    *("=1+1", "+x", "-x", "@bob", "'quoted", "a\r=cmd", "a\nb", "x'); drop table t; --", 'q"', "{{ 7 * 7 }}"),
    *(
        "{% raw %}",
        "[bold red]x[/]",
        "<b>&amp;",
        "\x1b[2Jx\x1b]0;t\x07",
        "a\u202eb",
        "100%s",
        "$1 ? :x",
        "Zoë 日本",
    ),
]
SCHEMA = 'my "s"; {{ x }}\''


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """The options that reach a model whose users, items, pages, titles, path and schema are all odd."""
    path = tmp_path_factory.mktemp("text") / "it's; {{ a }} [1].duckdb"
    with scf.connect(path, schema=SCHEMA) as database:
        database.load(
            interactions=pd.DataFrame({"user_id": TEXTS, "item_id": TEXTS}),
            likes=pd.DataFrame({"user_id": [*TEXTS, *["new"] * len(TEXTS)], "page_id": TEXTS * 2}),
            items=pd.DataFrame({"item_id": TEXTS, "title": TEXTS, TEXTS[7]: "further"}),
        )
        database.fit("likes:cos-cos,min_users=1")
    return "--db", path, "--schema", SCHEMA


def test_json_is_verbatim(cli, odd):
    rows = cli("recommend", *odd, "-k", 99, "--format", "json").json
    assert sorted((row["item_id"], row["title"]) for row in rows) == sorted(zip(TEXTS, TEXTS, strict=True))


def test_odd_text_works_as_an_argument(cli, odd):
    rows = cli("recommend", *odd, *(f"--user={text}" for text in TEXTS), "-k", 1, "--format", "json").json
    assert sorted(row["user_id"] for row in rows) == sorted(TEXTS)
    rows = cli("explain", *odd, "--user=new", f"--item={TEXTS[7]}", "--format", "json").json
    assert [row["attribute"] for row in rows] == [TEXTS[7]]


def test_into_is_verbatim(cli, odd):
    assert cli("recommend", *odd, "-k", 99, "--into", '"a""; {{ b }}"').status == 0
    with scf.connect(odd[1], schema=SCHEMA) as database:
        titles = database.engine.rows('select title from "a""; {{ b }}"', "test")
    assert sorted(title for (title,) in titles) == sorted(TEXTS)


def test_csv_holds_no_formula_and_one_rule_undoes_the_guard(cli, odd):
    text = cli("recommend", *odd, "-k", 99, "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert sorted(row["title"].removeprefix("'") for row in rows) == sorted(TEXTS)


def test_the_screen_gets_no_control_character(cli, odd):
    ran = cli("recommend", *odd, "--user", "new", "--user", "\x1b[2J", "-k", 99, "--show-sql")
    error = cli("load", *odd, "--likes", "\x1b[2J.csv").err
    assert (ran.out + ran.err + error).replace("\n", "").isprintable()
    assert "[bold red]x[/]" in ran.out


def test_output_is_utf_8_in_any_locale(odd):
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "socialcf_sql", "recommend", *odd, "-k", "99", "--format", "csv"]
    ended = subprocess.run(command, cwd=Path(__file__).parent.parent, env=ascii_locale, capture_output=True)
    assert "Zoë 日本".encode() in ended.stdout


@pytest.mark.parametrize("command", ["recommend -k 1000000000", "evaluate --folds 1001"])
def test_limits_are_refused(cli, odd, command):
    ran = cli(*command.split(), *odd)
    assert (ran.status, "a whole number from 1 to" in ran.err) == (2, True), ran.err
