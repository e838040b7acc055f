"""Fitting, writing results and forgetting."""

import math

import duckdb
import pandas as pd
import pytest
from reference import Reference
from shops import everyone, lists_of, tables

import socialcf_sql as scf


def test_with_no_user_the_cold_users_are_served(db, shop):
    db.fit()
    assert set(lists_of(db.recommend())) == set(everyone(shop)) - set(shop["interactions"].user_id)


def test_demographics_alone_give_a_personal_list(db):
    db.fit()
    women, men = (list(db.recommend(gender=gender, k=25)) for gender in ("female", "male"))
    assert [row["item_id"] for row in women] != [row["item_id"] for row in men]


def test_a_further_demographic_is_an_attribute_everywhere(connection):
    db = scf.connect(connection)
    db.load(
        interactions=pd.DataFrame({"user_id": list("abc"), "item_id": list("xxy")}),
        demographics=pd.DataFrame({"user_id": list("abct"), "Job": ["cook", "cook", "vet", "Vet"]}),
        columns={"demographics.group": "Job"},
    )
    db.fit("demographics:cos-cos")
    assert next(iter(db.recommend()))["item_id"] == "y"
    assert next(iter(db.recommend(demographics={"group": "vet"})))["item_id"] == "y"
    assert connection.execute(
        """select item_id from socialcf.recommend_for("group" := 'vet')"""
    ).fetchone() == ("y",)


def test_fit_records_the_model_and_leaves_no_other_tables(db, connection, shop):
    db.fit("likes:cos-cos")
    once = tables(connection)
    db.fit()
    db.fit("likes:cos-cos")
    assert len(tables(connection)) == len(once)
    reference = Reference(shop, "likes:cos-cos")
    assert connection.execute(
        "select spec, users, items, interactions, attributes from socialcf.model"
    ).fetchall() == [
        (
            "likes:cos-cos",
            len(reference.users),
            len(reference.items),
            reference.bought.sum(),
            len(reference.attributes),
        )
    ]


def test_a_failed_fit_keeps_the_model(db, connection):
    class Failing(scf.Listener):
        def statement(self, step, sql):
            if "create or replace macro" in sql and "explanation" in sql:
                raise KeyboardInterrupt

    db.fit("likes:cos-cos")
    before = tables(connection), list(db.recommend())
    with pytest.raises(KeyboardInterrupt):
        scf.connect(connection, listener=Failing()).fit("popular")
    assert (tables(connection), list(db.recommend())) == before


def test_explaining_an_inner_product(db, shop):
    db.fit("likes:cos-logip")
    row = next(iter(db.recommend(["007"])))
    assert math.log(sum(part["contribution"] for part in db.explain("007", row["item_id"]))) == pytest.approx(
        row["score"]
    )
    db.fit("likes:logip-cos,order=users")
    reference = Reference(shop, "likes:ip-ip")
    inner_product = reference.scores("007")[0][reference.items.index("7")]
    assert sum(part["contribution"] for part in db.explain("007", "7")) == inner_product


def test_filters_can_be_files_and_frames(db, tmp_path):
    db.fit()
    (tmp_path / "stock.csv").write_text("item_id\n007\n10\n9\n")
    rows = db.recommend(["u45"], only=str(tmp_path / "stock.csv"), exclude=pd.DataFrame({"item_id": [9]}))
    assert {row["item_id"] for row in rows} == {"007", "10"}


def test_into_replaces_only_its_own_table(db, connection):
    db.fit()
    db.recommend(k=2, into="Welcome Recs")
    db.recommend(k=3, into="Welcome Recs")
    assert connection.sql('from "Welcome Recs"').to_arrow_table() == db.recommend(k=3).to_arrow()
    connection.execute('create or replace table "Welcome Recs" as select 1 as mine')
    with pytest.raises(scf.UserError, match="--replace"):
        db.recommend(into="welcome recs")
    assert connection.execute('from "Welcome Recs"').fetchall() == [(1,)]
    db.recommend(into="Welcome Recs", replace=True)
    assert connection.execute('select max(rank) from "Welcome Recs"').fetchall() == [(10,)]


def test_forget_leaves_the_id_in_no_table(db, connection):
    db.fit()
    db.forget("u20")
    for schema, table in tables(connection):
        assert all("u20" not in row for row in connection.execute(f"from {schema}.{table}").fetchall()), table


def test_forgetting_the_last_user_drops_the_model(connection):
    db = scf.connect(connection)
    db.load(interactions=pd.DataFrame({"user_id": ["a"], "item_id": ["x"]}))
    db.fit("popular")
    db.forget("a")
    with pytest.raises(scf.UserError, match="Run `fit`"):
        db.recommend(["b"])
    with pytest.raises(duckdb.CatalogException):
        connection.execute("from socialcf.recommend('b')")


def test_a_borrowed_connection_is_left_as_it_was(connection, shop):
    connection.execute(
        "set default_collation = 'nocase'; set default_order = 'desc'; set TimeZone = 'Asia/Tokyo'"
    )
    settings = connection.execute("select name, value from duckdb_settings()").fetchall()
    with scf.connect(connection) as db:
        db.load(**shop)
        db.fit("all:cos-cos")
        expected = Reference(shop, "all:cos-cos").ranked("A")
        assert [row["item_id"] for row in db.recommend(["A"])] == [row[0] for row in expected]
        assert connection.execute("select item_id from socialcf.recommend('A')").fetchall() == [
            row[:1] for row in expected
        ]
        connection.execute("begin; create table mine as select 1")
        with pytest.raises(scf.UserError, match="open transaction"):
            db.fit()
        assert len(db.recommend(["A"])) == 10
        connection.execute("commit; from mine")
        db.recommend(["A"])
    assert connection.execute("select name, value from duckdb_settings()").fetchall() == settings


def test_two_schemas_hold_two_models(connection, shop):
    for schema, spec in (("first", "popular"), ('se"cond; one', "likes:cos-cos")):
        db = scf.connect(connection, schema=schema)
        db.load(**shop)
        db.fit(spec)
    origins = [
        connection.execute(f"select origin from {schema}.recommend('007', k := 1)").fetchone()
        for schema in ("first", '"se""cond; one"')
    ]
    assert origins == [("popular",), ("model",)]
