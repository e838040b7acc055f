"""What only PostgreSQL has: SQL functions, grants, a shared transaction, passwords, and dbt."""

import traceback
from urllib.parse import urlsplit

import dbt_shop
import psycopg
import pytest
from same import assert_same, tuples
from shops import make_shop

import socialcf_sql as scf


@pytest.fixture(scope="module")
def served(on_postgres):
    with scf.connect(on_postgres.url, schema="Served $$") as database:
        database.load(**make_shop())
        yield database


@pytest.mark.parametrize(
    "model", ["all:neighbours", "likes:cos-cos", "friends:ip-logip,order=users", "popular"]
)
def test_the_functions_give_the_rows_of_the_commands(on_postgres, served, expected, model):
    served.fit(model), expected.fit(model)
    on_postgres.query("create table if not exists stocked as select unnest(array['7', 'a', 'é']) as item_id")
    on_postgres.query("create table if not exists signups as select unnest(array['7', 'u59']) as user_id")
    calls = {
        "recommend('o''b')": expected.recommend(["o'b"]),
        "recommend(7, k := 3)": expected.recommend([7], 3),
        "recommend('u59', only_items := 'stocked')": expected.recommend(["u59"], only=["7", "a", "é"]),
        "recommend('u59', exclude_items := array[7, 10])": expected.recommend(["u59"], exclude=[7, 10]),
        "recommend_users('signups', k := 2, only_items := 'stocked', exclude_items := '{a}')": (
            expected.recommend(["7", "u59"], 2, only=["7", "é"])
        ),
        "recommend_for(likes := array['007', 'a'], age := 25, friends := array['9'])": (
            expected.recommend(likes=["007", "a"], age=25, friends=["9"])
        ),
        "explanation(7, '007')": expected.explain(7, "007"),
    }
    with psycopg.connect(on_postgres.url) as analyst:
        analyst.read_only = True
        for call, wanted in calls.items():
            assert_same(analyst.execute(f'select * from "Served $$".{call}').fetchall(), wanted, call)


def test_views_and_grants_outlive_a_refit_and_a_rewrite(on_postgres, served):
    served.fit("likes:cos-cos")
    served.recommend(into="kept")
    on_postgres.query("create role analyst; grant select on kept to analyst")
    on_postgres.query("create view on_kept as select * from kept")
    on_postgres.query("""create view on_function as select * from "Served $$".recommend('u59')""")
    served.fit()
    served.recommend(into="kept", k=1)
    script = scf.compile_script(
        "postgres",
        **{name: f"Served $$.{name}" for name in ("interactions", "likes", "items")},
        columns={"title": "title"},
        into="kept",
        k=2,
    )
    assert on_postgres.run_script(script) == []
    assert on_postgres.query(
        "select max(rank), has_table_privilege('analyst', 'kept', 'select') from on_kept"
    ) == [(2, True)]
    assert_same(on_postgres.query("select * from on_function"), served.recommend(["u59"]))


def test_a_borrowed_connection_is_left_as_it_was(on_postgres, served):
    served.fit()
    with psycopg.connect(on_postgres.url, row_factory=psycopg.rows.dict_row) as theirs:
        settings = theirs.execute("select name, setting from pg_settings").fetchall()
        theirs.execute("create table uncommitted as select 'u59' as user_id")
        with scf.connect(theirs, schema="Served $$") as db:
            assert tuples(db.recommend("uncommitted")) == tuples(served.recommend(["u59"]))
            with pytest.raises(scf.UserError, match="open transaction"):
                db.fit()
        assert theirs.execute("select name, setting from pg_settings").fetchall() == settings
        theirs.rollback()
    assert on_postgres.query("select to_regclass('uncommitted')") == [(None,)]


def test_a_failed_fit_keeps_the_model(on_postgres):
    on_postgres.query("create table divisors as select 1 as divisor")
    on_postgres.query("create view risky as select 'u' as user_id, 5 / divisor as item_id from divisors")
    with scf.connect(on_postgres.url, schema="failing") as db:
        db.use(interactions="risky")
        db.fit("popular")
        on_postgres.query("insert into divisors values (0)")
        with pytest.raises(scf.UserError, match="division by zero"):
            db.fit("items:neighbours")
    on_postgres.query("delete from divisors where divisor = 0")
    assert on_postgres.query("select item_id, origin from failing.recommend('new')") == [(5, "popular")]


def test_check_and_forget_work(served, expected):
    assert tuples(served.check()) == tuples(expected.check())
    served.fit()
    assert sum(row["rows_removed"] for row in served.forget("u20"))
    assert {row["origin"] for row in served.recommend(["u20"])} == {"popular"}


@pytest.mark.parametrize(
    "password", ["hunter", "hunter@hunter", "hunter/hunter", "hunter%zz", "hunter?hunter"]
)
def test_a_password_is_in_no_message(on_postgres, password):
    url = on_postgres.url.replace(urlsplit(on_postgres.url).password, password)
    for given in (url, url.replace("postgresql", "postgresql+psycopg")):
        with pytest.raises(scf.UserError) as raised:
            scf.connect(given)
        assert "hunter" not in "".join(traceback.format_exception(raised.value))


def test_dbt_builds_the_rows_of_python(on_postgres, tmp_path):
    url, project = urlsplit(on_postgres.url), dbt_shop.install(tmp_path)
    server = {"PGHOST": url.hostname, "PGPORT": str(url.port), "PGPASSWORD": url.password}
    with psycopg.connect(on_postgres.url, autocommit=True, options="-c search_path=shop") as connection:
        # dbt ignores case, so it would take the suite's schema "Shop" for its own.
        connection.execute("create schema shop")
        for spec in dbt_shop.MODELS:
            dbt_shop.check_build(
                project, spec, "postgres", lambda sql: connection.execute(sql).fetchall(), **server
            )
