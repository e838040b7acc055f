"""The built-in synthetic shop."""

from typing import TYPE_CHECKING

import duckdb

from socialcf_sql.inputs import INPUTS
from socialcf_sql.templates import render

if TYPE_CHECKING:
    import pyarrow

USERS = 2000
NOTICE = (
    f"This is the built-in synthetic shop of {USERS:,} users. Its tastes are planted, so the figures say "
    "nothing about real shops. Give your own data with --data or --db."
)


def synthetic_shop(seed: int = 0, users: int = USERS) -> dict[str, "pyarrow.Table"]:
    with duckdb.connect() as connection:
        return {
            name: connection.sql(
                render("demo/shop.sql", table=name, seed=int(seed), users=int(users))
            ).to_arrow_table()
            for name in INPUTS
        }
