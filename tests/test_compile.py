"""The command `compile`, and the layout of its scripts. tests/engines runs them."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socialcf_sql.dialects import DIALECTS
from socialcf_sql.indenting import indented

COMMAND = ["compile", "--dialect", "duckdb", "--interactions", "orders", "--into", "picks"]


def test_the_printed_script_runs(cli, connection):
    connection.execute(
        "create table orders as from (values (1, 'a'), (2, 'b'), (3, 'b')) as rows (who, item_id)"
    )
    connection.execute("create table people as from (values (1, 30), (2, 70), (4, 35)) as rows (who, years)")
    ran = cli(
        *COMMAND,
        "--demographics",
        "people",
        "--column",
        "user_id=who",
        "--column",
        "age=years",
        "-k",
        1,
        "--model",
        "demographics:cos-cos",
    )
    connection.execute(ran.out)
    assert connection.sql("from picks").fetchall() == [(4, 1, "a", 1.0, "model")]
    assert ran.err == ""


def test_columns_that_go_unread_are_noticed(cli):
    assert "--column age=COLUMN" in cli(*COMMAND, "--demographics", "people").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "popular"], "no cold users"),
        (["--likes", "likes", "--model", "friends:cos-cos"], "needs friends"),
        (["--likes", "likes", "--batches", 0], "--batches"),
        (["--likes", "likes", "--column", "customer=id"], "unknown field"),
        (["--likes", "likes", "--only", "picks"], "never replaced"),
    ],
)
def test_mistakes_print_no_script(cli, arguments, message):
    ran = cli(*COMMAND, *arguments)
    assert (ran.status, ran.out) == (2, "") and message in ran.err


def test_nested_selects_are_indented():
    sql = "  select a,\n b from (select a,\n    \n  b\n from t\n   where x\nand y) as u"
    assert indented(sql).splitlines() == [
        "select a,",
        "    b from (",
        "        select a,",
        "            b",
        "        from t",
        "        where x",
        "            and y",
        "    ) as u",
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"'\"`\\()\n\r ;", "--", "case", "end", "  "]), min_size=1).map("".join))
def test_indenting_leaves_text_and_names_alone(text):
    for dialect in DIALECTS.values():
        value, name = dialect.literal(text), dialect.quote(text)
        sql = indented(f"select (\n{value}) as {name} -- it's (\nfrom (select 1)")
        assert value in sql and name in sql
        if dialect.name == "duckdb":
            assert duckdb.sql(sql).fetchall() == [(text,)]
