from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS
from socialcf_sql.reading import ReadOptions, find_files, match_columns, read_ids, unstage

NOON = datetime(2012, 6, 23, 12)


def workbook(reader, first_cell="A1", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        corner = sheet[first_cell]
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.cell(corner.row + down, corner.column + across, value)
    book.save(reader.folder / "book.xlsx")
    return reader.folder / "book.xlsx"


def parquet(reader, **columns):
    pq.write_table(pa.table(columns), reader.folder / "data.parquet")
    return reader.folder / "data.parquet"


def test_workbook(reader):
    orders = [
        ["Orders"],
        [],
        ["User ID", "Item ID", "Occurred at"],
        [7, "007", NOON],
        [8.0, 12, date(2012, 1, 2)],
    ]
    path = workbook(reader, "B3", notes=[["Read me"]], empty=[], orders=orders)
    assert reader.read(path) == [("7", "007", NOON), ("8", "12", datetime(2012, 1, 2))]


def test_a_workbook_s_positions_and_rows_are_those_on_screen(reader):
    path = workbook(reader, "B3", orders=[[1, 2], [1234567890123456, 3]])
    with pytest.raises(UserError, match=r"sheet 'orders', row 4, column 2.*lost digits"):
        reader.read(path, columns={"user_id": "2", "item_id": "3"})


def test_a_merged_cell_holds_for_each_of_its_rows(reader):
    frame = pd.DataFrame({"user_id": ["a", "a", "b"], "item_id": ["x", "y", "x"], "price": 1})
    frame.set_index(["user_id", "item_id"]).to_excel(reader.folder / "merged.xlsx", merge_cells=True)
    assert reader.read(reader.folder / "merged.xlsx") == [("a", "x"), ("a", "y"), ("b", "x")]


def test_a_sheet_is_chosen_by_name_and_never_by_luck(reader):
    header = ["user_id", "item_id"]
    assert reader.read(workbook(reader, old=[header, [1, 1]], Interactions=[header, [2, 2]])) == [("2", "2")]
    with pytest.raises(UserError, match="'May', 'June' could each hold"):
        reader.read(workbook(reader, May=[header, [1, 1]], June=[header, [2, 2]]))


def test_json_keeps_digits_and_late_keys(reader):
    lines = '{"userId": 12345678901234567890, "item_id": 5.0}\n\n'
    lines += '{"user_id": "007", "item_id": 6, "occurred_at": 1340452800}\n'
    assert reader.read(lines) == [("007", "6", NOON), ("12345678901234567890", "5", None)]
    assert reader.read('[\n {"user_id": "a", "item_id": "b"}\n]') == [("a", "b")]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"user_id": 1, "item_id": 2}\n{"user_id": 1, "it', "a.jsonl", "line 2 is not valid JSON"),
        ('// orders\n{"user_id": 1, "item_id": 2}\n', "a.jsonl", "line 1 is not valid JSON"),
        ('{"user_id": 1, "item_id": [2, 3]}\n', "a.jsonl", "line 1: 'item_id' holds a list"),
        ('{"user_id": 1, "item_id": "\\ud83d"}\n', "a.jsonl", "not valid text"),
        (b"PK\x03\x04 and no more", "a.xlsx", "not a workbook"),
    ],
)
def test_damaged_files(reader, content, name, message):
    with pytest.raises(UserError, match=message):
        reader.read(reader.file(content, name))


def test_a_damaged_parquet_file(reader):
    with pytest.raises(UserError, match="damaged or cut short"):
        reader.read(reader.file(b"PAR1 and no more than that", "a.parquet"))
    reader.connection.execute("rollback; begin")


@pytest.mark.parametrize(
    "ids",
    [
        pa.array([7, None], pa.uint64()),
        pa.array([7.0, float("nan")]),
        pa.array([Decimal("7.00"), None]),
        pa.array([" 7", ""]).dictionary_encode(),
    ],
    ids=lambda ids: str(ids.type),
)
def test_typed_ids(reader, ids):
    for source in (
        parquet(reader, user_id=ids, item_id=[1, 2]),
        pa.table({"user_id": ids, "item_id": [1, 2]}),
    ):
        assert (reader.read(source), reader.staged.skipped) == ([("7", "1")], 1)


