"""The macros and the view through which analysts reach the model without Python."""

from socialcf_sql.engines.base import Engine
from socialcf_sql.inputs import INPUTS
from socialcf_sql.serving.anonymous import PAIR_INPUTS, anonymous_scope, demographic_fields
from socialcf_sql.serving.model import stored_model
from socialcf_sql.workspace import Workspace

MACROS = ("recommend", "recommend_users", "recommend_for", "explanation")
SIMILARITY_VIEW = "attribute_item_similarity"


def publish(engine: Engine) -> None:
    """Their text depends on the model and on the inputs' columns, so this follows a change of either."""
    model = stored_model(engine)
    if model is None:
        return
    scope = model.scope(Workspace(engine))
    fields = demographic_fields(scope)
    anonymous = anonymous_scope(
        scope,
        {name: scope.call("duckdb_unnested", column, name) for name, (_, column) in PAIR_INPUTS.items()},
        {field: engine.dialect.quote(field) for field in fields},
    )
    user_id_type = engine.column_types(engine.own("interactions"))["user_id"]
    further_fields = [field for field in fields if field not in INPUTS["demographics"].fields]
    scope.rows("duckdb_recommend", user_id_type)
    scope.rows("duckdb_recommend_users")
    anonymous.rows("duckdb_recommend_for", further_fields)
    scope.rows("duckdb_explanation")
    similarity = scope.call("named_similarity" if scope.call("sources") else "no_similarity")
    engine.replace_view(engine.own(SIMILARITY_VIEW), similarity)


def withdraw(engine: Engine) -> None:
    for macro in MACROS:
        engine.run("drop", engine.own(macro), "macro table")
    engine.run("drop", engine.own(SIMILARITY_VIEW), "view")
