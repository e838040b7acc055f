"""Whatever the csv module writes comes back unchanged, and no bytes crash the reader."""

import csv
import io
from contextlib import suppress
from datetime import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from socialcf_sql.errors import UserError

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
ids = st.text("ab07 ,;|:\t\n\"'\\{}é€", min_size=0, max_size=6).map(lambda text: f"x{text}y") | st.from_regex(
    r"[0-9]{1,22}", fullmatch=True
)


@seeded
@given(
    rows=st.lists(st.tuples(ids, ids), min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "Orders; all, so far"]),
)
def test_rows_survive_any_dialect(reader, rows, delimiter, line_end, quoting, encoding, title):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([[title]] * bool(title) + [["user_id", "item_id"], *rows])
    assert reader.read(text.getvalue().encode(encoding)) == sorted(rows, key=str)


@settings(seeded, max_examples=25)
@given(
    times=st.lists(st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)), min_size=1, max_size=4),
    pattern=st.sampled_from(
        ["%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d %B %Y %H:%M:%S", "%Y%m%d%H%M%S"]
    ),
)
def test_times_are_read_right_or_refused_as_ambiguous(reader, times, pattern):
    times = [time.replace(microsecond=0) for time in times]
    is_ambiguous = "/" in pattern and max(t.day for t in times) <= 12 and any(t.day != t.month for t in times)
    try:
        read = reader.times(*(time.strftime(pattern) for time in times))
    except UserError:
        read = None
    assert read == (None if is_ambiguous else times)


@seeded
@given(st.lists(st.sampled_from([*(bytes([byte]) for byte in b',,\n\n\r"\\ a1\0\xe9\x81'), b"\xc3\xa9"])))
def test_any_bytes_are_read_or_refused_and_the_transaction_lives(reader, pieces):
    with suppress(UserError):
        assert all(user and item for user, item in reader.read(b"user_id,item_id\n" + b"".join(pieces)))
    assert reader.connection.execute("select 1").fetchall() == [(1,)]
