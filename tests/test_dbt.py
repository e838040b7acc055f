"""The package in sql/ under dbt-duckdb."""

import dbt_shop
import duckdb
import pytest


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return dbt_shop.install(tmp_path_factory.mktemp("dbt"))


@pytest.mark.parametrize("spec", dbt_shop.MODELS)
def test_dbt_builds_the_rows_of_python(project, spec):
    def query(sql):
        with duckdb.connect(project / "shop.duckdb", read_only=True) as connection:
            return connection.sql(sql).fetchall()

    dbt_shop.check_build(project, spec, "duckdb", query)


def test_a_misspelt_variable_is_named(project):
    ran = dbt_shop.dbt(project, "parse", "--vars", "{socialcf_method: cos-cosine}")
    assert ran.returncode and "socialcf_method cannot have cosine" in ran.stdout, ran.stdout
