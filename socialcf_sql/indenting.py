"""Indent rendered SQL. Macros nest, and each brings the indentation of its own file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(r"""--[^\n]*|'[^']*'|"[^"]*"|`[^`]*`|\s+|[\w.]+|.""")
CLOSER = {"(": ")", "case": "end"}
CLAUSE = re.compile(
    r"(with|select|from|where|group by|having|order by|limit|union|values|(inner|left|cross) join)\b"
    r"|(create|drop|set|insert|delete|lock)\b|\w+ as \($"
)
# A bracket or a case that is longer than this gets lines of its own.
WIDEST = 80
STEP = "    "


@dataclass
class _Group:
    opener: str
    parts: "list[str | _Group]"

    def flat(self) -> str:
        inside = "".join(part if isinstance(part, str) else part.flat() for part in self.parts)
        return self.opener + inside + CLOSER[self.opener]


def indented(sql: str) -> str:
    """The same tokens. Only the white space between them changes."""
    return "\n".join(_lines(_parts(iter(TOKEN.findall(sql.strip())), None), "", is_case=False))


def _parts(tokens: Iterator[str], closer: str | None) -> list[str | _Group]:
    parts: list[str | _Group] = []
    for token in tokens:
        if token == closer:
            break
        if token.isspace():
            # A line of blanks is left by a template's tag; an empty line is meant.
            token = "\n\n" if "\n\n" in token else "\n" if "\n" in token else " "
        parts.append(_Group(token, _parts(tokens, CLOSER[token])) if token in CLOSER else token)
    return parts


def _lines(parts: list[str | _Group], margin: str, is_case: bool) -> list[str]:
    lines: list[str] = []
    # After a group, the line goes on at the indentation of the one that opened it.
    text, indent = "", None

    def end_line() -> str:
        nonlocal text, indent
        line, previous = text.strip(), lines[-1].strip() if lines else ""
        if indent is None:
            indent = margin if _is_outermost(line, previous, is_case) else margin + STEP
        lines.extend([indent + line] if line else [])
        used, text, indent = indent, "", None
        return used

    for part in parts:
        if isinstance(part, str) and part not in ("\n", "\n\n"):
            if is_case and (part in ("when", "else") or (part == "then" and len(text) > WIDEST // 2)):
                end_line()
            text += part
        elif isinstance(part, str):
            end_line()
            lines += [""] if part == "\n\n" and lines and lines[-1] else []
        elif len(flat := part.flat()) <= WIDEST and "\n" not in flat:
            text += flat
        else:
            text += part.opener
            outer = end_line()
            lines += _lines(part.parts, outer + STEP, is_case=part.opener == "case")
            text, indent = CLOSER[part.opener], outer
    end_line()
    return lines[:-1] if lines and not lines[-1] else lines


def _is_outermost(line: str, previous: str, is_case: bool) -> bool:
    if not previous or previous.endswith(";"):
        return True
    if is_case:
        return line.startswith(("when", "else"))
    if line.startswith("--"):
        return previous.startswith("--") or not previous.endswith(",")
    return bool(CLAUSE.match(line))
