import json
from dataclasses import dataclass

import duckdb
import pytest
from shops import make_shop

import socialcf_sql as scf
from socialcf_sql.cli import main


@pytest.fixture(scope="session")
def shop():
    return make_shop()


@pytest.fixture
def connection():
    with duckdb.connect() as opened:
        yield opened


@pytest.fixture
def db(connection, shop):
    """The shop, loaded on a connection that the test can query too."""
    with scf.connect(connection) as database:
        database.load(**shop)
        yield database


@pytest.fixture
def db_file(tmp_path, shop):
    path = tmp_path / "shop.duckdb"
    with scf.connect(path) as database:
        database.load(**shop)
    return path


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Ran(ended.value.code, *capsys.readouterr())

    return run
