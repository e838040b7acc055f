"""Folds that run side by side give the figures of folds that run in turn, and end together on a failure."""

import threading

import pytest

import socialcf_sql as scf

MODELS = ["popular", "likes:cos-cos", "likes:logip-ip", "demographics:cos-cos", "all:neighbours"]
PROTOCOL = {"split": "users", "folds": 5, "min_likes": 2}


class Watcher(scf.Listener):
    """Notes the threads that run statements. It can fail at the twentieth statement of a lane."""

    def __init__(self):
        self.threads, self.in_lanes, self.failure = set(), 0, None

    def statement(self, step, sql):
        self.threads.add(threading.current_thread())
        self.in_lanes += threading.current_thread() is not threading.main_thread()
        if self.failure and self.in_lanes >= 20:
            failure, self.failure = self.failure, None
            raise failure


def values(db):
    return [row["value"] for row in db.evaluate(MODELS, **PROTOCOL).folds]


def state(db):
    return db.engine.rows(
        """select current_setting('threads'), (select count(*) from duckdb_databases()),
        (select count(*) from duckdb_tables())""",
        "state",
    )


@pytest.fixture
def watched(shop):
    watcher = Watcher()
    with scf.connect(threads=3, memory_limit="2GB", listener=watcher) as db:
        db.load(**shop)
        yield db, watcher


def test_lanes_change_no_figure_and_leave_nothing_behind(watched, db):
    own, watcher = watched
    before = state(own)
    assert values(own) == pytest.approx(values(db), abs=1e-12)
    assert len(watcher.threads) > 2
    assert state(own) == before


@pytest.mark.parametrize("failure", [RuntimeError, KeyboardInterrupt])
def test_a_failure_in_one_lane_ends_all_and_the_database_works_on(watched, failure):
    db, watcher = watched
    before, watcher.failure = state(db), failure
    with pytest.raises(failure):
        values(db)
    assert [thread for thread in watcher.threads if thread.is_alive()] == [threading.main_thread()]
    assert state(db) == before
    assert db.evaluate("popular", **PROTOCOL).run_id == 1


def test_a_borrowed_connection_gets_no_lanes(connection, shop):
    watcher = Watcher()
    with scf.connect(connection, listener=watcher) as db:
        db.load(**shop)
        db.evaluate("likes:cos-cos", **PROTOCOL)
    assert watcher.threads == {threading.main_thread()}