@pytest.mark.parametrize(
    "ids", [pa.array([1.0, 2.0**53]), pa.array([1.0, 1e20]), pa.array([1, 2**24], pa.float32())]
)
def test_floats_that_have_lost_digits(reader, ids):
    with pytest.raises(UserError, match=r"row 2, column 'user_id'.*lost digits"):
        reader.read(parquet(reader, user_id=ids, item_id=[1, 2]))


@pytest.mark.parametrize(
    "time",
    [
        NOON,
        pd.Timestamp("2012-06-23 14:00", tz="Europe/Oslo"),
        pd.Timestamp(NOON).as_unit("ns"),
        pd.Timestamp(NOON, tz="UTC").as_unit("ns"),
        1340452800,
        1340452800000.0,
        "2012-06-23 12:00",
    ],
    ids=repr,
)
def test_typed_times(reader, time):
    frame = pd.DataFrame({"user_id": ["a"], "item_id": ["b"], "occurred_at": [time]})
    assert reader.read(frame) == reader.read(parquet(reader, **frame)) == [("a", "b", NOON)]


def test_a_frame_with_an_index_and_mixed_objects(reader):
    frame = pd.DataFrame(
        {"user_id": [1, "a", 10**20, None], "item_id": pd.Categorical("wxyz"[n] for n in range(4))}
    )
    assert reader.read(frame.set_index("user_id")) == [("1", "w"), ("100000000000000000000", "y"), ("a", "x")]


def test_several_sources_of_different_shapes(reader):
    rows = reader.read(
        parquet(reader, item_id=[1], user_id=[7], occurred_at=[NOON]), "user_id,item_id\n007,1\n"
    )
    assert rows == [("007", "1", None), ("7", "1", NOON)]


def test_what_is_no_source(reader):
    with pytest.raises(UserError, match="There is no file"):
        reader.read(reader.folder / "absent.csv")
    with pytest.raises(UserError, match="is a dict"):
        reader.read({"user_id": [1]})
    with pytest.raises(UserError, match="holds lists"):
        reader.read(pa.table({"user_id": [1], "item_id": [[1, 2]]}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("007\nb 2\n", ["007", "b 2"]),
        ("alice\nu1\nu2\n", ["alice", "u1", "u2"]),
        ("Item ID\na\n\na\n", ["a"]),
        ("sku\n1\n2\n", ["1", "2"]),
        ("stock,item_id\n3,a\n", ["a"]),
        ("a\nb|c\nd\n", ["a", "b|c", "d"]),
        ("item_id\n", []),
        ("", []),
    ],
)
def test_lists_of_ids(reader, text, expected):
    staged = read_ids(reader.connection, reader.file(text), "item_id", ReadOptions())
    rows = reader.connection.execute(f"select item_id::text from {staged.relation}").fetchall()
    unstage(reader.connection, staged)
    assert (staged.fields, sorted(row[0] for row in rows)) == (("item_id",), expected)


def test_files_of_a_folder(tmp_path):
    for name in ("Interactions.CSV", "likes-10.csv.gz", "likes-9.parquet", "likes_old.csv", "notes.txt"):
        (tmp_path / name).touch()
    found = {table: [path.name for path in paths] for table, paths in find_files(tmp_path).items()}
    assert found == {"interactions": ["Interactions.CSV"], "likes": ["likes-9.parquet", "likes-10.csv.gz"]}
    with pytest.raises(UserError, match="no folder"):
        find_files(tmp_path / "absent")


def test_a_folder_of_parts(reader):
    reader.file("", "parts/_SUCCESS")
    reader.file("user_id,item_id\na,1\n", "parts/part-0.csv")
    assert reader.read(reader.file("user_id,item_id\nb,2\n", "parts/part-1.csv").parent) == [
        ("a", "1"),
        ("b", "2"),
    ]


def test_a_table_s_own_column_wins_over_the_general_one():
    columns = {"user_id": "customer", "likes.user_id": "FB id"}
    matched = match_columns(INPUTS["likes"], ["customer", "fb_id", "PageID"], columns, "likes")
    assert matched == {"user_id": "fb_id", "page_id": "PageID"}
