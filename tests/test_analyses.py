"""The paper's Figures 2 to 4, against plain evaluations of inputs that were cut down beforehand."""

import hashlib

import pandas as pd
import pytest
import reference
from reference import Reference
from scipy import stats
from shops import make_shop

import socialcf_sql as scf

MONTH = {"start": "2020-05", "folds": 1, "min_likes": 0}
CUTOFF = pd.Timestamp("2020-05-01")
SHARES = (20, 40, 60, 80, 100)


@pytest.fixture(scope="module")
def shop():
    return make_shop(5, users=170, items=30, pages=25)


def is_drawn(ids, purpose, share, seed=0):
    """The rule as docs/evaluation.md gives it."""
    lots = [int(hashlib.md5(f"{seed}:{purpose}:{value}".encode()).hexdigest()[:8], 16) % 100 for value in ids]
    return pd.Series(lots, index=ids.index) < share


def evaluated(shop, models, **options):
    with scf.connect() as db:
        db.load(**shop)
        return db.evaluate(models, **options)


def maps(shop, models, **options):
    return [row["mean"] for row in evaluated(shop, models, **options).summary if row["metric"] == "map@100"]


def curves(evaluation, figure):
    points = evaluation.analyses.to_pandas().query("figure == @figure")
    assert points.targets.nunique() == 1
    return {share: list(points[points.level == share]["mean"]) for share in SHARES}


def test_shares_are_those_of_inputs_cut_down_beforehand(shop):
    # One model for each plan that computes hits, so that none can ignore the shares.
    models = ["likes:cos-cos", "likes:logip-ip,min_users=2", "all:neighbours"]
    evaluation = evaluated(shop, models, analyse=models, seed=3, **MONTH)
    by_users, by_pages = curves(evaluation, 3), curves(evaluation, 4)
    orders, likes = shop["interactions"], shop["likes"]
    is_new = orders.groupby("user_id").occurred_at.transform("min") >= CUTOFF
    for share in (20, 80):
        fewer_users = {**shop, "interactions": orders[is_new | is_drawn(orders.user_id, "users", share, 3)]}
        assert by_users[share] == pytest.approx(maps(fewer_users, models, **MONTH))
        fewer_pages = {**shop, "likes": likes[is_drawn(likes.page_id, "attributes", share, 3)]}
        assert by_pages[share] == pytest.approx(maps(fewer_pages, models, **MONTH))
    for curve in (by_users, by_pages):
        assert all(small != whole for small, whole in zip(curve[20], curve[100], strict=True))


def test_without_likes_the_share_is_of_the_models_own_source(shop):
    friends, orders = shop["friends"], shop["interactions"]
    shop = {"interactions": orders, "friends": friends}
    models = ["friends:cos-cos,directed", "friends:neighbours,directed"]
    evaluation = evaluated(shop, models, analyse=models, **MONTH)
    fewer_friends = {**shop, "friends": friends[is_drawn(friends.friend_id, "attributes", 40)]}
    assert curves(evaluation, 4)[40] == pytest.approx(maps(fewer_friends, models, **MONTH))
    is_new = orders.groupby("user_id").occurred_at.transform("min") >= CUTOFF
    fewer_users = {**shop, "interactions": orders[is_new | is_drawn(orders.user_id, "users", 40)]}
    assert curves(evaluation, 3)[40] == pytest.approx(maps(fewer_users, models, **MONTH))
    assert {row["source"] for row in evaluation.analyses if row["figure"] != 3} == {"friends"}


@pytest.mark.parametrize(
    ("split", "spec"),
    [("users", "likes:cos-cos"), ("monthly", "likes:cos-cos"), ("returning", "items:cos-cos")],
)
def test_every_fold_trains_on_the_drawn_users_and_keeps_its_targets(shop, split, spec):
    start = None if split == "users" else "2020-04"
    by_fold = []
    for _, visible, relevant in reference.folds(shop, split, 2, start, min_likes=2):
        orders = visible["interactions"]
        kept = orders[is_drawn(orders.user_id, "users", 60) | orders.user_id.isin(relevant)]
        model = Reference({**visible, "interactions": kept}, spec)
        lists = {user: [row[0] for row in model.ranked(user, 100, False)] for user in relevant}
        by_fold.append(reference.metrics(lists, relevant)["map@100"])
    evaluation = evaluated(shop, spec, analyse=spec, split=split, start=start, folds=2, min_likes=2)
    [point] = [row for row in evaluation.analyses if (row["figure"], row["level"]) == (3, 60)]
    assert point["mean"] == pytest.approx(sum(by_fold) / 2)
    assert point["ci95"] == pytest.approx(stats.t.ppf(0.975, 1) * stats.sem(by_fold))


