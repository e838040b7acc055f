"""The user's own tables, read where they are."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from shops import lists_of, tables

import socialcf_sql as scf


@pytest.fixture
def in_place(connection):
    """A shop's own tables, with integer ids and names that need quoting."""
    connection.execute("""
        create schema shop;
        create table shop."Order Lines" as
        select range % 20 as "Customer No", cast(range % 7 as integer) as sku,
            timestamptz '2020-01-31 23:30:00-02' + to_days(cast(range % 20 * 3 as integer)) as "at"
        from range(50);
        create table likes as select range % 25 as fb_id, range % 3 as page_id from range(60);
        create view shop.orders as from shop."Order Lines";
    """)
    db = scf.connect(connection)
    columns = {"user_id": "Customer No", "item_id": "sku", "occurred_at": "at", "likes.user_id": "fb_id"}
    db.use(interactions="shop.orders", likes="likes", columns=columns)
    db.fit("likes:neighbours")
    return db


@pytest.mark.parametrize(
    "name",
    [
        "likes",
        "MAIN.LIKES",
        "memory.main.likes",
        "shop.Order Lines",
        "socialcf.likes",
        "socialcf.model",
        "new",
    ],
)
def test_into_never_replaces_an_input(in_place, connection, name):
    connection.execute("create table new as select 21 as user_id")
    with pytest.raises(scf.UserError, match="never replaced"):
        in_place.recommend("new", into=name, replace=True)


def test_in_place_keeps_id_types_and_sees_new_rows(in_place, connection):
    connection.execute("insert into likes values (99, 1)")
    for result in (in_place.recommend(), in_place.recommend(["99"])):
        assert [str(kind) for kind in result.to_arrow().schema.types[:3]] == ["int64", "int32", "int32"]
    assert list(lists_of(in_place.recommend())) == [20, 21, 22, 23, 24, 99]
    assert (
        connection.sql("from socialcf.recommend(99)").to_arrow_table() == in_place.recommend([99]).to_arrow()
    )
    assert len(in_place.recommend(["not a number"], 2)) == 2
    assert [table for table in tables(connection) if table[0] != "socialcf"] == [
        ("main", "likes"),
        ("shop", "Order Lines"),
    ]


@pytest.mark.parametrize(
    "time",
    [
        "timestamptz '2020-01-31 23:30:00-02'",
        "'2020-01-31T23:30:00-02:00'",
        "'2020-02-01 01:30'",
        "1580520600",
        "1580520600000",
    ],
)
def test_times_in_place_are_utc(connection, time):
    connection.execute(
        f"set TimeZone = 'Asia/Tokyo'; create table t as select 1 user_id, 1 item_id, {time} occurred_at"
    )
    scf.connect(connection).use(interactions="t")
    assert connection.execute("select occurred_at::text from socialcf.interactions").fetchall() == [
        ("2020-02-01 01:30:00",)
    ]


def test_an_input_read_in_place_refuses_load(in_place):
    with pytest.raises(scf.UserError, match="read in place"):
        in_place.load(likes=pd.DataFrame({"user_id": [1], "page_id": [1]}))


def test_forget_leaves_the_users_tables_but_never_learns_from_them(in_place, connection):
    assert "your own tables" in in_place.forget(3).notices[0]
    in_place.forget(4)
    assert connection.execute("select users from socialcf.model").fetchall() == [(18,)]
    assert next(iter(in_place.fit()))["users"] == 18
    assert connection.execute("select count(*) from likes").fetchall() == [(60,)]


def test_a_forgotten_user_is_served_as_an_unknown_one(in_place, connection):
    connection.execute("""insert into shop."Order Lines" values (3, 77, null)""")
    in_place.forget([3, 21])
    assert list(lists_of(in_place.recommend())) == [20, 22, 23, 24]
    for user in (3, 21):
        assert {row["origin"] for row in in_place.recommend(user)} == {"popular"}
        assert connection.sql(f"select distinct origin from socialcf.recommend({user})").fetchall() == [
            ("popular",)
        ]
        assert "likes" not in {row["source"] for row in in_place.explain(user, 1)}
    with pytest.raises(scf.UserError, match="does not know the item"):
        in_place.explain(22, 77)


