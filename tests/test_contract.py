"""What serving promises, for every family of models and through every interface."""

import shutil
from collections import Counter

import duckdb
import pandas as pd
import pytest
import reference
from shops import everyone, lists_of

import socialcf_sql as scf
from socialcf_sql.learn.blending import Blend
from socialcf_sql.learn.trials import Trial

# A search of this small shop may end anywhere, so for this spec a fixed blend stands in for it.
BLEND = "all:auto,seed=1,items=10"
BLEND_WEIGHTS = {
    Trial(("likes",), "loco", {"rank": 5, "unit": True}, factors=[None]): 0.6,
    Trial(("friends",), "ridge", factors=[None]): 0.3,
    Trial(("likes", "friends", "demographics"), "neighbours", {"size": 4}): 0.15,
}
MODELS = [
    "popular",
    "all:neighbours",
    "items:neighbours",
    "likes:cos-cos",
    "all:logip-ip",
    "friends:pearson-cos,order=users",
    "items:cos-cos",
    "likes:cos-logip",
    "likes:binip-cos,order=users,tau=1",
    "likes:loco,rank=6",
    "all:cmf,rank=4,items=10",
    "items:ridge",
    "all:auto,trials=3",
    BLEND,
]
NOT_SUMS = {"likes:cos-logip", "likes:binip-cos,order=users,tau=1"}