def test_figure_2_groups_the_targets_by_the_likes_that_count_for_them(shop):
    [(_, visible, relevant)] = reference.folds(shop, "monthly", 1, "2020-05")
    model, likes = Reference(visible, "likes:cos-cos"), visible["likes"]
    counts = {user: likes[likes.user_id == user].page_id.nunique() for user in relevant}
    points = [
        row
        for row in evaluated(shop, "likes:cos-cos", analyse="best", **MONTH).analyses
        if row["figure"] == 2
    ]
    assert sum(point["targets"] for point in points) == len(relevant)
    for point in points:
        members = [user for user in relevant if point["fewest"] <= counts[user] <= point["most"]]
        scores = [
            reference.metrics(
                {user: [row[0] for row in model.ranked(user, 100, False)]}, {user: relevant[user]}
            )["map@100"]
            for user in members
        ]
        assert point["targets"] == len(members)
        assert point["mean"] == pytest.approx(sum(scores) / len(scores))
        if len(scores) > 1:
            assert point["ci95"] == pytest.approx(stats.t.ppf(0.975, len(scores) - 1) * stats.sem(scores))


def test_figure_2_has_six_groups_of_equal_size_where_counts_differ():
    users = [f"u{number}" for number in range(36)]
    shop = {
        "interactions": pd.DataFrame({"user_id": users, "item_id": "book"}),
        "likes": pd.DataFrame(
            [(user, f"p{page}") for count, user in enumerate(users) for page in range(count)],
            columns=["user_id", "page_id"],
        ),
    }
    points = evaluated(shop, "popular", analyse="best", folds=2, min_likes=0).analyses
    groups = [(row["fewest"], row["most"], row["targets"]) for row in points if row["figure"] == 2]
    assert groups == [(first, first + 5, 6) for first in range(0, 36, 6)]


def test_a_share_without_training_users_scores_0():
    users = pd.Series([f"u{number}" for number in range(20)])
    lone = users[~is_drawn(users, "users", 80)].iloc[0]
    orders = pd.DataFrame(
        {
            "user_id": [lone, "new"],
            "item_id": "book",
            "occurred_at": pd.to_datetime(["2020-04-01", "2020-05-02"]),
        }
    )
    evaluation = evaluated({"interactions": orders}, "popular", analyse="best", **MONTH)
    assert curves(evaluation, 3) == {20: [0], 40: [0], 60: [0], 80: [0], 100: [1]}


def test_the_command_prints_and_stores_the_analyses(cli, db_file):
    ran = cli(
        *("evaluate", "--db", db_file, "--model", "popular", "--analyse", "friends:cos-cos"),
        *("--start", "2020-05", "--folds", 1, "--min-likes", 0, "--format", "json"),
    )
    assert {row["figure"] for row in ran.json["analyses"]} == {2, 3, 4}
    with scf.connect(db_file) as db:
        for name in ("analyses", "lifts"):
            stored = db.engine.arrow(f"select * exclude (run_id) from socialcf.evaluation_{name}", name)
            assert stored.to_pylist() == ran.json[name]


def test_past_the_limit_a_report_draws_the_shares_from_the_largest_fold(db, monkeypatch, tmp_path):
    monkeypatch.setattr("socialcf_sql.evaluation.folds.MOST_TARGETS", 5)
    model, page = "likes:cos-cos", tmp_path / "report.html"
    evaluation = db.evaluate(model, analyse=model, start="2020-03", folds=3, min_likes=0, report=page)
    by_fold = (
        evaluation.folds.to_pandas().query("metric == 'users' and model == @model").set_index("fold").value
    )
    month = f"2020-{3 + by_fold[::-1].idxmax():02}"
    alone = db.evaluate(model, analyse=model, start=month, folds=1, min_likes=0).analyses.to_pandas()
    drawn = evaluation.analyses.to_pandas()
    shares = (points.query("figure > 2").reset_index(drop=True) for points in (drawn, alone))
    pd.testing.assert_frame_equal(*shares)
    assert drawn.query("figure == 2").targets.sum() == by_fold.sum()
    assert page.read_text("utf-8").count("Figures 3 and 4 need eight more fits") == 2
