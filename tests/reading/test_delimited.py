import gzip

import pytest

from socialcf_sql.errors import UserError

CLEAN = "user_id,item_id\n007,Zoë\nu2,b\n"
ROWS = [("007", "Zoë"), ("u2", "b")]
POSITIONS = {"user_id": "1", "item_id": "2"}

SAME = {
    **{f"delimiter {mark!r}": CLEAN.replace(",", mark) for mark in (";", "\t", "|", "::", " ", ", ")},
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")},
    "big-endian utf-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzipped utf-16": gzip.compress(CLEAN.encode("utf-16")),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 1),
    "no last line end": CLEAN.rstrip(),
    "title": "Orders, by customer\n\n" + CLEAN,
    "padded title": "Orders,\n,\n" + CLEAN,
    "title with a quote": 'Our 7" singles\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "underlined header": CLEAN.replace("\n", "\n-------,-------\n", 1),
    "empty rows": CLEAN.replace("\n", "\n\n,\n  \n"),
    "spaces": "user_id , item_id \n 007 ,\xa0Zoë\t\nu2,b\0\n",
    "spaces round quotes": 'user_id,item_id\n  "007" ,  "Zoë" \nu2,b\n',
    "all quoted": '"user_id","item_id"\n"007","Zoë"\n"u2","b"\n',
    "other spelling": CLEAN.replace("user_id,item_id", "User-ID,itemID"),
    "other columns": ",item_id,price,user_id\n0,Zoë,1,007\n1,b,2,u2\n",
    "closing delimiter in rows": "user_id,item_id\n007,Zoë,\nu2,b,\n",
    "closing delimiter in header": CLEAN.replace("item_id", "item_id,"),
    "totals": CLEAN + "Total,2\n",
    "joined files": "\ufeffuser_id,item_id\n007,Zoë\n\ufeffuser_id,item_id\nu2,b\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_saved_another_way_reads_the_same(reader, name):
    assert reader.read(SAME[name]) == ROWS
    assert reader.staged.skipped == 0


@pytest.mark.parametrize(
    ("delimiter", "cell", "value"),
    [
        (",", '"say ""hi"", ok"', 'say "hi", ok'),
        (",", r'"say \"hi\", C:\temp"', r'say "hi", C:\temp'),
        (",", r"say \"hi\"", 'say "hi"'),
        (",", '"C:\\temp\\"', "C:\\temp\\"),
        (",", r'"{""a"": ""\""b""}"', r'{"a": "\"b"}'),
        (",", '"two\nlines"', "two\nlines"),
        ("\t", '"two\nlines"', "two\nlines"),
        (",", '"Odd Al" Smith', '"Odd Al" Smith'),
        ("\t", '"Odd Al" Smith', '"Odd Al" Smith'),
        (",", '7" single', '7" single'),
        ("::", "Alien: Part 2", "Alien: Part 2"),
        ("::", '"a::b"', "a::b"),
        (",", '"NULL"', "NULL"),
        ("\t", '"NULL"', "NULL"),
    ],
)
def test_quotes(reader, delimiter, cell, value):
    text = f"user_id{delimiter}item_id\na{delimiter}{cell}\nb{delimiter}x\n"
    assert reader.read(text) == [("a", value), ("b", "x")]


def test_stray_quotes_do_not_swallow_the_rows_between_them(reader):
    assert reader.read('user_id\titem_id\na\t"x\nb\ty\nc\tz"\n') == [("a", '"x'), ("b", "y"), ("c", 'z"')]


@pytest.mark.parametrize("header", ["", "customer,product\n", "user_id,item_id\n", "A title\n"])
def test_columns_by_position(reader, header):
    assert reader.read(header + "1,10\n2,20\n", columns=POSITIONS) == [("1", "10"), ("2", "20")]


def test_a_first_row_of_words_is_data_if_the_rest_are_words_too(reader):
    assert reader.read("ann|pen\nbo|ink, red\n", columns=POSITIONS) == [("ann", "pen"), ("bo", "ink, red")]


def test_the_first_accent_may_come_late(reader):
    text = "user_id,item_id,note\n" + f"a,b,{'x' * 999}\n" * 1500 + "z,Café €,\n"
    assert reader.read(text.encode("cp1252"))[-1] == ("z", "Café €")


def test_valid_utf_8_is_never_taken_for_cp1252(reader):
    assert reader.read("user_id,item_id\nxy,x€y\n") == [("xy", "x€y")]


def test_encoding_overrides_the_detection(reader):
    assert reader.read("user_id,item_id\na,Книга\n".encode("cp1251"), encoding="cp1251") == [("a", "Книга")]


def test_a_path_is_not_a_pattern(reader):
    reader.file("user_id,item_id\nwrong,file\n", "it's 1/a.csv")
    assert reader.read(reader.file(CLEAN, "it's [1]/a.csv")) == ROWS
    assert reader.read(reader.file(CLEAN, "user_id=9/{{ x }};*.csv")) == ROWS


def test_a_column_that_may_be_the_time_is_pointed_out(reader):
    reader.read("user_id,item_id,date\na,b,2012-01-01\n")
    assert "'date'" in reader.staged.notices[0]
    assert "--column interactions.occurred_at=" in reader.staged.notices[0]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("user_id,item_id\n" + "1,2\n" * 1000 + "1,2,3\n", {}, "data.csv, line 1002 has 3 fields"),
        ('user_id,item_id\n1,"a\nb"\n2\n', {}, "line 4 has 1 field"),
        ('user_id,item_id\n1,a\n2,"cut sh', {}, "line 3 opens a quote"),
        ("customer;item_id\n1;2\n", {}, "no column user_id. Its columns are 'customer', 'item_id'"),
        ("customer;product\n1;2\n", {}, "Its columns are 'customer', 'product'"),
        (CLEAN, {"columns": {"occurred_at": "day"}}, "no column 'day'"),
        ("1,2\n", {"columns": {"user_id": "1", "item_id": "3"}}, "no column '3'"),
        ("User ID,userid,item_id\n1,2,3\n", {}, "could each be user_id"),
        ("user_id,item_id\n,1\n,2\n", {}, "none of its 2 rows"),
        ("", {}, "is empty"),
        ("user_id,item_id\nu1,b\n".encode("utf-16-le"), {}, "--encoding utf-16-le"),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "line 2 is not utf-8"),
        (CLEAN, {"encoding": "klingon"}, "no encoding 'klingon'"),
        (gzip.compress(CLEAN.encode())[:-9], {}, "cut short"),
        (CLEAN + "a," + "x" * 2_000_001, {}, "line 4 is longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_place(reader, content, options, message):
    with pytest.raises(UserError, match=message):
        reader.read(content, **options)
