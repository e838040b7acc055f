"""The fast plans give the ranks of the literal plan, on shops large enough for every bound to bite."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import socialcf_sql as scf
from socialcf_sql import workspace

VARIANTS = [f"likes:{mm1}-{mm2}" for mm1 in ("ip", "logip", "binip", "cos") for mm2 in ("ip", "cos")]
USERS = 700


def long_tailed_shop(seed):
    """Few attributes a user and many items with one buyer, so that ties abound."""
    rng = np.random.default_rng(seed)

    def pairs(column, per_user, count, slope):
        users = np.repeat(np.arange(USERS), rng.integers(0, 2 * per_user, USERS))
        appeal = np.arange(3, count + 3) ** -slope
        # Each of four tastes shifts the ids a little, so that models beat chance.
        chosen = rng.choice(count, len(users), p=appeal / appeal.sum()) + users % 4 * 5
        return pd.DataFrame({"user_id": users, column: chosen})

    def days(count):
        return pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 150, count), "D")

    interactions, likes = pairs("item_id", 16, 2500, 0.9), pairs("page_id", 6, 300, 0.6)
    arrivals = days(USERS)[interactions.user_id]
    return {
        "interactions": interactions.assign(occurred_at=arrivals + (days(len(arrivals)) - days(1)[0]) / 8),
        "likes": likes.assign(liked_at=days(len(likes)) - pd.Timedelta(days=80)),
        "friends": pairs("friend_id", 4, 5000, 0.5),
        "demographics": pd.DataFrame(
            {
                "user_id": range(USERS),
                "gender": rng.choice(["f", "m"], USERS),
                "age": rng.integers(10, 50, USERS),
            }
        ),
    }


@pytest.mark.parametrize(
    ("seed", "models", "protocol"),
    [
        (0, VARIANTS, {"start": "2020-04", "folds": 2}),
        (1, ["likes:cos-cos", "likes:binip-cos,tau=1"], {"start": "2020-02", "folds": 3, "backfill": True}),
        (
            2,
            ["likes:ip-cos", "likes:logip-cos", "items:cos-ip"],
            {"split": "returning", "start": "2020-04", "folds": 1},
        ),
        (3, ["likes:cos-cos", "friends:ip-cos", "friends:logip-ip"], {"split": "users", "folds": 2}),
        (4, ["demographics:cos-cos", "friends:cos-cos", "all:cos-cos"], {"start": "2020-05", "folds": 1}),
        # More folds than one tally holds.
        (5, ["likes:logip-cos"], {"split": "users", "folds": 9}),
    ],
)
def test_evaluation_equals_the_literal_plan(seed, models, protocol, monkeypatch):
    def figures(specs):
        folds = db.evaluate(specs, min_likes=0, **protocol).folds
        return [row["value"] for row in folds]

    with scf.connect() as db:
        db.load(**long_tailed_shop(seed))
        literal = figures([f"{model},literal" for model in models])
        if seed in (1, 2):
            monkeypatch.setattr(workspace, "MOST_ROWS", 30_000)
        assert figures(models) == pytest.approx(literal, rel=1e-12)
        assert len(set(literal)) > 3 * len(models)


@pytest.mark.parametrize(
    ("seed", "model"),
    list(
        enumerate(["likes:cos-cos", "likes:ip-cos", "all:cos-ip", "friends:ip-ip", "likes:binip-cos,tau=1"])
    ),
)
def test_lists_equal_the_literal_plan(seed, model):
    def lists(spec):
        db.fit(spec)
        requests = [{"k": 5}, {"k": 100}, {"k": 20, "only": list(range(0, 2500, 3))}]
        return pd.concat(
            db.recommend(list(range(0, USERS, 9)), **request).to_pandas() for request in requests
        )

    with duckdb.connect() as connection, scf.connect(connection) as db:
        db.load(**long_tailed_shop(seed))
        fast = lists(model)
        [(rare, common)] = connection.sql(
            "select count_if(is_rare), count_if(not is_rare) from socialcf._scf_m1_column_norms"
        ).fetchall()
        assert rare > 500 and common > 100
        pd.testing.assert_frame_equal(fast, lists(f"{model},literal"), rtol=1e-9)


def test_a_connection_that_keeps_no_order_gives_the_same_figures():
    def figures(**config):
        with duckdb.connect(config=config) as connection, scf.connect(connection) as db:
            db.load(**long_tailed_shop(6))
            return [
                row["value"]
                for row in db.evaluate(VARIANTS[1::2], start="2020-04", folds=2, min_likes=0).folds
            ]

    assert figures(preserve_insertion_order=False, threads=4) == pytest.approx(figures(), rel=1e-12)


def test_a_fold_whose_targets_buy_only_new_items_scores_zero():
    users = list(range(12))
    bought = {
        "user_id": users,
        "item_id": ["old", "older"] * 4 + ["new"] * 4,
        "occurred_at": pd.to_datetime(["2020-01-05"] * 8 + ["2020-02-05"] * 4),
    }
    with scf.connect() as db:
        db.load(interactions=pd.DataFrame(bought), likes=pd.DataFrame({"user_id": users, "page_id": "p"}))
        folds = db.evaluate([*VARIANTS, "all:neighbours"], start="2020-02", folds=1, min_likes=0).folds
    assert {row["value"] for row in folds if row["metric"] == "users"} == {4}
    assert [row["value"] for row in folds if row["metric"] == "map@100"] == [0] * 9
