"""Comparing the rows of two engines."""

import pytest


def tuples(rows):
    return [tuple(row.values()) if isinstance(row, dict) else tuple(row) for row in rows]


def assert_same(found, wanted, context=""):
    """The same rows in any order. Doubles may differ in their last digits."""

    def ordered(rows):
        return sorted(
            tuples(rows), key=lambda row: [str(cell) for cell in row if not isinstance(cell, float)]
        )

    found, wanted = ordered(found), ordered(wanted)
    assert wanted and len(found) == len(wanted), context
    for ours, theirs in zip(found, wanted, strict=True):
        close = [pytest.approx(cell, rel=1e-8) if isinstance(cell, float) else cell for cell in theirs]
        assert list(ours) == close, context
