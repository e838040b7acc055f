"""Real processes are killed, interrupted, locked out and left without disk or memory."""

import resource
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
from shops import make_shop

ROOT = Path(__file__).parent.parent
# The command line, with an action just before the first statement of a step, or just after its commit.
SABOTAGED = """
import os, signal, sys, threading
from socialcf_sql.cli import main
from socialcf_sql.engines.duckdb import DuckDBEngine

action, target = sys.argv.pop(1), sys.argv.pop(1)
rows = DuckDBEngine.rows

def sabotaged(engine, sql, step):
    if step == target and action == "interrupt":
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        sql = "select sum(hash(range)) from range(1000000000000)"
    elif step == target:
        if action == "kill after":
            rows(engine, sql, step)
        os.kill(os.getpid(), signal.SIGKILL)
    return rows(engine, sql, step)

DuckDBEngine.rows = sabotaged
main()
"""


def run(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, **options)


def contents(path):
    """Every table, view and macro, and the rows of each table that holds no time of day or duration."""
    with duckdb.connect(path) as connection:
        names = [name for _, _, name, *_ in connection.sql("show all tables").fetchall()]
        macros = connection.sql(
            "select macro_definition from duckdb_functions() where not internal"
        ).fetchall()
        return sorted(macros), {
            name: sorted(
                connection.sql(f"from socialcf.{name}").fetchall() if name.startswith("loaded") else [],
                key=str,
            )
            or connection.sql(f"select count(*) from socialcf.{name}").fetchall()
            for name in names
        }


@pytest.fixture(scope="module")
def more_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("more")
    for name, frame in make_shop(seed=1).items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    return folder


@pytest.fixture
def job(request, cli, tmp_path, db_file, more_data):
    """A command, and its database."""
    if request.param == "migrate":
        duckdb.connect(tmp_path / "empty.duckdb").close()
        return ["migrate"], tmp_path / "empty.duckdb"
    assert cli("fit", "--db", db_file, "--model", "popular").status == 0
    return ["load", more_data, "--replace"] if request.param == "load" else ["fit"], db_file


@pytest.mark.parametrize(
    ("job", "midway"),
    [("load", "load_friends"), ("fit", "duckdb_recommend"), ("migrate", "0002_evaluation")],
    indirect=["job"],
)
def test_a_killed_command_leaves_the_state_before_or_after(cli, tmp_path, job, midway):
    command, path = job
    before, finished = contents(path), shutil.copy(path, tmp_path / "finished.duckdb")
    assert cli(*command, "--db", finished).status == 0
    after = contents(finished)
    assert before != after
    for action, step, expected in (("kill", midway, before), ("kill after", "commit", after)):
        assert run("-c", SABOTAGED, action, step, *command, "--db", path).returncode == -signal.SIGKILL
        assert contents(path) == expected


def test_ctrl_c_stops_a_statement_that_would_run_for_hours(db_file, more_data):
    before = contents(db_file)
    ended = run("-c", SABOTAGED, "interrupt", "load_friends", "load", more_data, "--db", db_file)
    assert (ended.returncode, "Traceback" in ended.stderr) == (130, False)
    assert contents(db_file) == before


@pytest.fixture(scope="module")
def many_likes(tmp_path_factory):
    path = tmp_path_factory.mktemp("many") / "likes.parquet"
    duckdb.connect().execute(
        f"copy (select range as user_id, md5(range::text) as page_id from range(300000)) to '{path}'"
    )
    return path


def test_what_a_killed_load_has_spilled_is_removed_the_next_time(cli, db_file, many_likes):
    load = ("load", "--db", db_file, "--likes", many_likes, "--memory-limit", "40MB", "--threads", 1)
    assert run("-c", SABOTAGED, "kill", "load_likes", *load).returncode == -signal.SIGKILL
    assert list(db_file.parent.glob("*.tmp/*"))
    assert cli("migrate", "--db", db_file).status == 0
    assert list(db_file.parent.iterdir()) == [db_file]


def test_a_full_disk(db_file, many_likes):
    before, size = contents(db_file), db_file.stat().st_size
    ended = run(
        *("-m", "socialcf_sql", "load", "--db", db_file, "--likes", many_likes),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (ended.returncode, "disk is full" in ended.stderr) == (2, True), ended.stderr
    assert contents(db_file) == before


@pytest.mark.parametrize("limit", ["1KB", "3MB"])
def test_too_low_a_memory_limit(cli, db_file, many_likes, limit):
    before = contents(db_file)
    ran = cli("load", "--db", db_file, "--likes", many_likes, "--memory-limit", limit)
    assert (ran.status, "memory limit is too low" in ran.err) == (2, True), ran.err
    assert contents(db_file) == before


@contextmanager
def held(path, read_only=False):
    """Another process has the file open until it is sent a line."""
    script = f"import duckdb; held = duckdb.connect({str(path)!r}, read_only={read_only}); print(); input()"
    with subprocess.Popen(
        [sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        yield holder
        holder.kill()


def test_a_locked_file_is_named_and_can_be_waited_for(cli, db_file):
    with held(db_file) as holder:
        ran = cli("fit", "--db", db_file)
        assert ran.status == 2
        assert f"locked by process {holder.pid}" in ran.err
        assert "a longer --wait" in cli("fit", "--db", db_file, "--wait", 0.2).err
        command = [sys.executable, "-m", "socialcf_sql", "migrate", "--db", db_file, "--wait", "60"]
        with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as waiting:
            assert "Waiting" in waiting.stderr.readline()
            holder.communicate(b"\n")
            assert waiting.wait() == 0


def test_readers_share_a_file_and_evaluate_locks_it_only_to_store(cli, db_file):
    assert cli("fit", "--db", db_file, "--model", "popular").status == 0
    with held(db_file, read_only=True):
        for command in (["check"], ["recommend"], ["explain", "--user", "7", "--item", "7"]):
            assert cli(*command, "--db", db_file).status == 0
        ran = cli("evaluate", "--db", db_file, "--model", "popular", "--min-likes", 0, "--format", "csv")
        assert "map@100" in ran.out
        assert "locked" in ran.err


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "evaluate",
        "fit",
        "recommend",
        "recommend --into x",
        "explain --user a --item b",
        "forget --user a",
    ],
)
def test_a_mistyped_database_creates_nothing(cli, tmp_path, command):
    assert cli(*command.split(), "--db", tmp_path / "typo.duckdb").status == 2
    assert list(tmp_path.iterdir()) == []
    duckdb.connect(tmp_path / "other.duckdb").close()
    assert cli(*command.split(), "--db", tmp_path / "other.duckdb").status == 2
    assert contents(tmp_path / "other.duckdb") == ([], {})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", b"a,b\n1,2\n"),
        ("a.db", b"SQLite format 3\0" * 256),
        ("a.duckdb", b""),
        ("b.duckdb", b"x" * 12288),
    ],
    ids=["csv", "sqlite", "empty", "sized like one"],
)
def test_a_file_that_is_no_database_is_left_alone(cli, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    ran = cli("migrate", "--db", tmp_path / name)
    assert (ran.status, "is not a DuckDB database" in ran.err) == (2, True)
    assert (tmp_path / name).read_bytes() == content


def test_a_file_keeps_the_format_of_duckdb_1_4(cli, db_file):
    assert cli("fit", "--db", db_file).status == 0
    with duckdb.connect(db_file) as connection:
        [(tags,)] = connection.sql("select tags from duckdb_databases() where not internal").fetchall()
    assert tags["storage_version"] == "v1.4.0+"
