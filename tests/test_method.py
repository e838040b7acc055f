"""The SQL against the dense reference, and against cases worked by hand."""

import math

import pandas as pd
import pytest
from reference import Reference
from shops import everyone, lists_of, make_shop

import socialcf_sql as scf

METRICS = ("ip", "binip", "logip", "cos")
PAIRS = [f"{mm1}-{mm2}" for mm1 in (*METRICS, "jaccard", "pearson") for mm2 in METRICS]
OTHERS = [
    "popular",
    "likes:binip-binip,tau=0",
    "likes:binip-cos,tau=3",
    "likes:cos-cos,min_users=1,max_users=12",
    "friends:cos-cos",
    "friends:cos-cos,directed=true",
    "friends:ip-ip,min_users=3",
    "demographics:cos-cos",
    "items:cos-ip",
    "likes+friends:cos-cos",
    "all:jaccard-cos,order=users",
    "likes:neighbours,shrink=0",
    "likes:neighbours,size=3,prior=2.5",
    "friends:neighbours,size=2,power=2",
    "demographics:neighbours,group_shrink=5",
    "items:neighbours",
    "all:neighbours",
    "all:neighbours,size=4",
]


def assert_same_lists(db, shop, spec, k=12):
    db.fit(spec)
    reference, users = Reference(shop, spec), [*everyone(shop), "stranger"]
    lists = lists_of(db.recommend(users, k))
    for user in users:
        expected = reference.ranked(user, k)
        assert [(item, origin) for item, _, origin in lists[user]] == [
            (item, origin) for item, _, origin in expected
        ]
        assert [row[1] for row in lists[user]] == pytest.approx(
            [row[1] for row in expected], rel=1e-8, abs=1e-12
        )


@pytest.mark.parametrize("order", ["items", "users"])
@pytest.mark.parametrize("pair", PAIRS)
def test_every_pair_of_metrics(db, shop, pair, order):
    assert_same_lists(db, shop, f"likes:{pair},order={order}")


@pytest.mark.parametrize("spec", OTHERS)
def test_sources_and_options(db, shop, spec):
    assert_same_lists(db, shop, spec)


@pytest.mark.parametrize("seed", range(1, 7))
def test_shops_of_other_shapes(seed):
    shop = make_shop(seed, users=12 * seed + 3, items=50 // seed, pages=4 * seed, cold=2)
    with scf.connect() as db:
        db.load(**shop)
        for spec in ("all:cos-cos", "all:neighbours,size=3"):
            db.fit(spec)
            lists, reference = lists_of(db.recommend(everyone(shop), 5)), Reference(shop, spec)
            for user in everyone(shop):
                assert [row[0] for row in lists.get(user, [])] == [
                    row[0] for row in reference.ranked(user, 5)
                ]


@pytest.mark.parametrize("spec", ["likes:cos-cos", "likes:logip-ip", "likes:pearson-cos", "likes:neighbours"])
def test_the_similarity_view_is_s_pi(db, connection, shop, spec):
    db.fit(spec)
    reference = Reference(shop, spec)
    expected = {
        (source, page, item): value
        for (source, page), row in zip(reference.attributes, reference.similarity(), strict=True)
        for item, value in zip(reference.items, row, strict=True)
        if value
    }
    rows = connection.execute("from socialcf.attribute_item_similarity").fetchall()
    assert {row[:3]: row[3] for row in rows} == pytest.approx(expected)


def test_cos_cos_worked_by_hand():
    # S[p, x] = 2 / sqrt(2 * 2), S[p, y] = S[q, x] = 1 / sqrt(2), S[q, y] = 1. The target likes p alone.
    with scf.connect() as db:
        db.load(
            interactions=pd.DataFrame({"user_id": list("abb"), "item_id": list("xxy")}),
            likes=pd.DataFrame({"user_id": list("abbt"), "page_id": list("ppqp")}),
        )
        db.fit("likes:cos-cos,min_users=1")
        assert lists_of(db.recommend())["t"] == [
            ("x", pytest.approx(1 / math.sqrt(1.5)), "model"),
            ("y", pytest.approx(math.sqrt(0.5) / math.sqrt(1.5)), "model"),
        ]


def test_ties_go_to_popularity_and_then_to_byte_order():
    with scf.connect() as db:
        db.load(interactions=pd.DataFrame({"user_id": [1, 1, 1, 1, 2], "item_id": [9, 10, 11, 8, 9]}))
        db.fit("popular")
        assert [row["item_id"] for row in db.recommend(["new"])] == ["9", "10", "11", "8"]


def test_spellings_of_a_demographic_are_one_attribute(connection):
    people = pd.DataFrame(
        {
            "user_id": list("abcd"),
            "gender": ["F", "Female ", "f", "n/a"],
            "age": [0, 120, 90, -1],
            "location": ["STRASSE", "Straße\t", "", "female"],
        }
    )
    db = scf.connect(connection)
    db.load(interactions=pd.DataFrame({"user_id": list("abcd"), "item_id": "x"}), demographics=people)
    db.fit("demographics:ip-ip")
    assert dict(
        connection.execute("select attribute, similarity from socialcf.attribute_item_similarity").fetchall()
    ) == {
        "gender=female": 3,
        "age=0-9": 1,
        "age=90+": 2,
        "location=strasse": 2,
        "location=female": 1,
    }


def test_pruning_drops_common_and_lone_friends_in_a_large_shop(connection):
    connection.execute(
        "create table orders as select 'u' || range as user_id, 'x' as item_id from range(20001)"
    )
    connection.execute("""
        create table pals as
        select 'u' || range as user_id, 'celebrity' as friend_id from range(5001)
        union all values ('u1', 'lone'), ('u1', 'shared'), ('u2', 'shared')
    """)
    db = scf.connect(connection)
    db.use(interactions="orders", friends="pals")
    assert next(iter(db.fit("friends:neighbours")))["attributes"] == 20001 + 1
    assert next(iter(db.fit("friends:neighbours,prune=false")))["attributes"] == 20001 + 3
