"""Serving someone who has no id, from attributes given with the request."""

from collections.abc import Mapping

from socialcf_sql.inputs import INPUTS
from socialcf_sql.workspace import Scope

# What can be given as a list: the input that it stands in for, and the column of the ids.
PAIR_INPUTS = {
    "likes": ("likes", "page_id"),
    "friends": ("friends", "friend_id"),
    "items": ("interactions", "item_id"),
}


def demographic_fields(scope: Scope) -> list[str]:
    stored = scope.call("input_fields", "demographics")
    return [
        field for field in {**dict.fromkeys(INPUTS["demographics"].fields), **stored} if field != "user_id"
    ]


def anonymous_scope(scope: Scope, lists: Mapping[str, str], demographics: Mapping[str, str]) -> Scope:
    """`lists` holds a relation of ids for each of PAIR_INPUTS, and `demographics` an expression a field."""
    columns = {key: column for key, column in scope.option("columns").items() if key.startswith("items.")}
    columns |= {f"demographics.{field}": scope.dialect.quote(field) for field in demographics}
    return scope.with_options(
        **{PAIR_INPUTS[name][0]: scope.call("anonymous_pairs", ids) for name, ids in lists.items()},
        demographics=scope.call("anonymous_demographics", demographics),
        friends_by_friend=None,
        columns=columns,
        target_users=scope.call("anonymous_user"),
    )
