import pytest

import socialcf_sql as scf

FILES = {
    "interactions": "user_id,item_id,occurred_at\n"
    + "".join(f"{user},b{user % 2},2020-0{1 + user // 4}-05\n" for user in range(6))
    + "0,b7,\n,b1,2020-01-01\n",
    "likes": "user_id,page_id\n" + "".join(f"{user},common\n" for user in range(5)) + "1,rare\n9,rare\n",
    "friends": "user_id,friend_id\n77,1\n77,2\n",
    "demographics": "user_id,age\n1,30\n2,244\n",
}
OTHER_LIKES = "user_id,page_id\nfb-1,p\nfb-2,p\n"


def write(folder, **files):
    for name, text in (FILES | files).items():
        (folder / f"{name}.csv").write_text(text)
    return folder


def test_the_figures_of_a_small_shop(tmp_path):
    result = scf.connect().check(write(tmp_path))
    figures = {
        (row["table"], row["figure"]): row["detail"] if row["number"] is None else row["number"]
        for row in result
    }
    expected = {
        ("interactions", "rows"): 7,
        ("interactions", "users"): 6,
        ("interactions", "items"): 3,
        ("interactions", "time range"): "2020-01-05 00:00:00 to 2020-02-05 00:00:00 UTC",
        ("interactions", "rows without a time"): 1,
        ("likes", "users"): 6,
        ("likes", "users with an interaction"): 5,
        ("likes", "pages kept by the filter"): 1,
        ("likes", "pages removed: under 5 users"): 1,
        ("friends", "users with an interaction"): 2,
        ("demographics", "known age"): 1,
        ("new users", "2020-01"): 4,
        ("new users", "2020-02"): 2,
        ("evaluate", "split"): "monthly",
    }
    assert {key: figures[key] for key in expected} == expected
    assert not result.faults
    assert "skipped 1 row" in result.notices[0]
    assert "Lower --min-likes" in result.notices[-1]


def test_it_foretells_the_targets_of_evaluate(cli):
    figures = {row["figure"]: row for row in cli("check", "--format", "json").json}
    folds = cli("evaluate", "--model", "popular", "--format", "json").json["folds"]
    users = [row["value"] for row in folds if row["metric"] == "users"]
    assert (figures["folds"]["number"], figures["targets"]["number"]) == (len(users), sum(users))


def test_without_times_the_split_is_users(cli, tmp_path):
    write(tmp_path, interactions="user_id,item_id\n1,a\n2,a\n")
    figures = {row["figure"]: row for row in cli("check", "--data", tmp_path, "--format", "json").json}
    assert figures["split"]["detail"] == "users"


@pytest.mark.parametrize("command", ["check", "evaluate", "fit"])
def test_a_side_table_without_overlap_is_a_fault_with_examples(cli, tmp_path, command):
    assert cli("load", "--db", tmp_path / "shop.duckdb", write(tmp_path, likes=OTHER_LIKES)).status == 0
    ran = cli(command, "--db", tmp_path / "shop.duckdb")
    assert ran.status == 2
    assert "No user in likes has an interaction" in ran.err
    assert "'fb-1', 'fb-2'" in ran.err
    assert "'0', '1', '2'" in ran.err


def test_a_table_that_the_model_does_not_use_gets_only_a_notice(tmp_path):
    database = scf.connect()
    database.load(write(tmp_path, likes=OTHER_LIKES, items="item_id,title\nisbn-1,Dune\n"))
    likes, items = sorted(database.fit("friends:neighbours").notices, reverse=True)
    assert likes.startswith("No user in likes")
    assert items.startswith("No item in items")
