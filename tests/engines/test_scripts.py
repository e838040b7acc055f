"""The scripts of `compile`, run as a nightly job would run them."""

import pandas as pd
import pytest
from same import assert_same
from warehouses import COLUMNS, TABLES

import socialcf_sql as scf


def script(warehouse, model, into, **options):
    return scf.compile_script(warehouse.name, model, into=into, **TABLES | {"columns": COLUMNS} | options)


def test_the_default_gives_the_rows_of_recommend(warehouse, expected):
    before = warehouse.table_names()
    assert warehouse.run_script(script(warehouse, "all:neighbours", "Shop.group", batches=2)) == []
    expected.fit()
    assert_same(warehouse.query(f"select * from {warehouse.table('Shop.group')}"), expected.recommend())
    assert warehouse.table_names() - before == {"group"}


def test_a_job_can_fail_and_run_again(warehouse, expected):
    users, only, exclude = ["007", "a", "u59", "nobody"], ["7", "007", "a", "A", "é", "10"], ["a"]
    warehouse.create("Shop.listed", pd.DataFrame({"user_id": users}))
    warehouse.create("Shop.stocked", pd.DataFrame({"item_id": only}))
    warehouse.create("Shop.banned", pd.DataFrame({"sku": exclude}))
    options = {"users": "Shop.listed", "only": "Shop.stocked", "exclude": "Shop.banned", "k": 4}
    options["columns"] = COLUMNS | {"exclude.item_id": "sku"}
    options["batches"] = 1 if warehouse.name == "spark" else 3
    old_row = {"user_id": "u", "rank": 1, "item_id": "i", "score": 0.5, "origin": "model", "title": "Old"}
    warehouse.create("Shop.nightly", pd.DataFrame([old_row]), rename=False)
    if warehouse.name == "postgres":
        warehouse.query(f"alter table {warehouse.table('Shop.nightly')} alter score type double precision")
    warehouse.query(f"create view nightly_view as select * from {warehouse.table('Shop.nightly')}")

    assert warehouse.run_script(
        script(warehouse, "popular", "Shop.nightly", **options | {"users": "missing"})
    )
    assert_same(warehouse.query("select * from nightly_view"), [old_row])

    # A line end in the spec must not end the comment that names it.
    assert warehouse.run_script(script(warehouse, "likes:\ncos-cos", "Shop.nightly", **options)) == []
    expected.fit("likes:cos-cos")
    wanted = expected.recommend(users, 4, only=only, exclude=exclude)
    assert_same(warehouse.query("select * from nightly_view"), wanted)


def test_ids_keep_their_types_unless_they_differ(warehouse, unless_slow):
    warehouse.query("create table bought as select 1 as user_id, 20 as item_id")
    warehouse.query("create table liked as select 7 as user_id, 5 as page_id")
    warehouse.query("create table befriended as select '007' as user_id, '1' as friend_id")

    def run(into, **options):
        tables = {"interactions": "bought", "likes": "liked", "into": into}
        return warehouse.run_script(scf.compile_script(warehouse.name, "popular", **tables, **options))

    for _ in range(2):
        assert run("typed") == []
        assert warehouse.query("select user_id, item_id from typed") == [(7, 20)]
    assert run("as_text", friends="befriended", text_ids=True) == []
    assert warehouse.query("select user_id, item_id from as_text order by 1") == [("007", 20), ("7", 20)]


@pytest.mark.parametrize("into", ["Shop.order", "ORDER", 'main."Shop"."select"', "_scf_users"])
def test_into_may_not_name_an_input(warehouse, into):
    with pytest.raises(scf.UserError, match=r"never replaced|reserved"):
        script(warehouse, "popular", into)
