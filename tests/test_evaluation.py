"""Folds and metrics, against the dense reference and trec_eval."""

import ir_measures
import pandas as pd
import pytest
import reference
from reference import Reference
from scipy import stats
from shops import everyone, make_shop

import socialcf_sql as scf
from socialcf_sql import workspace

MODELS = ["popular", "likes:cos-cos", "likes:logip-ip", "friends:cos-cos,order=users", "all:neighbours"]
MONTHS = {"start": "2020-03", "folds": 4, "min_likes": 2}


def figures(evaluation):
    return {(row["model"], row["fold"], row["metric"]): row["value"] for row in evaluation.folds}


def evaluated(shop, models=MODELS, threads=None, **protocol):
    with scf.connect(threads=threads) as db:
        db.load(**shop)
        return figures(db.evaluate(models, **protocol))


@pytest.mark.parametrize(
    ("split", "backfill"), [("monthly", False), ("monthly", True), ("users", False), ("returning", False)]
)
def test_every_metric_of_every_fold(db, shop, split, backfill):
    models = MODELS + ["items:cos-cos", "items+likes:neighbours"] * (split == "returning")
    start = None if split == "users" else "2020-03"
    expected = {}
    for number, visible, relevant in reference.folds(shop, split, 4, start, min_likes=2):
        for spec in models:
            model = Reference(visible, spec)
            lists = {user: [row[0] for row in model.ranked(user, 100, backfill)] for user in relevant}
            expected |= {
                (spec, number, name): value for name, value in reference.metrics(lists, relevant).items()
            }
    actual = figures(db.evaluate(models, split=split, start=start, folds=4, min_likes=2, backfill=backfill))
    assert len(actual) == len(models) * 4 * 12
    assert {key: actual[key] for key in expected} == pytest.approx(expected)


def test_metrics_are_those_of_trec_eval():
    # More items than the depth of 100, so that the cut matters.
    shop = make_shop(3, users=150, items=400, pages=15)
    number, visible, relevant = next(reference.folds(shop, "users", 5))
    model = Reference(visible, "likes:cos-cos")
    run = {
        user: {row[0]: -float(rank) for rank, row in enumerate(model.ranked(user, 1000, backfill=False))}
        for user in relevant
    }
    assert max(map(len, run.values())) > 100
    names = {"map@100": ir_measures.AP @ 100}
    for k in reference.KS:
        names |= {f"precision@{k}": ir_measures.P @ k, f"recall@{k}": ir_measures.R @ k}
    qrels = {user: dict.fromkeys(items, 1) for user, items in relevant.items()}
    expected = ir_measures.pytrec_eval.calc_aggregate(list(names.values()), qrels, run)
    actual = evaluated(shop, ["likes:cos-cos"], split="users", folds=5, min_likes=0)
    for name, measure in names.items():
        assert actual["likes:cos-cos", number, name] == pytest.approx(expected[measure])


