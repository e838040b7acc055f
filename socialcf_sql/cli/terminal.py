"""Notices and the progress bar, on standard error."""

import sys
import time
import unicodedata
from typing import TYPE_CHECKING, Self

from socialcf_sql.indenting import indented
from socialcf_sql.listener import Listener

if TYPE_CHECKING:
    from rich.progress import Progress

SECONDS_BEFORE_THE_BAR = 1.0


def printable(text: str, keep: str = "") -> str:
    """Control characters are spelled out, so that no data can steer the terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(character)[1:-1] if _is_control(character) and character not in keep else character
        for character in text
    )


def _is_control(character: str) -> bool:
    reorders = unicodedata.bidirectional(character) in ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")
    return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


class TerminalListener(Listener):
    def __init__(self, show_sql: bool) -> None:
        self._show_sql, self._started = show_sql, time.monotonic()
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bar:
            self._bar.stop()

    def notice(self, text: str) -> None:
        print(printable(text), file=sys.stderr)

    def statement(self, step: str, sql: str) -> None:
        if self._show_sql:
            sys.stderr.write(printable(f"-- {step}\n{indented(sql)};\n\n", keep="\n"))

    def progress(self, label: str, done: float, total: float) -> None:
        if not sys.stderr.isatty() or time.monotonic() - self._started < SECONDS_BEFORE_THE_BAR:
            return
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
            text = progress.TextColumn("{task.description}", markup=False)
            self._bar = progress.Progress(
                *columns, text, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("")
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=printable(label), completed=done, total=total)
