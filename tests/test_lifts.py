"""Lifts over Most Popular and the further metrics, against SciPy, trec_eval and the dense reference."""

import ir_measures
import pandas as pd
import pytest
import reference
from reference import Reference
from scipy import stats
from shops import make_shop

import socialcf_sql as scf
from socialcf_sql.evaluation import folds

MODELS = ["popular", "likes:cos-cos", "likes:binip-ip", "friends:neighbours"]


def top_lists(visible, spec, relevant, k=10):
    model = Reference(visible, spec)
    return {user: model.ranked(user, k, backfill=False) for user in relevant}


def trec_eval(measure, ranked, relevant):
    """The measure for each target. trec_eval skips those without a list, who score 0."""
    answers = {user: dict.fromkeys(items, 1) for user, items in relevant.items()}
    run = {user: {row[0]: -float(place) for place, row in enumerate(rows)} for user, rows in ranked.items()}
    found = ir_measures.iter_calc([measure], answers, {user: rows for user, rows in run.items() if rows})
    return pd.Series({row.query_id: row.value for row in found}).reindex(list(relevant)).fillna(0)


@pytest.mark.parametrize("split", ["users", "returning"])
def test_further_metrics(connection, split):
    shop, start = make_shop(2, users=90, items=40), "2020-04" if split == "returning" else None
    # One user with more relevant items than a list has places.
    many = pd.DataFrame(
        {"user_id": "a", "item_id": shop["items"].item_id[:15], "occurred_at": pd.Timestamp("2020-05-20")}
    )
    shop["interactions"] = pd.concat([shop["interactions"], many], ignore_index=True)
    expected = {}
    for fold, visible, relevant in reference.folds(shop, split, 2, start):
        popular = top_lists(visible, "popular", relevant)
        for spec in MODELS:
            ranked = top_lists(visible, spec, relevant)
            pairs = [(user, row[0]) for user, rows in ranked.items() for row in rows]
            shared = sum(item in [row[0] for row in popular[user]] for user, item in pairs)
            personal = sum(any(row[2] == "model" for row in rows) for rows in ranked.values())
            figures = {
                "ndcg@10": trec_eval(ir_measures.nDCG @ 10, ranked, relevant).mean(),
                "hit_rate@10": trec_eval(ir_measures.Success @ 10, ranked, relevant).mean(),
                "served": sum(map(bool, ranked.values())) / len(relevant),
                "personalised@10": personal / len(relevant),
                "coverage@10": len({item for _, item in pairs}) / visible["interactions"].item_id.nunique(),
                "popular_overlap@10": shared / max(len(pairs), 1),
            }
            expected |= {(spec, fold, name): value for name, value in figures.items()}
    db = scf.connect(connection)
    db.load(**shop)
    evaluation = db.evaluate(MODELS, split=split, start=start, folds=2, min_likes=0, all_metrics=True)
    actual = {(row["model"], row["fold"], row["metric"]): row["value"] for row in evaluation.folds}
    assert {key: actual[key] for key in expected} == pytest.approx(expected)
    assert any(0 < value < 1 for (_, _, name), value in expected.items() if name == "served")


def test_past_the_limit_lists_come_from_the_largest_fold(db, monkeypatch):
    monkeypatch.setattr(folds, "MOST_TARGETS", 5)
    evaluation = db.evaluate("likes:cos-cos", split="users", folds=3, min_likes=0, all_metrics=True)
    values = evaluation.folds.to_pandas().pivot(index="fold", columns="metric", values="value")
    assert list(values.dropna().users) == [values.users.max()]
    assert any("largest fold" in notice for notice in evaluation.notices)


def test_the_plain_evaluation_makes_no_lists_and_hides_the_baseline(shop):
    class Steps(scf.Listener):
        seen = frozenset()

        def statement(self, step, sql):
            self.seen |= {step}

    with scf.connect(listener=(steps := Steps())) as db:
        db.load(**shop)
        evaluation = db.evaluate("likes:cos-cos", folds=1, min_likes=0)
    assert "lifts" in steps.seen
    assert "top_lists" not in steps.seen
    assert evaluation.models == [row["model"] for row in evaluation.lifts] == ["likes:cos-cos"]


def test_the_interval_is_that_of_the_paired_t_test_over_folds(db):
    evaluation = db.evaluate(MODELS, split="users", folds=4, min_likes=0)
    maps = (
        evaluation.folds.to_pandas()
        .query("metric == 'map@100'")
        .pivot(index="fold", columns="model", values="value")
    )
    for row in evaluation.lifts:
        test, baseline = stats.ttest_rel(maps[row["model"]], maps.popular), maps.popular.mean()
        low, high = test.confidence_interval()
        assert (row["difference"], row["difference_ci95"]) == pytest.approx(
            ((high + low) / 2, (high - low) / 2)
        )
        assert row["lift"] == pytest.approx(maps[row["model"]].mean() / baseline - 1)
        assert row["lift_ci95"] == pytest.approx((high - low) / 2 / baseline)
        assert row["verdict"] == ("better" if low > 0 else "worse" if high < 0 else "unclear")
    assert {row["verdict"] for row in evaluation.lifts} == {"worse", "unclear"}


def test_a_single_fold_is_paired_over_its_targets(db, shop):
    [(_, visible, relevant)] = reference.folds(shop, "monthly", 1, "2020-05")
    scores = [
        trec_eval(ir_measures.AP @ 100, top_lists(visible, spec, relevant, 100), relevant)
        for spec in MODELS[:2]
    ]
    low, high = stats.ttest_rel(scores[1], scores[0]).confidence_interval()
    [row] = db.evaluate(MODELS[1], start="2020-05", folds=1, min_likes=0).lifts
    assert (row["difference"], row["difference_ci95"]) == pytest.approx(((high + low) / 2, (high - low) / 2))


def test_the_verdict_is_plain(cli):
    ran = cli("evaluate", "--model", "demographics:cos-cos", "--split", "users", "--folds", 4)
    assert "demographics:cos-cos does not beat Most Popular" in ran.out


def test_the_popular_list_under_another_name_does_not_beat_it(db):
    spec = "likes:cos-cos,min_users=1000"
    evaluation = db.evaluate(spec, split="users", folds=3, min_likes=0, backfill=True)
    assert f"{spec} does not clearly beat Most Popular: its mAP is the same" in evaluation.verdict


def test_the_plain_json_has_only_the_papers_metrics(cli, db_file):
    printed = cli("evaluate", "--db", db_file, "--folds", 1, "--min-likes", 0, "--format", "json").json
    assert list(printed) == ["summary", "folds"]
    assert {row["metric"].split("@")[0] for row in printed["summary"]} == {"map", "precision", "recall"}
