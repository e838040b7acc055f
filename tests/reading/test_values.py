from datetime import datetime

import pytest

from socialcf_sql.errors import UserError

MOMENT = datetime(2012, 6, 23, 14, 5)
DAY = datetime(2012, 6, 23)


@pytest.mark.parametrize(
    "ids",
    [
        ["007", "7"],
        ["12345678901234567890", "1"],
        ["a", "A"],
        ["1.0", "1.1", "1.10"],
        ["12e45", "1e2", "0x10", "1_0", "+1", "-1"],
        ["NA", "nan", "None", "bob"],
        ["12.345.678", "23.456.789"],
    ],
    ids=str,
)
def test_ids_stay_as_they_are(reader, ids):
    assert reader.ids(*ids) == ids


@pytest.mark.parametrize(
    "late", ["007", "1e2", "1E2", "0x10000000000", "+12", "-0", "1_0", "2.5", "9" * 19, "a"]
)
def test_an_id_that_is_no_plain_integer_is_kept_after_many_that_are(reader, late):
    assert reader.ids(*range(500), late)[-2:] == ["499", late]


def test_a_time_in_another_format_after_many_in_iso(reader):
    assert reader.times(*["2012-01-01"] * 500, "23 Jun 2012")[-1] == DAY


def test_whole_numbers_lose_their_fraction(reader):
    assert reader.ids("17850.0", "12", "13,00", "1e+05") == ["17850", "12", "13", "100000"]


def test_an_id_shielded_from_spreadsheets_is_unwrapped(reader):
    assert reader.ids('="007"', "=x") == ["007", "=x"]


def test_rows_without_an_id_are_skipped_and_counted(reader):
    assert reader.ids("1", "", " ", "NULL", "\\N", "NaN", "n/a", "#N/A") == ["1"]
    assert reader.staged.skipped == 7
    assert "skipped 7 rows" in reader.staged.notices[0]


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("1.23E+14", "lost digits"),
        ("9,78E+12", "lost digits"),
        ("1.2345678901234568e+16", "lost digits"),
        ("9007199254740994.0", "lost digits"),
        ("17,850", "thousands separators"),
        ("17.000", "thousands separators"),
        ("x" * 2001, "limit of 2,000"),
    ],
    ids=lambda value: value[:25],
)
def test_damaged_ids_are_refused(reader, value, problem):
    with pytest.raises(UserError, match=f"line 3, column 'user_id'.*{problem}"):
        reader.ids("12", value)


@pytest.mark.parametrize(
    "text",
    [
        *("2012-06-23 14:05:00", "2012-06-23T14:05:00Z", "2012-06-23T14:05:00.0000000", "2012-06-23 14:05"),
        *(
            "2012-06-23T16:05:00+02:00",
            "2012-06-23 09:05:00-05",
            "2012-06-23 16:05+02",
            "2012-06-23 19:35:00 +0530",
        ),
        *(
            "2012-06-23 14:05:00 UTC",
            "2012/06/23 14:05",
            "20120623T140500Z",
            "20120623140500",
            "201206231405",
        ),
        *("1340460300", "1340460300.0", "1340460300000", "1340460300000000", "1340460300000000000"),
        *("23/06/2012 14:05", "6/23/2012 2:05:00 PM", "6/23/12 14:05", "23.06.2012, 14:05:00"),
        *("23 Jun 2012 14:05", "June 23, 2012 2:05 pm", "Sat, 23 Jun 2012 14:05:00 GMT"),
        *("2012-06-23 16:05:00.0000000 +02:00", "6/23/2012, 2:05:00\u202fPM"),
        *("Sat Jun 23 16:05:00 +0200 2012", " 2012-06-23 14:05:00 "),
    ],
)
def test_times(reader, text):
    assert reader.times(text) == [MOMENT]


@pytest.mark.parametrize(
    "text", ["2012-06-23", "20120623", "23-JUN-12", "23-06-2012", "2012-6-23", "23/06/12"]
)
def test_dates(reader, text):
    assert reader.times(text) == [DAY]


