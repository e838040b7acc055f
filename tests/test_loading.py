import random
from datetime import datetime

import pandas as pd
import pytest

import socialcf_sql as scf


def rows(connection, table):
    return connection.sql(f"from socialcf.{table} order by all").fetchall()


@pytest.mark.parametrize("seed", range(4))
def test_loads_in_any_pieces_keep_each_pair_once_at_its_earliest(connection, seed):
    rng, earliest = random.Random(seed), {}
    connection.execute("set preserve_insertion_order = false")
    database = scf.connect(connection)
    for users in ([7, 9, 10], ["7", "007", "a", "A"], [7, 10], ["a", "9"]):
        days = rng.choice([[None], [None, 1, 2, 3], [2, 3, 4]])
        piece = [(rng.choice(users), rng.randrange(4), rng.choice(days)) for _ in range(25)]
        piece = [(user, item, day and datetime(2020, 1, day)) for user, item, day in piece]
        frame = pd.DataFrame(piece, columns=["user_id", "item_id", "occurred_at"]).dropna(axis=1, how="all")
        database.load(interactions=frame)
        for user, item, time in piece:
            key = (str(user), str(item), time is None)
            earliest[key] = time and min(time, earliest.get(key) or time)
        expected = [(user, item, time) for (user, item, _), time in earliest.items()]
        assert sorted(rows(connection, "interactions"), key=str) == sorted(expected, key=str)


def test_repeats_far_apart_in_a_large_file_are_found(connection):
    friends = pd.DataFrame({"user_id": range(300_000), "friend_id": 1}).mod(140_000)
    [counts] = scf.connect(connection).load(friends=friends)
    assert counts["rows"] == 140_000
    assert rows(connection, "loaded_friends_by_friend") == rows(connection, "friends")


def test_loading_twice_changes_nothing(db, connection, shop):
    before = {table: rows(connection, table) for table in shop}
    assert [counts["rows_added"] for counts in db.load(**shop)] == [0] * 5
    assert {table: rows(connection, table) for table in shop} == before


def test_newer_demographics_replace_the_older(connection):
    database = scf.connect(connection)
    database.load(demographics=pd.DataFrame({"user_id": [1, 2], "age": [30, 40], "location": ["Ulm", "Rio"]}))
    database.load(demographics=pd.DataFrame({"user_id": ["1"], "age": [None], "gender": ["f"]}))
    assert rows(connection, "demographics") == [("1", "f", None, "Ulm"), ("2", None, 40, "Rio")]


def test_replace_touches_only_the_tables_given(db, connection):
    likes = rows(connection, "likes")
    db.load(friends=pd.DataFrame({"user_id": ["a"], "friend_id": ["b"]}), replace=True)
    assert rows(connection, "friends") == rows(connection, "loaded_friends_by_friend") == [("a", "b")]
    assert rows(connection, "likes") == likes


def test_one_bad_file_stops_the_whole_load(db, connection, shop, tmp_path):
    (tmp_path / "interactions.csv").write_text("user_id,item_id\nnew,new\n")
    (tmp_path / "likes.csv").write_text("user_id,page_id\nnew,new\nragged\n")
    before = {table: rows(connection, table) for table in shop}
    with pytest.raises(scf.UserError, match=r"likes\.csv, line 3"):
        db.load(tmp_path, replace=True)
    assert {table: rows(connection, table) for table in shop} == before
    assert db.engine.rows("select * from duckdb_tables() where temporary", "test") == []


def test_ways_of_typing_a_demographic_give_one_attribute(connection):
    genders = ["F", "f", "Female", "female.", "\uff46", "unknown", "#N/A", "NULL"]
    database = scf.connect(connection)
    database.load(
        interactions=pd.DataFrame({"user_id": range(8), "item_id": 1}),
        demographics=pd.DataFrame(
            {"user_id": range(8), "gender": genders, "location": ["A b", "a\xa0b"] * 4}
        ),
    )
    database.fit("demographics:ip-ip")
    found = connection.sql("select attribute, similarity from socialcf.attribute_item_similarity").fetchall()
    assert sorted(found) == [("gender=female", 5), ("location=a b", 8)]
