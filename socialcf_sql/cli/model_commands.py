"""The commands that fit and serve a model."""

from typing import Annotated

from typer import Option

from socialcf_sql.cli.options import Common, Db, assignments, with_common_options
from socialcf_sql.cli.output import show
from socialcf_sql.errors import UserError


@with_common_options
def fit(
    common: Common,
    db: Db,
    model: Annotated[str | None, Option(metavar="SPEC", help="Default: all:neighbours.")] = None,
) -> None:
    """Fit a model, and serve it from now on."""
    with common.database(db) as database:
        result = database.fit() if model is None else database.fit(model)
    show(result, common.format)


@with_common_options
def recommend(
    common: Common,
    db: Db,
    user: Annotated[list[str] | None, Option(metavar="ID", help="A user. Repeatable.")] = None,
    users: Annotated[str | None, Option(metavar="TABLE", help="A table, view or file of user ids.")] = None,
    like: Annotated[
        list[str] | None, Option(metavar="PAGE", help="An anonymous user's page. Repeatable.")
    ] = None,
    friend: Annotated[list[str] | None, Option(metavar="ID", help="Their friend. Repeatable.")] = None,
    item: Annotated[
        list[str] | None, Option(metavar="ID", help="An item that they have. Repeatable.")
    ] = None,
    gender: Annotated[str | None, Option(help="Their gender.")] = None,
    age: Annotated[float | None, Option(help="Their age.")] = None,
    location: Annotated[str | None, Option(help="Their location.")] = None,
    demographic: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A further demographic.")
    ] = None,
    k: Annotated[int, Option("-k", metavar="N", help="The length of each list.")] = 10,
    only: Annotated[
        str | None, Option(metavar="TABLE", help="Rank only these items: a table, view or file.")
    ] = None,
    exclude: Annotated[str | None, Option(metavar="TABLE", help="Never rank these items.")] = None,
    keep_owned: Annotated[bool, Option("--keep-owned", help="Also rank items that the user has.")] = False,
    into: Annotated[str | None, Option(metavar="TABLE", help="Write the rows to this table.")] = None,
    replace: Annotated[bool, Option("--replace", help="Let --into overwrite a table of yours.")] = False,
) -> None:
    """Rank items for users. With none named, for all who have no interaction."""
    if user and users is not None:
        raise UserError("Give --user or --users, not both.")
    with common.database(db, read_only=into is None) as database:
        result = database.recommend(
            user or users,
            k,
            likes=like,
            friends=friend,
            items=item,
            gender=gender,
            age=age,
            location=location,
            demographics=assignments("--demographic", demographic),
            only=only,
            exclude=exclude,
            keep_owned=keep_owned,
            into=into,
            replace=replace,
        )
    show(result, common.format)


@with_common_options
def explain(
    common: Common,
    db: Db,
    user: Annotated[str, Option(metavar="ID", help="The user.")],
    item: Annotated[str, Option(metavar="ID", help="The item.")],
) -> None:
    """Show what each attribute adds to an item's score."""
    with common.database(db, read_only=True) as database:
        result = database.explain(user, item)
    show(result, common.format)


@with_common_options
def forget(
    common: Common, db: Db, user: Annotated[list[str], Option(metavar="ID", help="The user. Repeatable.")]
) -> None:
    """Remove a user from the loaded inputs and from the model."""
    with common.database(db) as database:
        result = database.forget(user)
    show(result, common.format)