def test_into_spares_a_table_that_a_view_reads_no_row_of_today(connection):
    connection.execute("""
        create table orders as select range % 9 as user_id, range % 4 as item_id, 2024 as year from range(20);
        create table archive as select * replace (2019 as year) from orders;
        create view recent as from (from orders union all from archive) where year > 2023;
        create table stock as select 1 as item_id;
        create view in_stock as from stock;
    """)
    db = scf.connect(connection)
    db.use(interactions="recent")
    db.fit("popular")
    for table in ("archive", "stock"):
        with pytest.raises(scf.UserError, match="never replaced"):
            db.recommend(["new"], only="in_stock", into=table, replace=True)


def test_uuids_match_in_either_letter_case(connection):
    connection.execute("""
        create table orders as
        select md5((range % 9)::text)::uuid as user_id, md5((range % 4)::text)::uuid as item_id from range(20)
    """)
    db = scf.connect(connection)
    db.use(interactions="orders")
    db.fit("items:neighbours,min_users=1")
    user, item = connection.execute("select min(user_id)::text, max(item_id)::text from orders").fetchone()
    lists = list(db.recommend([user], exclude=[item], keep_owned=True))
    assert [row["origin"] for row in lists] == ["model"] * 3
    assert list(db.recommend([user.upper()], exclude=[item.upper()], keep_owned=True)) == lists
    assert list(db.explain(user.upper(), item.upper())) == list(db.explain(user, item)) != []
    lower, upper = (
        connection.execute("from socialcf.recommend(?)", [id]).fetchall() for id in (user, user.upper())
    )
    assert lower == upper != []
    db.forget(user.upper())
    assert connection.execute("select users from socialcf.model").fetchall() == [(8,)]


def test_007_does_not_pass_for_the_user_7(in_place, connection):
    assert connection.sql("select distinct user_id from socialcf.recommend('007')").fetchall() == [(None,)]


@pytest.mark.parametrize(
    "call",
    [
        "recommend(21.0)",
        "recommend(21, exclude_items := 'floats')",
        "recommend(21, only_items := [1.0])",
        "recommend_users('floats')",
        "recommend_for(likes := [1.0])",
        "explanation(21, 1.0)",
    ],
)
def test_the_macros_refuse_fractional_ids(in_place, connection, call):
    connection.execute("create table floats as select 21::double as user_id, 1::double as item_id")
    with pytest.raises(duckdb.Error, match="Cast them to bigint"):
        connection.execute(f"from socialcf.{call}").fetchall()


def test_a_table_of_fractional_ids_is_refused(in_place, connection):
    connection.execute("create table floats as select 21::double as user_id, 1::double as item_id")
    for request in ({"users": "floats"}, {"exclude": "floats"}):
        with pytest.raises(scf.UserError, match="casts it to bigint"):
            in_place.recommend(**request)


def test_one_id_needs_no_list(in_place):
    assert list(in_place.recommend(21)) == list(in_place.recommend([21]))
    assert list(in_place.recommend(likes=np.int64(1))) == list(in_place.recommend(likes=[1]))
    with pytest.raises(scf.UserError, match="is not an id"):
        in_place.recommend(pd.Series([1, None], dtype="Int64"))
    assert {row["user_id"] for row in in_place.recommend(["<NA>"])} == {"<NA>"}


@pytest.mark.parametrize(
    "time", ["'07-01-24'", "'04/02/2024'", "'1580520600'", "20240107", "1580520600000000"]
)
def test_a_time_that_would_be_misread_is_refused(connection, time):
    connection.execute(f"create table t as select 1 user_id, 1 item_id, {time} occurred_at")
    with pytest.raises(scf.UserError, match=f"occurred_at of t holds '{time.strip(chr(39))}'"):
        scf.connect(connection).use(interactions="t")


def test_a_dropped_table_is_named_and_can_be_given_up(in_place, connection):
    connection.execute("drop table likes")
    for command in (in_place.fit, in_place.check, in_place.recommend):
        with pytest.raises(scf.UserError, match="--stop likes"):
            command()
    in_place.use(stop="likes")
    assert {row["origin"] for row in in_place.recommend(21)} == {"popular"}
    in_place.load(likes=pd.DataFrame({"user_id": [21], "page_id": [1]}))
    assert "model" in {row["origin"] for row in in_place.recommend(21)}
    with pytest.raises(scf.UserError, match="no input of that name is read in place"):
        in_place.use(stop="likes")


def test_an_open_transaction_does_not_cost_an_evaluation(in_place, connection):
    connection.begin()
    evaluation = in_place.evaluate("popular", split="users", folds=2, min_likes=0)
    connection.rollback()
    assert (evaluation.run_id, in_place.store(evaluation).run_id) == (None, 1)
