"""The paper's Figures 2 to 4: mAP by a target's attributes, and by the share of users or attributes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from socialcf_sql.evaluation.folds import Fold, Folds
from socialcf_sql.evaluation.kept_attributes import KeptAttributes
from socialcf_sql.evaluation.scoring import score
from socialcf_sql.workspace import Collected, Scope

if TYPE_CHECKING:
    import pyarrow

# The fifth step, 100%, is the evaluation itself.
SHARES = (20, 40, 60, 80)
# Every share keeps the targets, and their relevant items, of the whole data.
TARGET_STEPS = ("candidates", "fold_users")


def analyse(folds: Folds, judged: Scope, model: Mapping[str, Any]) -> "pyarrow.Table":
    """`judged` is the scope of the evaluation's metrics. The hits of each share join its hits."""
    source = next(iter(model["sources"] or folds.scope.call("side_inputs")), None)
    pinned = {step: folds.scope.ref(step) for step in TARGET_STEPS}
    # A share of a large shop may be a small one, which keeps attributes that a large one prunes.
    scope = folds.scope.with_options(source=source, fewest_training_users=1).with_tables(**pinned)
    figures = {3: _user_shares(replace(folds, scope=scope), model)}
    if model["sources"]:
        figures[4] = _attribute_shares(replace(folds, scope=scope), model)

    names = list(judged.option("models"))
    hits = Collected("hits", scope.workspace.create("hits", scope.call("select_from", judged.ref("hits"))))
    points = [(figure, 100, model["model_key"]) for figure in figures]
    for figure, shares in figures.items():
        for share, parts in shares:
            variant = {**model, "model_key": len(names)}
            points.append((figure, share, len(names)))
            names.append(names[model["model_key"]])
            for part in parts:
                score(part, [variant], KeptAttributes(), hits.add)
    numbers = [fold.number for fold in folds.usable]
    drawn = judged.with_options(**model, models=names, points=points, source=source, drawn_folds=numbers)
    table = scope.engine.arrow(drawn.with_tables(hits=hits.relation).select("analyses"), "analyses")
    scope.workspace.drop(hits.relation)
    return table


def _user_shares(folds: Folds, model: Mapping[str, Any]) -> Iterator[tuple[int, Iterator[Folds]]]:
    # Who has which attribute does not depend on who trains, so it is encoded once for all shares.
    steps = ("attributes", "user_attributes") if model["sources"] else ()
    with folds.scope.workspace.keeping(map(folds.scope.with_options(**model).ref, steps)):
        for share in SHARES:
            yield share, _with_fewer_users(folds, share)


def _with_fewer_users(folds: Folds, share: int) -> Iterator[Folds]:
    """A fold that is left without training users is not scored, so its targets get 0."""
    workspace = folds.scope.workspace
    is_drawn_by_fold = folds.protocol.split == "returning"
    for group in [[fold] for fold in folds.usable] if is_drawn_by_fold else [folds.usable]:
        select = folds.scope.with_options(share=share, period=group[0].period).select("drawn_user_items")
        user_items = workspace.create("drawn_user_items", select)
        scope = folds.scope.with_options(has_drawn_users=True).with_tables(user_items=user_items)
        wanted = {fold.number for fold in group}
        counted = (Fold(*row) for row in scope.rows("select_from", scope.ref("folds"), ["*"], "fold"))
        if usable := [fold for fold in counted if fold.number in wanted and fold.training_users]:
            yield replace(folds, scope=scope, usable=usable)
        workspace.release("user_items")
        workspace.drop(user_items)


def _attribute_shares(folds: Folds, model: Mapping[str, Any]) -> Iterator[tuple[int, Iterator[Folds]]]:
    workspace = folds.scope.workspace
    lots = workspace.create("attribute_lots", folds.scope.with_options(**model).select("attribute_lots"))
    thinned = folds.scope.with_options(thinned_source=folds.scope.option("source"), attribute_lots=lots)
    for share in SHARES:
        yield share, iter([replace(folds, scope=thinned.with_options(share=share))])
    workspace.drop(lots)
