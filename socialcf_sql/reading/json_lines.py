"""JSON Lines, or one JSON list of objects. Numbers keep their digits as written."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from socialcf_sql.errors import UserError
from socialcf_sql.reading.headers import spelling
from socialcf_sql.reading.raw import Job, Raw, Record, numbered_by
from socialcf_sql.reading.text import TextFile

DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def read_json(job: Job, file: TextFile, *, is_list: bool) -> Raw:
    where, unit = str(file.path), "entry" if is_list else "line"
    objects = _listed_objects if is_list else _line_objects
    # Any object may be the first to have a key, or spell it in another way.
    keys = dict.fromkeys(chain.from_iterable(entry for _, entry in objects(file)))
    if not keys:
        raise UserError(f"{where} is empty. Export it again.")
    found = list(keys)
    selected = job.wanted.select(found, where)
    aliases = {
        field: [key for key in found if key != found[index] and spelling(key) == spelling(found[index])]
        for field, index in selected.items()
    }

    def cell(number: int, entry: dict[str, Any], field: str) -> str | None:
        key = found[selected[field]]
        value = entry[key] if key in entry else next((entry[k] for k in aliases[field] if k in entry), None)
        if value is None or isinstance(value, str):
            return value
        if not isinstance(value, bool) and field in job.wanted.names:
            raise UserError(
                f"{where}, {unit} {number}: {key!r} holds a list or an object. Give each row a single value."
            )
        return json.dumps(value, ensure_ascii=False)

    def records() -> Iterator[Record]:
        own_keys = [(field, found[index]) for field, index in selected.items()]
        for number, entry in objects(file):
            yield (
                number,
                [
                    value if type(value := entry.get(key)) is str else cell(number, entry, field)
                    for field, key in own_keys
                ],
            )

    job.insert(records(), {field: index for index, field in enumerate(selected)})
    return Raw(where, found, selected, numbered_by(job, unit))


def _line_objects(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in file.lines():
        if not line.isspace() and line:
            yield number, _as_object(_decode(line.rstrip(), file, number), file, "line", number)


def _listed_objects(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, entry in enumerate(_decode(file.text(), file, 1), 1):
        yield number, _as_object(entry, file, "entry", number)


def _decode(text: str, file: TextFile, first_line: int) -> Any:
    try:
        return DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise UserError(
            f"{file.path}, line {first_line + error.lineno - 1} is not valid JSON ({error.msg}). "
            "Mend it, so that each line holds one whole object."
        ) from None
    except RecursionError:
        raise UserError(f"{file.path}, line {first_line} is nested too deeply. Give flat objects.") from None


def _as_object(entry: object, file: TextFile, unit: str, number: int) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise UserError(
            f'{file.path}, {unit} {number} is not an object. Write each row like {{"user_id": "u1", ...}}.'
        )
    return entry
