"""One suite for all engines. `make test` runs it on DuckDB, and `make test-engines` on the other two."""

import os

import duckdb
import pytest
from servers import postgres_server, spark_cluster
from shops import make_shop
from warehouses import COLUMNS, TABLES, Warehouse

import socialcf_sql as scf

ENGINES = os.environ.get("SOCIALCF_ENGINES", "duckdb").split(",")
collect_ignore = [f"test_on_{name}.py" for name in ("postgres", "spark") if name not in ENGINES]

# On a few hundred rows, generating and optimising code is all the work.
QUICK_SPARK = {
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.driver.memory": "2g",
    "spark.locality.wait": "0",
    "spark.sql.session.timeZone": "Asia/Kolkata",
}


def with_shop(warehouse):
    warehouse.query(f"create schema {warehouse.table('Shop')}")
    for name, frame in make_shop().items():
        warehouse.create(TABLES[name], frame)
    return warehouse


@pytest.fixture(scope="session")
def on_duckdb():
    with duckdb.connect() as connection:
        yield with_shop(Warehouse("duckdb", connection))


@pytest.fixture(scope="session")
def on_postgres():
    import psycopg

    with postgres_server() as url, psycopg.connect(url, autocommit=True) as connection:
        yield with_shop(Warehouse("postgres", connection, url))


@pytest.fixture(scope="session")
def on_spark():
    with spark_cluster(settings=QUICK_SPARK) as session:
        yield with_shop(Warehouse("spark", session))


@pytest.fixture(scope="session", params=ENGINES)
def warehouse(request):
    return request.getfixturevalue(f"on_{request.param}")


@pytest.fixture
def unless_slow(warehouse):
    if warehouse.name == "spark" and not os.environ.get("SOCIALCF_EVERYTHING"):
        pytest.skip("slow on Spark: set SOCIALCF_EVERYTHING=1")


@pytest.fixture(scope="session")
def in_place(warehouse):
    """The warehouse's own tables, read where they are."""
    with scf.connect(warehouse.connection) as database:
        database.use(**TABLES, columns=COLUMNS | {"liked_at": "liked_at"})
        yield database


@pytest.fixture(scope="session")
def expected():
    """The same shop, loaded into DuckDB, which the other tests hold to the definitions."""
    with scf.connect() as database:
        database.load(**make_shop())
        yield database
