"""How a database is opened."""

from dataclasses import dataclass

DEFAULT_SCHEMA = "socialcf"


@dataclass(frozen=True)
class Settings:
    schema: str = DEFAULT_SCHEMA
    read_only: bool = False
    create: bool = True
    memory_limit: str | None = None
    threads: int | None = None
    wait: float = 0