@pytest.fixture(scope="module", params=MODELS)
def spec(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == BLEND:
            blend = Blend((), "blend", {"damping": 0.5, "lift": 0.15}, weights=BLEND_WEIGHTS)
            patch.setattr("socialcf_sql.learn.training.choose", lambda scope: (blend, ()))
        yield request.param


@pytest.fixture(scope="module")
def fitted_file(spec, shop, tmp_path_factory):
    path = tmp_path_factory.mktemp("contract") / "shop.duckdb"
    with scf.connect(path) as db:
        db.load(**shop)
        db.fit(spec)
    with duckdb.connect(path) as connection:
        connection.execute("create table signups as select user_id from socialcf.demographics")
        connection.execute(
            "create view in_stock as select item_id from socialcf.items order by item_id limit 12"
        )
        connection.execute(
            "create table scores as from (values ('7'), ('a'), (null), ('unknown')) ids (item_id)"
        )
    return path


@pytest.fixture
def served(fitted_file):
    with scf.connect(fitted_file, read_only=True) as db:
        yield db


@pytest.fixture
def writable(fitted_file, tmp_path):
    with scf.connect(shutil.copy(fitted_file, tmp_path)) as db:
        yield db


@pytest.fixture
def sql(fitted_file):
    def query(text, *values):
        with duckdb.connect(fitted_file, read_only=True) as connection:
            return connection.sql(text, params=values).to_arrow_table().to_pylist()

    return query


def test_all_interfaces_give_the_same_rows(served, sql, cli, fitted_file):
    command = ("recommend", "--db", fitted_file, "--format", "json", "-k", 5)
    rows = list(served.recommend("signups", 5, only="in_stock", exclude="scores"))
    assert list(rows[0]) == ["user_id", "rank", "item_id", "score", "origin", "title"]
    assert cli(*command, "--users", "signups", "--only", "in_stock", "--exclude", "scores").json == rows
    filters = "only_items := 'in_stock', exclude_items := 'scores'"
    assert sql(f"from socialcf.recommend_users('signups', k := 5, {filters})") == rows
    for user in ("o'b", "u45", "stranger"):
        rows = list(served.recommend([user], 5))
        assert sql("from socialcf.recommend(?, k := 5)", user) == rows == cli(*command, "--user", user).json
    rows = list(served.recommend(k=5, likes=["7", "a"], friends=["A"], items=["9"], gender="F", age=25))
    known = "likes := ['7', 'a'], friends := ['A'], items := ['9'], gender := 'F', age := 25"
    assert sql(f"from socialcf.recommend_for({known}, k := 5)") == rows
    options = ("--like", "7", "--like", "a", "--friend", "A", "--item", "9", "--gender", "F", "--age", 25)
    assert cli(*command, *options).json == rows


def test_served_lists_are_those_that_backfill_judges(spec, shop):
    split = "returning" if spec.startswith("items") else "monthly"
    _, visible, relevant = next(reference.folds(shop, split, 1, "2020-05"))
    with scf.connect() as db:
        db.load(**visible)
        db.fit(spec)
        lists = {
            user: [row[0] for row in rows]
            for user, rows in lists_of(db.recommend(list(relevant), 100)).items()
        }
        db.load(**shop, replace=True)
        judged = db.evaluate(spec, split=split, start="2020-05", folds=1, min_likes=0, backfill=True).folds
    expected = reference.metrics(lists, relevant)
    assert {row["metric"]: row["value"] for row in judged if row["metric"] in expected} == pytest.approx(
        expected
    )


@pytest.mark.parametrize("k", [3, 100])
def test_filters_come_before_the_top_k(served, shop, k):
    only, exclude = list(shop["items"].item_id[3:]), ["a", "é"]
    owned = shop["interactions"].groupby("user_id").item_id.agg(set)
    trained = set(shop["interactions"].item_id)
    unfiltered = lists_of(served.recommend("signups", 100, keep_owned=True))
    filtered = lists_of(served.recommend("signups", k, only=only, exclude=exclude))
    for user in everyone(shop):
        eligible = trained & set(only) - set(exclude) - owned.get(user, set())
        assert len(unfiltered[user]) == len(trained)
        assert len(filtered[user]) == min(k, len(eligible))
        assert filtered[user] == [row for row in unfiltered[user] if row[0] in eligible][:k]


def test_an_empty_filter_allows_nothing(served, sql):
    assert len(served.recommend(["u45"], only=[])) == 0
    assert sql("from socialcf.recommend('u45', only_items := [])") == []


def test_a_stranger_gets_the_popular_items(served, shop):
    counts = Counter(shop["interactions"].drop_duplicates(["user_id", "item_id"]).item_id)
    popular = sorted(counts, key=lambda item: (-counts[item], item.encode()))[:10]
    assert [(item, origin) for item, _, origin in lists_of(served.recommend(["stranger"]))["stranger"]] == [
        (item, "popular") for item in popular
    ]


def test_new_and_anonymous_users_need_no_refit(writable, sql, spec):
    for row in sql("select model from socialcf.auto_trials where is_chosen and model = 'popular'"):
        spec = row["model"]
    pages, friends, items = ["7", "10", "no such page"], ["a", "A"], ["007"]
    anonymous = writable.recommend(
        likes=pages, friends=friends, items=items, gender="m", age=29, location="ULM"
    )
    writable.load(
        likes=pd.DataFrame({"user_id": "new", "page_id": pages}),
        friends=pd.DataFrame({"user_id": ["new", "A"], "friend_id": ["a", "new"]}),
        interactions=pd.DataFrame({"user_id": "new", "item_id": items}),
        demographics=pd.DataFrame({"user_id": ["new"], "gender": "m", "age": 29, "location": "ULM"}),
    )
    loaded = writable.recommend(["new"])
    assert lists_of(loaded)["new"] == lists_of(anonymous)[None]
    assert loaded.unknown_attributes == anonymous.unknown_attributes == spec.startswith(("likes", "all"))
    assert any(row["origin"] == "model" for row in loaded) == (spec != "popular")


def test_contributions_add_up_to_the_score(served, sql, cli, fitted_file, spec):
    for row in served.recommend(["007", "u45", "stranger"], 2):
        user, item = row["user_id"], row["item_id"]
        explanation = served.explain(user, item)
        parts = list(explanation)
        assert [part["source"] for part in parts].count("friends") <= 1
        assert all(part["attribute"] is None for part in parts if part["source"] in ("friends", "popular"))
        if spec in NOT_SUMS:
            assert "inner product" in explanation.notices[0]
            assert all(part["explains"] == "inner product" for part in parts)
        else:
            assert explanation.columns == ["source", "attribute", "contribution"]
            assert sum(part["contribution"] for part in parts) == pytest.approx(row["score"])
        if row["rank"] == 1 and user == "007":
            command = cli("explain", "--db", fitted_file, "--user", user, "--item", item, "--format", "json")
            for other in (sql("from socialcf.explanation(?, ?)", user, item), command.json):
                assert other == [pytest.approx(part) for part in parts]


def test_a_forgotten_user_might_never_have_been_there(writable, shop, spec):
    writable.forget("a")
    people = {name: rows.filter(["user_id", "friend_id"]) for name, rows in shop.items()}
    with scf.connect() as fresh:
        fresh.load(**{name: rows[(people[name] != "a").all(axis=1)] for name, rows in shop.items()})
        fresh.fit(spec)
        assert list(writable.recommend(everyone(shop))) == list(fresh.recommend(everyone(shop)))
