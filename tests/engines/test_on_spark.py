"""What only Spark has."""

import pytest

import socialcf_sql as scf


def test_two_executors_did_the_work_and_the_session_is_as_it_was(on_spark):
    session = on_spark.connection
    settings = session.conf.getAll
    scf.connect(session, schema="untouched").close()
    assert session.conf.getAll == settings
    # The driver is listed too.
    assert len(session.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) == 3


def test_a_script_refuses_to_read_text_ids_as_numbers(on_spark):
    on_spark.query("create temporary view numbered as select 7 as user_id, 5 as page_id, 1 as item_id")
    on_spark.query("create temporary view named as select '007' as user_id, '1' as friend_id")
    script = scf.compile_script(
        "spark", interactions="numbered", likes="numbered", friends="named", into="mixed"
    )
    [error] = on_spark.run_script(script[: script.index("as types;")] + "as types;\n")
    assert "--text-ids" in error


def test_a_name_that_spark_would_expand_is_refused():
    with pytest.raises(scf.UserError, match="would expand"):
        scf.compile_script("spark", interactions="a", likes="b", into="c", columns={"user_id": "${env:HOME}"})
