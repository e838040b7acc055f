"""The HTML report: what it shows, what it must not show, and how it is written."""

import html
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import socialcf_sql as scf
from socialcf_sql.report.command import database_arguments

MARKUP = "<img src=x onerror=\"document.title='run'\"></h3>{{ 6 * 7 }}" + "W" * 50
QUICK = {"folds": 2, "min_likes": 0}


def two_tastes():
    """Even users like a page and buy a book, both named with markup. Four users share a rare page."""
    users = [f"customer-{number}" for number in range(80)]
    books = ["even" if number % 2 == 0 else "odd" for number in range(80)]
    likes = [
        (user, MARKUP if book == "even" else "plain page") for user, book in zip(users, books, strict=True)
    ]
    likes += [(user, "rare page") for user in users[:8:2]]
    # One friend is shared widely enough to pass for a group, were friends not people.
    friends = [(user, "customer-0") for user in users[2::2]] + [(user, "outsider") for user in users[1::2]]
    return {
        "interactions": pd.DataFrame({"user_id": users, "item_id": books}),
        "likes": pd.DataFrame(likes, columns=["user_id", "page_id"]),
        "friends": pd.DataFrame(friends, columns=["user_id", "friend_id"]),
        "demographics": pd.DataFrame({"user_id": users, "location": [f"street {n}" for n in range(80)]}),
        "items": pd.DataFrame({"item_id": ["even", "odd"], "title": [f"Title {MARKUP}", None]}),
    }


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    with scf.connect(folder / "my shop.duckdb") as db:
        db.load(**two_tastes())
        evaluation = db.evaluate(
            ["popular", "likes:cos-cos", "friends:cos-cos"], report=folder / "a.html", **QUICK
        )
    return evaluation, folder / "a.html"


def without_images(path):
    return re.sub(r"data:image/[^\"]+", "", path.read_text("utf-8"))


def test_in_a_browser(reported):
    evaluation, path = reported
    chromium = shutil.which("chromium")
    if not chromium and os.environ.get("CI") != "true":
        pytest.skip("chromium is not installed")
    assert chromium, "CI needs chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for width in (1280, 360):
            page, requests, complaints = browser.new_page(viewport={"width": width, "height": 800}), [], []
            page.on("request", lambda request, requests=requests: requests.append(request.url))
            page.on("console", lambda message, complaints=complaints: complaints.append(message.text))
            page.goto(path.as_uri())
            assert page.inner_text("h1") == evaluation.verdict
            assert "likes:cos-cos beats Most Popular" in evaluation.verdict
            assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert f"Title {MARKUP}" in page.inner_text(".cards")
            assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
            assert complaints == []
        browser.close()


def test_the_page_names_no_user_and_no_small_group(reported):
    text = without_images(reported[1])
    for private in ("customer-", "outsider", "street ", "rare page"):
        assert private not in text
    assert "Has a friend who has it" in text
    assert "<img src=x" not in text


def test_the_background_counts(reported):
    background = reported[0].background
    assert background.totals == {"user_count": 80, "item_count": 2, "interaction_count": 80}
    assert background.sources["likes"] == {"user_count": 80, "attribute_count": 3, "pair_count": 84}
    assert background.sources["friends"]["pair_count"] == 39 * 2 + 40
    told = {
        item["item"]: {
            (row["attribute"], row["holder_count"], row["holder_share"]) for row in item["attributes"]
        }
        for item in background.top_items
    }
    assert told == {f"Title {MARKUP}": {(MARKUP, 40, 1), (None, 40, 1)}, "Item odd": {("plain page", 40, 1)}}


def test_figure_2_hides_a_small_group(reported):
    evaluation, path = reported
    assert [row["targets"] for row in evaluation.analyses if row["figure"] == 2] == [76, 4]
    assert "<td>4</td>" not in without_images(path)
    assert "leaves out groups of fewer than 5" in without_images(path)
    assert "<td>76</td>" in without_images(path)


def test_the_command_on_the_page_reproduces_it(reported, cli, tmp_path, monkeypatch):
    text = without_images(reported[1])
    command = html.unescape(re.search(r'<pre id="command">(.*?)</pre>', text, re.DOTALL)[1])
    monkeypatch.chdir(tmp_path)
    ran = cli(*shlex.split(command.replace("\\\n", ""))[1:], "--figures", "figures")
    assert ran.status == 0, ran.err
    undated = [
        re.sub(r"\d{4}-\d\d-\d\d", "", path.read_text("utf-8")) for path in (reported[1], Path("a.html"))
    ]
    assert undated[0] == undated[1]
    names = {
        f"{name}.{kind}" for name in ("models", "figure-2", "figure-3", "figure-4") for kind in ("png", "svg")
    }
    assert {path.name for path in Path("figures").iterdir()} == names
    assert Path("figures/models.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("database", ["postgresql://me:secret@localhost/shop", "dbname=shop password=secret"])
def test_only_a_file_is_named_in_the_command(database):
    assert database_arguments(database, "socialcf") == ("--db", "YOUR_DATABASE")


def test_interactions_alone_give_a_report(tmp_path):
    with scf.connect() as db:
        db.load(interactions=two_tastes()["interactions"][:6])
        db.evaluate(report=tmp_path / "a.html", **QUICK)
    assert "Only Most Popular was evaluated" in without_images(tmp_path / "a.html")


@pytest.mark.parametrize(
    ("option", "name", "complaint"),
    [
        ("--report", "missing/a.html", "No such file"),
        ("--report", "folder.html", "not a file"),
        ("--report", "orders.csv", "must end in .html"),
        ("--figures", "orders.csv", "Not a directory"),
    ],
)
def test_a_bad_path_is_refused_before_any_work(cli, tmp_path, option, name, complaint):
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "orders.csv").write_text("mine")
    ran = cli("evaluate", option, tmp_path / name, "--show-sql")
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err
    assert "select" not in ran.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.html", "orders.csv"]


def test_a_missing_extra_is_named_before_any_work(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = cli("evaluate", "--report", tmp_path / "a.html")
    assert (ran.status, ran.out) == (2, "")
    assert ".[report]" in ran.err


def test_a_failed_write_leaves_the_old_page(reported, tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "a.html").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(scf.UserError, match="too large"):
            reported[0].save_report(tmp_path / "a.html")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.html", "old")]


def test_a_notebook_shows_tables(reported):
    shown = reported[0]._repr_html_()
    assert shown.count("<table") == 3
    assert "beats Most Popular" in shown