def test_one_date_shows_the_order_of_its_column(reader):
    assert reader.times("01/02/2013", "13/02/2013")[0] == datetime(2013, 2, 1)
    assert reader.times("01/02/13", "02/13/13 10:00")[0] == datetime(2013, 1, 2)
    assert reader.times("01/01/2013", "2012-06-23") == [datetime(2013, 1, 1), DAY]


def test_a_missing_time_is_unknown(reader):
    assert reader.times("2012-06-23", "", "NULL", "n/a", "0000-00-00 00:00:00") == [DAY] + [None] * 4


@pytest.mark.parametrize(
    ("date_format", "text", "expected"),
    [
        ("day-first", "01/02/2013", datetime(2013, 2, 1)),
        ("month-first", "01/02/2013", datetime(2013, 1, 2)),
        ("%d/%m/%Y", "01/02/2013 10:30", datetime(2013, 2, 1, 10, 30)),
        ("%y/%m/%d", "13/02/01", datetime(2013, 2, 1)),
        ("%Y-%d-%m", "2013-01-02", datetime(2013, 2, 1)),
        ("%d/%m/%Y", "2012-06-23", DAY),
        ("excel", "41083.586805556", MOMENT),
        ("epoch", "60", datetime(1970, 1, 1, 0, 1)),
    ],
)
def test_date_format(reader, date_format, text, expected):
    assert reader.times(text, date_format=date_format) == [expected]


@pytest.mark.parametrize(
    ("values", "date_format", "message"),
    [
        (["01/01/2013", "01/02/2013"], None, "line 3.*day or the month first.*--date-format"),
        (["13/01/2013", "01/13/2013"], None, "line 2.*has the day first.*line 3"),
        (["2012-06-23", "soon"], None, "line 3, column 'occurred_at': 'soon' cannot be read"),
        (["2012-02-30"], None, "cannot be read"),
        (["13-02-01"], None, "cannot be read"),
        (["2012-06-23 14:05:00 EST"], None, "cannot be read"),
        (["infinity"], None, "cannot be read"),
        (["41083"], None, "--date-format excel"),
        (["01/13/2013"], "day-first", "line 2.*'day-first'"),
        (["01/13/2013"], "%d/%m/%Y", "line 2.*can read"),
        (["01/02/2013"], "DD/MM/YYYY", "is not a format"),
        (["01/02/2013"], "%Y%Q", "is not a format"),
    ],
)
def test_times_that_are_refused(reader, values, date_format, message):
    with pytest.raises(UserError, match=message):
        reader.times(*values, date_format=date_format)


def test_ages(reader):
    cells = ["34", "34.0", "34,0", "34 years", "\uff13\uff14", "", "NULL", "n/a"]
    text = "user_id;age\n" + "".join(f"{number};{cell}\n" for number, cell in enumerate(cells))
    assert [age for _, age in reader.read(text, table="demographics")] == [34] * 5 + [None] * 3


def test_age_groups_are_refused_with_a_remedy_that_works(reader):
    text = "user_id,age\nu,25-34\n"
    with pytest.raises(UserError, match=r"line 2.*demographics\.age_group=2"):
        reader.read(text, table="demographics")
    assert reader.read(text, table="demographics", columns={"demographics.age_group": "2"}) == [
        ("u", "25-34")
    ]


def test_the_last_row_of_an_id_wins(reader):
    older = "user_id,location,plan\na,Oslo,x\nA,Rome,x\nb,Lima,x\na,Bern,x\n"
    rows = reader.read(older, "user_id,location\nb,Kyiv\n", table="demographics")
    assert rows == [("A", "Rome"), ("a", "Bern"), ("b", "Kyiv")]


def test_items_keep_their_other_columns(reader):
    rows = reader.read(
        'id,name,"by ""whom""",title\n1,Dune,FH,x\n',
        table="items",
        columns={"item_id": "id", "title": "name"},
    )
    assert (reader.staged.fields, rows) == (("item_id", "title", 'by "whom"'), [("1", "Dune", "FH")])
