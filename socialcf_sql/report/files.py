"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from socialcf_sql.errors import UserError


def check_writable(path: Path) -> None:
    with _draft_of(path) as draft:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise UserError(f"Cannot write {path}: it is read-only, or not a file. Choose another name.")
        draft.touch(exist_ok=False)


def write_atomically(path: Path, content: bytes) -> None:
    with _draft_of(path) as draft:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(content)
        draft.replace(path.resolve())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A name in the same folder, since only there is a rename atomic."""
    draft = path.resolve().parent / f".socialcf-{secrets.token_hex(8)}.part"
    try:
        yield draft
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Choose a folder that exists, has room and is yours."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
