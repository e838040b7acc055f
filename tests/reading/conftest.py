import duckdb
import pytest

from socialcf_sql.inputs import INPUTS
from socialcf_sql.reading import ReadOptions, stage, unstage


class Reader:
    """Reads as a demanding caller would: in a transaction, with an odd time zone and collation."""

    def __init__(self, folder):
        self.folder = folder
        self.connection = duckdb.connect()
        self.connection.execute("set timezone = 'Pacific/Auckland'; set default_collation = 'nocase'; begin")

    def file(self, content, name="data.csv"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, *sources, table="interactions", **options):
        """The sorted rows, with ids as text. A string or bytes is the content of a file."""
        sources = [
            self.file(source, f"data{number or ''}.csv") if isinstance(source, str | bytes) else source
            for number, source in enumerate(sources)
        ]
        self.staged = stage(self.connection, INPUTS[table], sources, ReadOptions(**options))
        rows = self.connection.execute(f"from {self.staged.relation}").fetchall()
        unstage(self.connection, self.staged)
        assert len(rows) == self.staged.rows
        ids = len(INPUTS[table].ids)
        return sorted(((*map(str, row[:ids]), *row[ids:]) for row in rows), key=str)

    def ids(self, *values):
        """The user ids that these cells become, in their order."""
        rows = self.read("user_id;item_id\n" + "".join(f"{value};{n}\n" for n, value in enumerate(values)))
        return [user for user, _ in sorted(rows, key=lambda row: int(row[1]))]

    def times(self, *values, **options):
        lines = "".join(f"{number:04};i;{value}\n" for number, value in enumerate(values))
        return [row[2] for row in self.read("user_id;item_id;occurred_at\n" + lines, **options)]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    reader = Reader(tmp_path_factory.mktemp("reading"))
    yield reader
    assert reader.connection.execute("show tables").fetchall() == [], "working tables were left behind"
    reader.connection.close()
