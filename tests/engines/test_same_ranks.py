"""Every source and every SQL model ranks alike on every engine."""

import os
from itertools import cycle, product

import pytest
from same import assert_same

from socialcf_sql.specs import parse_spec
from socialcf_sql.store.catalog import input_options, stored_inputs
from socialcf_sql.workspace import Workspace

SOURCES = ["likes", "friends", "demographics", "items"]
PAIRS = product(["ip", "binip", "logip", "cos", "jaccard", "pearson"], ["ip", "binip", "logip", "cos"])
METHODS = [f"{mm1}-{mm2},tau=0.5,order={order}" for mm1, mm2 in PAIRS for order in ("items", "users")]
NEIGHBOURS = [f"{source}:neighbours,size=5" for source in [*SOURCES, "likes+friends+demographics+items"]]
EVERY_METHOD = [
    f"{source}:{method}" for method, source in zip(METHODS, cycle([*SOURCES, "all"]), strict=False)
]
# A query takes Spark seconds however small the data. These have each source, metric and order.
SOME = [
    "likes:cos-cos",
    "likes:binip-ip,tau=1",
    "likes:logip-cos",
    "likes:pearson-logip,order=users",
    "friends:jaccard-cos",
    "friends:ip-binip,order=users",
    "demographics:cos-cos,order=users",
    "items:cos-ip",
]


def models(engine):
    if os.environ.get("SOCIALCF_EVERYTHING") and engine != "spark":
        return [f"{source}:{method}" for source in [*SOURCES, "all"] for method in METHODS] + NEIGHBOURS
    if os.environ.get("SOCIALCF_EVERYTHING") or engine == "postgres":
        return EVERY_METHOD + NEIGHBOURS
    return SOME + NEIGHBOURS[-1:]


def lists(database, specs):
    """What `recommend` selects for everyone. One workspace spares the models the steps that they share."""
    engine = database.engine
    inputs = stored_inputs(engine)
    with Workspace(engine) as workspace:
        base = workspace.scope(input_options(engine, inputs) | {"target_users": engine.own("demographics")})
        for spec in specs:
            scope = base.with_options(**parse_spec(spec).options(inputs))
            yield engine.rows(scope.select("recommendations"), spec)


def test_ranks_are_the_same(warehouse, in_place, expected):
    specs = ["popular", *models(warehouse.name)]
    for spec, found, wanted in zip(specs, lists(in_place, specs), lists(expected, specs), strict=True):
        assert_same(found, wanted, spec)


@pytest.mark.parametrize("split", ["monthly", "users", "returning"])
def test_metrics_are_the_same(warehouse, in_place, expected, split, request):
    if split != "monthly":
        request.getfixturevalue("unless_slow")
    specs = (
        ["all:neighbours"] if warehouse.name == "spark" else ["popular", "likes:cos-cos", "all:neighbours"]
    )
    options = {"split": split, "folds": 2, "min_likes": 2, "start": None if split == "users" else "2020-04"}
    found, wanted = in_place.evaluate(specs, **options), expected.evaluate(specs, **options)
    assert_same(found.folds, wanted.folds)
    assert found.notices == wanted.notices
    stored = (
        f"select model, metric, mean, ci95 from socialcf.evaluation_summary where run_id = {found.run_id}"
    )
    assert_same(warehouse.query(stored), wanted.summary)
