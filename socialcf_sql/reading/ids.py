"""Decide how a column becomes ids, from what the whole column holds."""

from socialcf_sql.reading.options import MAX_ID_LENGTH
from socialcf_sql.reading.raw import Job, Raw

INTEGERS = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER"}
FORMAT_AS_TEXT = "Export the column again from its origin, as text."


def id_rule(job: Job, raw: Raw, field: str, column_type: str) -> str:
    """One of the cases of the macro `id` in sql/reading/values.sql."""
    if column_type in INTEGERS:
        return "integer"

    def has(kind: str) -> bool:
        return bool(job.run("first_id", field=field, kind=kind, max_length=MAX_ID_LENGTH))

    # Each search stops at its first find, so that a clean column is scanned about once.
    if not has("not_integer"):
        return "integer_text"
    if (has("not_number") or not has("not_digits")) and not has("untidy"):
        return "verbatim"
    exact_below = {"FLOAT": 2**24}.get(column_type, 10**38 if "DECIMAL" in column_type else 2**53)
    [(too_long, in_exponent_form, rounded, grouped, are_whole, are_grouped)] = job.run(
        "profile_ids", field=field, exact_below=exact_below, max_length=MAX_ID_LENGTH
    )
    if too_long:
        problem = f"is longer than the limit of {MAX_ID_LENGTH:,} characters for an id. Check the column."
        raise raw.fault(field, too_long, problem)
    if lost := in_exponent_form or (are_whole and rounded):
        problem = f"is an id that has lost digits, as a spreadsheet or a float rounds them. {FORMAT_AS_TEXT}"
        raise raw.fault(field, lost, problem)
    if grouped and are_grouped:
        problem = f"is an id with thousands separators, and would not match elsewhere. {FORMAT_AS_TEXT}"
        raise raw.fault(field, grouped, problem)
    return "whole_number" if are_whole else "text"
