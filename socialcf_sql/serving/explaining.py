"""Why an item has its score for a user."""

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.results import Result
from socialcf_sql.serving.id_lists import Id, id_text
from socialcf_sql.serving.model import fitted_model
from socialcf_sql.workspace import Workspace

BENT_NOTICES = {
    "mm1": "the inner product of the user's attributes with those of the item's users",
    "mm2": "the inner product to which MM2 is then applied",
}


def explain(engine: Engine, user: Id, item: Id) -> Result:
    model = fitted_model(engine)
    scope = model.scope(Workspace(engine))
    user, item = id_text(user), id_text(item)
    if not scope.rows("keys_of_items", scope.call("listed_ids", "item_id", [item])):
        raise UserError(
            f"The model does not know the item {item!r}: nobody had it at the time of `fit`. "
            "Check the id, or fit again."
        )
    table = engine.arrow(scope.call("explanation", *map(engine.dialect.literal, (user, item))), "explanation")
    notices = []
    if bent := scope.call("bent_step"):
        notices.append(
            f"The score of {model.spec} is not a sum over attributes. These add up to {BENT_NOTICES[bent]}."
        )
    if not table.num_rows:
        notices.append(
            "No attribute of this user contributes. The item can appear only as popular, with the score 0."
        )
    return Result(table, tuple(notices))
