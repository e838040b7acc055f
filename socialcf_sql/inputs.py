"""The five input tables and their fields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class InputTable:
    name: str
    ids: tuple[str, ...]
    optional: tuple[str, ...] = ()
    time: str | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        return self.ids + self.optional + ((self.time,) if self.time else ())

    @property
    def describes_one_id(self) -> bool:
        """Such a table has one row an id, and may have further columns."""
        return len(self.ids) == 1


INPUTS = {
    table.name: table
    for table in (
        InputTable("interactions", ("user_id", "item_id"), time="occurred_at"),
        InputTable("likes", ("user_id", "page_id"), time="liked_at"),
        InputTable("friends", ("user_id", "friend_id")),
        InputTable("demographics", ("user_id",), ("gender", "age", "location")),
        InputTable("items", ("item_id",), ("title",)),
    )
}
