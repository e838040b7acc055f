"""What a caller hands to the reader, and the reader's limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import pandas
    import pyarrow

Source: TypeAlias = "str | Path | pandas.DataFrame | pyarrow.Table"

MAX_ID_LENGTH = 2_000
MAX_LINE_LENGTH = 2_000_000


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    date_format: str | None = None
