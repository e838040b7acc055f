"""The commands on every engine."""

from datetime import datetime

import pandas as pd
import pytest
from same import assert_same
from warehouses import TABLES

import socialcf_sql as scf


@pytest.fixture(scope="module")
def fitted(in_place, expected):
    assert_same(*([list(row.values())[3:] for row in db.fit()] for db in (in_place, expected)))
    return in_place


def test_recommend_writes_the_cold_users(warehouse, fitted, expected):
    filters = {"k": 3, "exclude": ["7", "o'b"]}
    fitted.recommend(into="Shop.written", **filters)
    assert_same(
        warehouse.query(f"select * from {warehouse.table('Shop.written')}"), expected.recommend(**filters)
    )


def test_an_input_is_never_replaced(warehouse, fitted):
    with pytest.raises(scf.UserError, match="names an input"):
        fitted.recommend(into=TABLES["likes"], replace=True)


def test_an_anonymous_user_is_served(fitted, expected):
    known = {"likes": ["007", "b\\n", "o'b", "${x}"], "friends": ["é"], "age": 25, "location": " ULM"}
    found, wanted = fitted.recommend(**known), expected.recommend(**known)
    assert_same(found, wanted)
    assert found.notices == wanted.notices


def test_explain_agrees(fitted, expected):
    assert_same(fitted.explain("o'b", "007"), expected.explain("o'b", "007"))


def test_loads_add_up(warehouse):
    early, late = datetime(2020, 3, 8, 2, 30), datetime(2021, 1, 1)
    with scf.connect(warehouse.connection, schema="loaded") as db:
        db.load(
            interactions=pd.DataFrame({"user_id": [1, 2], "item_id": ["a", 'x,"\n\\.'], "occurred_at": late}),
            demographics=pd.DataFrame({"user_id": ["1", "2"], "age": [30, None], "gender": ["É", None]}),
        )
        db.load(
            interactions=pd.DataFrame({"user_id": ["1"], "item_id": ["a"], "occurred_at": early}),
            demographics=pd.DataFrame({"user_id": ["1"], "age": [31]}),
        )
    assert sorted(warehouse.query("select * from loaded.interactions")) == [
        ("1", "a", early),
        ("2", 'x,"\n\\.', late),
    ]
    described = warehouse.query("select user_id, age, gender from loaded.demographics order by 1")
    assert described == [("1", 31, "É"), ("2", None, None)]


def test_times_become_utc_and_views_are_seen_through(warehouse):
    instant = "timestamp" if warehouse.name == "spark" else "timestamptz"
    warehouse.query(
        f"create table timed as select 1 as user_id, 2 as item_id, "
        f"{instant} '2020-01-01 01:00:00+01:00' as zoned, "
        "'2019-12-31T19:00:00-05:00' as written, 1577836800000 as counted"
    )
    warehouse.query("create view timed_view as select * from timed")
    with scf.connect(warehouse.connection, schema="in_utc") as db:
        for column in ("zoned", "written", "counted"):
            db.use(interactions="timed_view", columns={"occurred_at": column})
            assert warehouse.query("select * from in_utc.interactions") == [(1, 2, datetime(2020, 1, 1))]
        assert db.engine.find_table(["timed"]).relation in db.engine.tables_under("timed_view")
        with pytest.raises(scf.UserError, match="item_id of timed holds '2'"):
            db.use(interactions="timed", columns={"occurred_at": "item_id", "item_id": "counted"})
        db.use(stop="interactions")
        assert warehouse.query("select * from in_utc.interactions") == []
