"""Split targets into batches that fit the memory."""

import math
from collections.abc import Iterator

from socialcf_sql.workspace import Scope

# A scored row lives in a hash table and in a sort, and other tables need room too.
BYTES_PER_ROW = 400
# Larger batches are no faster: they only touch more fresh memory.
MOST_ROWS = 4_000_000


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
    rows = pairs + scored + target_count * min(scope.call("option", "k"), items)
    room = min(scope.engine.memory_bytes() / BYTES_PER_ROW, MOST_ROWS)
    count = max(1, min(math.ceil(rows / room), target_count))
    for batch in range(count):
        yield scope.with_options(batches=count, batch=batch)