@pytest.mark.parametrize("folds", [2, 10, 13, 14, 25])
def test_intervals_are_students(db, folds):
    evaluation = db.evaluate(["popular"], split="users", folds=folds, min_likes=0)
    values = evaluation.folds.to_pandas().query("metric == 'map@100'").value
    [summary] = [row for row in evaluation.summary if row["metric"] == "map@100"]
    assert summary["mean"] == pytest.approx(values.mean())
    assert summary["ci95"] == pytest.approx(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def test_one_fold_has_no_interval(db):
    assert {row["ci95"] for row in db.evaluate("popular", start="2020-04", folds=1, min_likes=0).summary} == {
        None
    }


@pytest.mark.parametrize("seed", range(3))
def test_nothing_after_a_cutoff_changes_that_fold(shop, seed):
    cutoff, bought, likes = pd.Timestamp("2020-04-01"), shop["interactions"], shop["likes"]
    first = bought.groupby("user_id").occurred_at.min()
    # Later purchases and likes of the same users, and a wave of new users with attributes of their own.
    other = make_shop(100 + seed)
    late = {"occurred_at": pd.Timestamp("2020-05-01")}
    arrivals = {
        name: other[name].assign(user_id="late " + other[name].user_id) for name in ("interactions", "likes")
    }
    is_seen = (bought.occurred_at < cutoff) | (bought.occurred_at == bought.user_id.map(first))
    known_until = other["likes"].user_id.map(first).clip(lower=cutoff) + pd.Timedelta(seconds=1)
    changed = shop | {
        "interactions": pd.concat(
            [bought[is_seen], other["interactions"].assign(**late), arrivals["interactions"].assign(**late)]
        ),
        "likes": pd.concat([likes, other["likes"].assign(liked_at=known_until).dropna(), arrivals["likes"]]),
    }
    protocol = {"start": "2020-04", "folds": 1, "min_likes": 2}
    assert evaluated(changed, **protocol) == pytest.approx(evaluated(shop, **protocol), abs=1e-12)


def test_row_order_threads_and_batches_change_no_ranking(shop, monkeypatch):
    def outcome(tables, threads):
        with scf.connect(threads=threads) as db:
            db.load(**tables)
            lists = []
            for spec in ("all:cos-cos", "likes:logip-cos", "all:neighbours,size=5"):
                db.fit(spec)
                lists.append(list(db.recommend(everyone(shop), 20)))
            return lists, figures(db.evaluate(MODELS[1:], **MONTHS | {"folds": 2}))

    lists, metrics = outcome(shop, 1)
    monkeypatch.setattr(workspace, "MOST_ROWS", 500)
    other_lists, other_metrics = outcome(
        {name: rows.sample(frac=1, random_state=1) for name, rows in shop.items()}, 4
    )
    assert other_lists == lists
    assert other_metrics == pytest.approx(metrics, abs=1e-12)


def test_integer_ids_are_their_decimal_text(shop, tmp_path):
    numbers = {}
    for name, rows in shop.items():
        ids = [column for column in rows if column.endswith("_id")]
        numbered = rows.assign(
            **{column: [numbers.setdefault(id, len(numbers)) for id in rows[column]] for column in ids}
        )
        for kind, table in (("integers", numbered), ("text", numbered.astype(dict.fromkeys(ids, str)))):
            (tmp_path / kind).mkdir(exist_ok=True)
            table.to_parquet(tmp_path / kind / f"{name}.parquet")
    with scf.connect() as db:
        integers, text = (
            figures(db.evaluate(MODELS, data=tmp_path / kind, split="users", folds=2, min_likes=2))
            for kind in ("integers", "text")
        )
    assert integers == pytest.approx(text, abs=1e-12)


def test_users_with_an_undated_interaction_are_never_targets(shop):
    _, _, relevant = next(reference.folds(shop, "monthly", 1, "2020-04"))
    undated = pd.DataFrame({"user_id": [next(iter(relevant))], "item_id": ["7"], "occurred_at": [pd.NaT]})
    with scf.connect() as db:
        db.load(**shop | {"interactions": pd.concat([shop["interactions"], undated])})
        evaluation = db.evaluate("popular", start="2020-04", folds=1, min_likes=0)
    assert figures(evaluation)["popular", 0, "users"] == len(relevant) - 1
    assert any("undated interactions of 1 user" in notice for notice in evaluation.notices)


def test_folds_end_with_the_last_new_user_and_say_what_is_left_out(db):
    evaluation = db.evaluate("likes:cos-cos", min_likes=2)
    assert evaluation.protocol.start == "2019-09"
    assert {row["fold"] for row in evaluation.folds} == {5, 6, 7, 8, 9}
    notices = "\n".join(evaluation.notices)
    assert "5 of 10 folds, which have no training users: 2019-09" in notices
    assert "targets with fewer than 2 likes" in notices
    assert "5 to 5,000 training users" in notices


def test_runs_are_stored_for_analysts(db, connection):
    runs = [
        db.evaluate(["popular", "likes:ip-ip"], **MONTHS),
        db.evaluate("popular", split="users", min_likes=0),
    ]
    assert [run.run_id for run in runs] == [1, 2]
    for run in runs:
        query = (
            f"select model, metric, mean, ci95 from socialcf.evaluation_summary where run_id = {run.run_id}"
        )
        stored = {row[:2]: row[2:] for row in connection.execute(query).fetchall()}
        for row in run.summary:
            assert stored[row["model"], row["metric"]] == pytest.approx((row["mean"], row["ci95"]))
    assert connection.execute("select split from socialcf.evaluation_runs order by run_id").fetchall() == [
        ("monthly",),
        ("users",),
    ]


def test_sources_that_are_encoded_in_pieces_give_the_same_figures(db, monkeypatch):
    def outcome():
        evaluation = db.evaluate(["all:neighbours", "friends:cos-cos", "likes:logip-cos"], **MONTHS)
        return figures(evaluation), evaluation.notices

    whole, notices = outcome()
    monkeypatch.setattr(workspace.Scope, "_source_pieces", lambda scope, source: 3)
    assert outcome() == (pytest.approx(whole, abs=1e-12), notices)
