"""What `auto` may see, what it picks, and what it records."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest
import reference

import socialcf_sql as scf
from socialcf_sql.errors import UserError
from socialcf_sql.learn import training, validation
from socialcf_sql.learn.trials import Trial


def shop_with_tastes(users=240, loyalty=0.8):
    """Each user draws a share `loyalty` of their pages and items from one of six tastes."""
    rng = random.Random(1)

    def draw(taste, prefix):
        return f"{prefix}{taste if rng.random() < loyalty else rng.randrange(6)}-{int(8 * rng.random() ** 2)}"

    interactions, likes = [], []
    for number in range(users):
        arrival = datetime(2020, 1, 1) + timedelta(days=rng.randrange(180))
        interactions += [(f"u{number}", draw(number % 6, "i"), arrival + timedelta(20 * n)) for n in range(4)]
        likes += [(f"u{number}", draw(number % 6, "p")) for _ in range(20)]
    return {
        "interactions": pd.DataFrame(interactions, columns=["user_id", "item_id", "occurred_at"]),
        "likes": pd.DataFrame(likes, columns=["user_id", "page_id"]),
    }


@pytest.fixture(autouse=True)
def one_holdout(monkeypatch):
    monkeypatch.setattr(validation, "ENOUGH_TARGETS", 1)


def fitted_trials(connection, shop, spec):
    with scf.connect(connection) as db:
        db.load(**shop, replace=True)
        db.fit(spec)
    return connection.sql("from socialcf.auto_trials order by trial").to_arrow_table().to_pylist()


def test_it_finds_the_tastes_and_records_its_trials(connection):
    trials = fitted_trials(connection, shop_with_tastes(), "likes:auto")
    methods = {trial["model"].split(",")[0].removeprefix("likes:") for trial in trials}
    assert methods >= {"popular", "neighbours", "cos-cos", "loco", "ridge", "cmf", "blend"}
    [chosen] = [trial for trial in trials if trial["is_chosen"]]
    assert chosen["map_at_100"] == max(trial["map_at_100"] for trial in trials)
    assert chosen["map_at_100"] > 2 * trials[0]["map_at_100"]
    served = connection.sql("select item_id from socialcf.recommend_for(likes := ['p3-0', 'p3-1'], k := 3)")
    assert [item[:2] for (item,) in served.fetchall()] == ["i3"] * 3
    assert fitted_trials(connection, shop_with_tastes(), "popular") == []


def test_validation_gives_the_figures_of_evaluate(connection):
    shop = shop_with_tastes()
    trials = fitted_trials(connection, shop, "likes:auto,split=users,trials=4")
    expected = {trial["model"]: trial["map_at_100"] for trial in trials if "blend" not in trial["model"]}
    with scf.connect(connection, read_only=True) as db:
        folds = db.evaluate(list(expected), split="users", folds=5, seed=1, min_likes=0, backfill=True).folds
    last = {row["model"]: row["value"] for row in folds if (row["fold"], row["metric"]) == (4, "map@100")}
    assert last == pytest.approx(expected, rel=1e-4)


def test_the_budget_and_the_seed_fix_the_result(connection):
    shop = shop_with_tastes()
    shuffled = {name: rows.sample(frac=1, random_state=0) for name, rows in shop.items()}
    trials = fitted_trials(connection, shop, "likes:auto,trials=6,seed=3")
    assert len([trial for trial in trials if not trial["model"].startswith("blend")]) == 6
    assert fitted_trials(connection, shuffled, "likes:auto,trials=6,seed=3") == trials
    assert fitted_trials(connection, shop, "likes:auto,trials=6,seed=4") != trials


def test_popular_is_served_if_nothing_beats_it(connection):
    shop = shop_with_tastes(loyalty=0)
    shop["interactions"]["item_id"] = ["a", "b", "c", "d"] * 240
    trials = fitted_trials(connection, shop, "likes:auto,trials=6")
    assert [trial["model"] for trial in trials if trial["is_chosen"]] == ["popular"]
    assert connection.sql(
        "select origin from socialcf.recommend_for(likes := ['p0-0'], k := 1)"
    ).fetchall() == [("popular",)]


@pytest.mark.parametrize(
    ("split", "source"), [("users", "likes"), ("monthly", "likes"), ("returning", "items")]
)
def test_the_targets_interactions_cannot_affect_the_choice(monkeypatch, split, source):
    monkeypatch.setattr("socialcf_sql.learn.holdouts.FEWEST_MONTHLY_TARGETS", 1)
    choose, searches = training.choose, []

    def recording(scope):
        winner, trials = choose(scope)
        searches[-1].append(trials)
        return winner, trials

    monkeypatch.setattr(training, "choose", recording)
    shop, start, count = shop_with_tastes(), *((None, 2) if split == "users" else ("2020-05", 1))
    rows = shop["interactions"]
    if split == "users":
        is_held_out = rows.user_id.isin(list(next(reference.folds(shop, split, count))[2]))
    else:
        is_held_out = rows.occurred_at >= start
    figures = []
    for items in (rows.item_id, rows.item_id.mask(is_held_out, "i0-7")):
        searches.append([])
        with scf.connect() as db:
            db.load(interactions=rows.assign(item_id=items), likes=shop["likes"])
            evaluation = db.evaluate(f"{source}:auto,trials=5", split=split, start=start, folds=count)
        figures.append(list(evaluation.summary))
    assert figures[0] != figures[1]
    assert len(searches[0][0]) > 4
    assert searches[0][0] == searches[1][0]


@pytest.mark.parametrize("method", ["cos-cos", "neighbours"])
def test_a_chosen_sql_model_is_judged_and_served_as_itself(db, monkeypatch, method):
    monkeypatch.setattr(training, "choose", lambda scope: (Trial(("friends",), method), ()))
    results = []
    for spec in ("all:auto", f"friends:{method}"):
        db.fit(spec)
        summary = db.evaluate(spec, folds=2, min_likes=0).summary
        results.append(([row["mean"] for row in summary], list(db.recommend())))
    assert results[0] == results[1]


def test_the_source_items_needs_times(db, shop):
    db.load(interactions=shop["interactions"].drop(columns="occurred_at"), replace=True)
    with pytest.raises(UserError, match="items:neighbours"):
        db.fit("items:auto")
