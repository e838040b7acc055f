"""Table names as users type them."""

import re

from socialcf_sql.errors import UserError

_PART = r'"(?:[^"]|"")+"|`(?:[^`]|``)+`|[^."`][^.]*'


def split_table_name(name: str) -> tuple[str, ...]:
    """`shop.orders` or `shop."order.lines"` as its parts, which are used exactly as typed."""
    if not re.fullmatch(rf"(?:{_PART})(?:\.(?:{_PART})){{0,2}}", name):
        raise UserError(
            f"{name!r} is not a table name. Write TABLE, SCHEMA.TABLE or DATABASE.SCHEMA.TABLE, "
            "with double quotes round a part that holds a dot."
        )
    parts = re.findall(rf"({_PART})(?:\.|\Z)", name)
    return tuple(part[1:-1].replace(part[0] * 2, part[0]) if part[0] in '"`' else part for part in parts)
