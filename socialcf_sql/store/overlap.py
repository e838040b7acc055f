"""Whether a side table meets the interactions. If it does not, its ids are most likely of another kind."""

from collections.abc import Collection

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS
from socialcf_sql.store.catalog import Inputs, id_types, input_options, is_integer
from socialcf_sql.workspace import Scope, Workspace


def input_scope(workspace: Workspace, inputs: Inputs) -> Scope:
    types = id_types(workspace.engine, inputs, ["user_id", "friend_id", "page_id"])
    options = input_options(workspace.engine, inputs)
    return workspace.scope(options | {"integer_ids": all(map(is_integer, types))})


def mismatch(scope: Scope, name: str) -> str | None:
    """The message for a table none of whose users, or items, has an interaction."""
    field = INPUTS[name].ids[0]
    if scope.rows("first_shared_id", name, "either" if name == "friends" else field):
        return None
    theirs, ours = (
        ", ".join(repr(text[:60]) for (text,) in scope.rows("example_ids", table, field))
        for table in (name, "interactions")
    )
    return (
        f"No {field.removesuffix('_id')} in {name} has an interaction. The ids in {name} are like {theirs}, "
        f"and those in interactions like {ours}. If they are of two kinds, name the column that holds "
        f"the same ids with --column {name}.{field}=COLUMN."
    )


def require_overlap(engine: Engine, inputs: Inputs, sources: Collection[str]) -> list[str]:
    """Refuses if one of the sources in use has no overlap. For any other table it returns a notice."""
    scope, notices = input_scope(Workspace(engine), inputs), []
    for name in inputs:
        if name != "interactions" and (message := mismatch(scope, name)):
            if name != "items" and (name in sources or "all" in sources):
                raise UserError(f"{message} Or else leave the {name} out.")
            notices.append(message)
    return notices
