"""Split targets into batches that fit the memory."""

from collections.abc import Iterator

from socialcf_sql.workspace import Scope


def batches(scope: Scope, targets: str, profiles: str) -> Iterator[Scope]:
    """A scope for each batch of the step `targets`, whose attributes are in the step `profiles`."""
    profile_table = scope.ref(profiles) if scope.call("sources") else None
    [(target_count, links, users, items, interactions)] = scope.rows(
        "work_size", scope.ref(targets), profile_table
    )
    pairs = min(int(links), target_count * users)
    scored = min(pairs * interactions / max(users, 1), target_count * items)
    if scope.call("family") == "neighbours":
        scored = min(scored, target_count * scope.call("option", "size") * interactions / max(users, 1))
    if scope.call("family") == "factors":
        pairs *= bool(scope.option("neighbours_weight"))
        scored = target_count * min(items, scope.option("learning")["items"])
    elif scope.call("is_fast"):
        route = scope.option("route") or scope.call("route", scope.call("mm1"))
        scored = min(scored, target_count * scope.rows("summed_item_count", route)[0][0])
        pairs = pairs if route == "buyers" else 0
    rows = pairs + scored + target_count * min(scope.call("option", "k"), items)
    count = max(1, min(scope.workspace.pieces(rows), target_count))
    for batch in range(count):
        yield scope.with_options(batches=count, batch=batch)
