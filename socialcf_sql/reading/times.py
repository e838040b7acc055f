"""Find the formats of a column of times. Nothing is guessed: what could mean two things is refused."""

import re
from dataclasses import dataclass, replace

import duckdb

from socialcf_sql.errors import UserError
from socialcf_sql.reading.raw import Job, Raw
from socialcf_sql.templates import render

DAY_FIRST = [f"%d{mark}%m{mark}%Y" for mark in "/.-"] + ["%d/%m/%y", "%d.%m.%y", "%d. %m. %Y"]
SHORT_MONTHS = [
    *("%d %b %Y", "%d-%b-%Y", "%d/%b/%Y", "%d%b%Y", "%d. %b %Y", "%d %b, %Y", "%d-%b-%y", "%d %b %y"),
    *("%b %d, %Y", "%b %d %Y", "%b. %d, %Y", "%Y-%b-%d"),
]
UNAMBIGUOUS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"),
    *SHORT_MONTHS,
    *(date.replace("%b", "%B") for date in SHORT_MONTHS),
    *("%a, %d %b %Y", "%a %b %d %Y", "%A, %B %d, %Y", "%A, %d %B %Y"),
]
CLOCKS = [""] + [
    joint + clock + zone
    for joint in (" ", "T", ", ", " at ")
    for clock in ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%H:%M:%S,%f", "%I:%M:%S %p", "%I:%M %p", "%I:%M%p")
    for zone in ("", "Z", " UTC", " GMT", "%z", " %z")
]
WHOLE_FORMATS = ["%Y%m%dT%H%M%S", "%Y%m%dT%H%M%SZ", "%a %b %d %H:%M:%S %Y", "%a %b %d %H:%M:%S %z %Y"]
ORDERS = ("day-first", "month-first")
NUMBER_FORMATS = ("epoch", "epoch-ms", "excel")
MAX_FORMATS = 20


@dataclass(frozen=True)
class TimeRule:
    """The arguments of the macro `time` in sql/reading/values.sql."""

    first: tuple[str, ...] = ()  # the user's format, which goes before ISO
    formats: tuple[str, ...] = ()
    numbers: str | None = None

    def adding(self, *formats: str) -> "TimeRule":
        return replace(self, formats=self.formats + formats)


def time_rule(job: Job, raw: Raw, field: str) -> TimeRule:
    """Add the format of the first value that cannot be read yet, until there is no such value."""
    given = job.options.date_format
    own = _own_formats(given) if given and given not in ORDERS + NUMBER_FORMATS else []
    rule = TimeRule(first=tuple(own[:1]), numbers=given if given in NUMBER_FORMATS else None)
    either_order = [] if own else [date + clock for date in DAY_FIRST for clock in CLOCKS]
    candidates = own + [date + clock for date in UNAMBIGUOUS for clock in CLOCKS] + WHOLE_FORMATS
    open_formats: list[str] = []
    while value := _first_unread(job, field, rule.adding(*open_formats, *map(_month_first, open_formats))):
        if len(rule.formats) + len(open_formats) >= MAX_FORMATS:
            raise raw.fault(
                field, value, f"is in yet another format, past the limit of {MAX_FORMATS}. Use one."
            )
        if match := _format_of(job, value, either_order + [_month_first(form) for form in either_order]):
            open_formats.append(match if match.startswith("%d") else _month_first(match))
        elif match := _format_of(job, value, candidates):
            rule = replace(rule, first=(*rule.first, match)) if match in own else rule.adding(match)
        else:
            raise raw.fault(field, value, _unreadable(value, given))
    return _choose_order(job, raw, field, rule, open_formats) if open_formats else rule


def _choose_order(job: Job, raw: Raw, field: str, rule: TimeRule, formats: list[str]) -> TimeRule:
    rules = {"day-first": rule.adding(*formats), "month-first": rule.adding(*map(_month_first, formats))}
    against = {order: _first_unread(job, field, rules[order]) for order in ORDERS}
    if (given := job.options.date_format) in ORDERS:
        if value := against[given]:
            raise raw.fault(field, value, _unreadable(value, given))
        return rules[given]
    if against["day-first"] and against["month-first"]:
        other = f"{against['day-first']!r} ({raw.locate(field, against['day-first'])})"
        problem = f"has the day first, but {other} has the month first. Write all dates in one order."
        raise raw.fault(field, against["month-first"], problem)
    if against["day-first"]:
        return rules["month-first"]
    if not against["month-first"]:
        for (value,) in job.run("first_ambiguous_time", field=field, rules=list(rules.values())):
            problem = (
                "could have the day or the month first, and no other date shows which. "
                "Add --date-format day-first or --date-format month-first."
            )
            raise raw.fault(field, value, problem)
    return rules["day-first"]


def _month_first(day_first: str) -> str:
    """Swaps day and month, so it also turns a format back."""
    return "%m".join(part.replace("%m", "%d") for part in day_first.split("%d"))


def _first_unread(job: Job, field: str, rule: TimeRule) -> str | None:
    return next((value for (value,) in job.run("first_unread_time", field=field, rule=rule)), None)


def _format_of(job: Job, value: str, formats: list[str]) -> str | None:
    """The first format that reads the value. Only those with its punctuation are worth a try."""
    marks = _punctuation(value)
    likely = [form for form in formats if marks in _punctuations(form)]
    [(match,)] = (
        job.run("format_of_time", value=value.encode().hex(), formats=likely) if likely else [(None,)]
    )
    return str(match) if match else None


def _punctuation(text: str) -> str:
    return re.sub(r"[^-+:/,.]", "", text)


def _punctuations(form: str) -> set[str]:
    bare = form.replace("%-", "%")
    return {_punctuation(bare.replace("%z", offset)) for offset in ("", "+", "-", "+:", "-:")}


def _own_formats(pattern: str) -> list[str]:
    """The user's pattern, and if it is only a date, also with a time of day after it."""
    try:
        # On a connection of its own, since an error would end the caller's transaction.
        with duckdb.connect() as trial:
            trial.execute(render("reading/format_of_time.sql", value="", formats=[pattern]))
    except duckdb.Error:
        is_valid = False
    else:
        is_valid = "%y" in pattern.lower() and "%Z" not in pattern
    if not is_valid:
        raise UserError(
            f"--date-format {pattern!r} is not a format. Give {', '.join(ORDERS + NUMBER_FORMATS)}, "
            "or a strptime pattern with a year and no zone name, such as '%d/%m/%Y %H:%M'."
        )
    return [pattern] if "%H" in pattern or "%I" in pattern else [pattern + clock for clock in CLOCKS]


def _unreadable(value: str, given: str | None) -> str:
    if given:
        return f"is not a time that --date-format {given!r} can read. Mend the value or the format."
    if value.strip().replace(".", "", 1).isdecimal():
        return (
            "is a number that cannot be read as a time. For a spreadsheet's day numbers add "
            "--date-format excel; for seconds or milliseconds since 1970, epoch or epoch-ms."
        )
    return (
        "cannot be read as a time. Write it like 2012-06-30 14:05:00, leave it empty, "
        "or give its pattern, as in --date-format '%d/%m/%Y %H:%M'."
    )
