"""Text files: their bytes, their encoding and their lines."""

import codecs
import gzip
import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import charset_normalizer

from socialcf_sql.errors import UserError
from socialcf_sql.reading.options import MAX_LINE_LENGTH

BLOCK_BYTES = 1 << 20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BOM = "\ufeff"


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        with path.open("rb") as file:
            self.is_gzipped = file.read(2) == b"\x1f\x8b"
        self.encoding = _checked(encoding or self._detect_encoding())

    def blocks(self) -> Iterator[bytes]:
        """The bytes, cut at line ends."""
        with self._open() as file:
            while block := file.read(BLOCK_BYTES):
                # In UTF-16, which has NULs, a newline byte may be half a character.
                yield block if b"\0" in block[:4096] else block + file.readline(MAX_LINE_LENGTH)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines; every kind of line end becomes a newline."""
        with io.TextIOWrapper(self._open(), self.encoding, errors="surrogateescape") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), 1):
                if len(line) > MAX_LINE_LENGTH:
                    raise UserError(
                        f"{self.path}, line {number} is longer than the limit of {MAX_LINE_LENGTH:,} "
                        "characters. Check that the file has one row a line."
                    )
                yield number, line if line.isascii() else self._decoded(number, line)

    def text(self) -> str:
        with io.TextIOWrapper(self._open(), self.encoding) as file:
            return file.read().lstrip(BOM)

    def opening(self) -> str:
        """The first two characters that are not white space."""
        with io.TextIOWrapper(self._open(), self.encoding, errors="replace") as file:
            return "".join(file.read(4096).lstrip(BOM).split())[:2]

    def _decoded(self, number: int, line: str) -> str:
        try:
            line.encode()
        except UnicodeEncodeError:
            raise UserError(
                f"{self.path}, line {number} is not {self.encoding} text. Save the file as UTF-8, "
                "or name its encoding with --encoding."
            ) from None
        return line.lstrip(BOM)

    def _open(self) -> "gzip.GzipFile | io.BufferedReader":
        return gzip.open(self.path) if self.is_gzipped else self.path.open("rb")

    def _detect_encoding(self) -> str:
        # ASCII says nothing about the encoding, and the first accent may come after a million lines.
        sample = next((block for block in self.blocks() if not block.isascii()), b"")
        matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, threshold=1.0)
        # Not best(), which on a short file may rank cp1252 above valid UTF-8.
        possible = {name for match in matches for name in match.could_be_from_charset}
        if not possible:
            raise UserError(
                f"{self.path} is not text in UTF-8, UTF-16 or cp1252. Name its encoding with --encoding."
            )
        return min(possible, key=ENCODINGS.index)


def _checked(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise UserError(f"There is no encoding {encoding!r}. Try utf-8, utf-16, cp1252 or latin-1.") from None
    return codecs.lookup(encoding).name
