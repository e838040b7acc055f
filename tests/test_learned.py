"""The learned models against dense NumPy, and their edge cases."""

import sys

import numpy as np
import pandas as pd
import pytest
from shops import everyone, lists_of

import socialcf_sql as scf
from socialcf_sql.errors import UserError
from socialcf_sql.learn import training
from socialcf_sql.learn.blending import Blend
from socialcf_sql.learn.trials import Trial


class Dense:
    """The likes of everyone as `profiles`, those of the training users as X, and their items as R."""

    def __init__(self, shop, damping):
        bought = pd.crosstab(shop["interactions"].user_id, shop["interactions"].item_id).clip(upper=1)
        likes = pd.crosstab(shop["likes"].user_id, shop["likes"].page_id).clip(upper=1)
        likes = likes.reindex(everyone(shop), fill_value=0)
        counts = likes.loc[bought.index].sum().loc[lambda count: count >= 5]
        rows = likes[counts.index] * np.sqrt(np.log(len(bought) / counts)) / counts**0.25
        rows = rows.div(np.linalg.norm(rows, axis=1), axis=0)
        weights = bought.sum(axis=1) ** -damping
        self.profiles, self.items, self.popularity = rows.dropna(), bought.columns, bought.mean().to_numpy()
        self.x = rows.loc[bought.index].fillna(0).to_numpy()
        self.r = bought.mul(weights / weights.mean(), axis=0).to_numpy()

    def assert_served(self, db, expected, tolerance=1e-4):
        expected = pd.DataFrame(np.asarray(expected), self.profiles.index, self.items)
        served = scores_of(db, list(expected.index))
        np.testing.assert_allclose(served.loc[expected.index, expected.columns], expected, atol=tolerance)


def scores_of(db, users):
    rows = db.recommend(users, 100, keep_owned=True).to_pandas()
    return rows.pivot(index="user_id", columns="item_id", values="score")


def regression(x, r, penalty):
    return np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T @ r)


@pytest.mark.parametrize("rank", [9, 200])
def test_loco_is_the_published_formula(db, shop, rank):
    db.fit(f"likes:loco,rank={rank},penalty=0.7,damping=0,centre=false")
    dense = Dense(shop, damping=0)
    v = np.linalg.svd(dense.x, full_matrices=False)[2][:rank].T
    dense.assert_served(db, dense.profiles @ v @ regression(dense.x @ v, dense.r, 0.7))


@pytest.mark.parametrize("unit", [False, True])
def test_loco_has_an_intercept_by_default(db, shop, unit):
    db.fit(f"likes:loco,rank=9,unit={unit}")
    dense = Dense(shop, damping=0.5)
    v = np.linalg.svd(dense.x)[2][:9].T

    def latent(rows):
        rows = np.asarray(rows) @ v
        return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-30) if unit else rows

    mean = latent(dense.x).mean(axis=0)
    weights = regression(latent(dense.x) - mean, dense.r, 5)
    dense.assert_served(db, dense.r.mean(axis=0) + (latent(dense.profiles) - mean) @ weights)


def test_ridge_at_full_rank_is_a_plain_ridge_regression(db, shop):
    db.fit("likes:ridge,penalty=2,gain=1.5")
    dense = Dense(shop, damping=0.5)
    mean = dense.x.mean(axis=0)
    personal = (dense.profiles - mean) @ regression(dense.x - mean, dense.r, 2)
    assert np.abs(personal).max(axis=None) > 0.2
    dense.assert_served(db, dense.r.mean(axis=0) + 1.5 * personal, tolerance=0.01)


def test_cmf_folds_a_user_in_from_attributes_alone(db, shop):
    db.fit("likes:cmf,rank=35,balance=2,penalty=0.5")
    dense = Dense(shop, damping=0.5)
    weight = 2 * np.linalg.norm(dense.r) / np.linalg.norm(dense.x)
    right = np.linalg.svd(np.hstack([dense.r, weight * dense.x]))[2][:35].T
    items, attributes = np.split(right, [len(dense.items)])
    users = regression(attributes, weight * (dense.profiles - dense.x.mean(axis=0)).to_numpy().T, 0.5).T
    dense.assert_served(db, dense.r.mean(axis=0) + users @ items.T)


def test_items_without_factors_have_their_popularity(db, shop):
    db.fit("likes:loco,items=5")
    popularity = dict(zip(Dense(shop, 0).items, Dense(shop, 0).popularity, strict=True))
    rows = lists_of(db.recommend(k=100, likes=["7", "a"]))[None]
    rest = {item: score for item, score, origin in rows if origin == "popular"}
    assert len(rest) == len(popularity) - 5
    assert rest == pytest.approx({item: popularity[item] for item in rest})


def test_a_blend_is_the_weighted_sum_of_its_parts(db, shop, monkeypatch):
    parts = {
        Trial(("likes",), "loco", {"rank": 5, "unit": True}, factors=[None]): 0.6,
        Trial(("friends",), "ridge", {"penalty": 2}, factors=[None]): 0.3,
        Trial(("likes", "friends", "demographics"), "neighbours", {"size": 4}): 0.15,
    }
    dense = Dense(shop, damping=0.5)
    users = [user for user in dense.profiles.index if user in set(shop["interactions"].user_id)]
    shares, popularity = (
        pd.Series(values, dense.items) for values in (dense.r.mean(axis=0), dense.popularity)
    )
    expected = shares
    for trial, weight in parts.items():
        db.fit(trial.spec)
        scores = scores_of(db, users)
        lifts = (popularity / popularity.mean()) ** -0.3
        expected = weight * ((scores - shares) * lifts if trial.factors else scores - popularity) + expected
    blend = Blend((), "blend", {"damping": 0.5, "lift": 0.3}, weights=parts)
    monkeypatch.setattr(training, "choose", lambda scope: (blend, ()))
    db.fit("all:auto")
    pd.testing.assert_frame_equal(scores_of(db, users), expected, atol=1e-5, check_like=True)
    # Some of these lack a source, and so a part.
    without_likes = next(user for user in everyone(shop) if user not in dense.profiles.index)
    for row in db.recommend([users[0], without_likes, "stranger"], 2):
        contributions = db.explain(row["user_id"], row["item_id"]).to_pandas().contribution
        assert contributions.sum() == pytest.approx(row["score"])
        assert (row["origin"] == "popular") == (row["user_id"] == "stranger")


@pytest.mark.parametrize("method", ["loco", "ridge", "cmf", "auto"])
@pytest.mark.parametrize("options", ["", ",min_users=1"])
@pytest.mark.parametrize("buyers", [["u"], ["u", "v"]])
def test_nothing_to_learn_gives_the_popular_items(method, options, buyers):
    """No page is kept, or the only one is everybody's."""
    with scf.connect() as db:
        db.load(
            interactions=pd.DataFrame({"user_id": buyers, "item_id": "book"}),
            likes=pd.DataFrame({"user_id": [*buyers, "new"], "page_id": "page"}),
        )
        db.fit(f"likes:{method}{options}")
        assert [(row["item_id"], row["origin"]) for row in db.recommend()] == [("book", "popular")]


def test_without_the_extra_the_message_names_it(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(UserError, match=r"socialcf-sql\[learn\]"):
        db.fit("likes:loco")
    assert len(db.fit("likes:neighbours")) == 1
