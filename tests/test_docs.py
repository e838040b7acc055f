"""The manual's examples run, and it names all that a user can type.

The blocks of a page that are marked sh, python or sql run in their order, in one folder. Those marked bash
need a download or a server.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import typer

import socialcf_sql as scf
from socialcf_sql.cli import app
from socialcf_sql.specs import FAMILY_OPTIONS, SOURCE_OPTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def blocks(page, *languages):
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def write_stand_ins(folder):
    """Made-up files, laid out like those that the pages tell the reader to bring."""
    pairs = [(user, (user * step) % 17 + 1) for user in range(2, 42) for step in (1, 3)]
    files = {
        "lastfm/user_artists.dat": ["userID\tartistID\tweight", *(f"{u}\t{i}\t9" for u, i in pairs)],
        "lastfm/user_friends.dat": ["userID\tfriendID", *(f"{u}\t{i + 1}" for u, i in pairs)],
        "lastfm/artists.dat": ["id\tname\turl", *(f"{i}\tBand {i}\t-" for i in range(1, 18))],
        "ml-100k/u.data": [f"{u}\t{i}\t4\t{880_000_000 + u * 300_000}" for u, i in pairs],
        "ml-100k/u.user": [f"{u}|{u + 15}|{'MF'[u % 2]}|writer|0{u}00" for u in range(2, 42)],
        "ml-100k/u.item": [f"{i}|Film {i} (1995)|01-Jan-1995" for i in range(1, 18)],
        "my_shop/interactions.csv": ["user_id,item_id", *(f"{u},{i}" for u, i in pairs)],
        "my_shop/likes.csv": ["user_id,page_id", *(f"{u},{u % 3 + p}" for u in range(50) for p in range(10))],
    }
    for name, lines in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh", "python", "sql")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    write_stand_ins(tmp_path)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in blocks(page, "sh", "python", "sql"):
        if language == "sql":
            with duckdb.connect(tmp_path / "shop.duckdb", read_only=True) as connection:
                assert connection.execute(code).fetchall(), code
        else:
            command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            ended = subprocess.run(
                command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
            )
            assert ended.returncode == 0, f"{code}\n{ended.stderr.decode()}"


def test_the_readme_shows_real_output(cli):
    [(_, shown)] = blocks("README.md", "text")
    printed = cli("evaluate").out
    assert [line for line in shown.splitlines() if line != "..." and line not in printed] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_of_a_command_is_in_the_reference(name):
    reference = text_of("docs/reference.md")
    shared = reference[: reference.index("## Commands")]
    own = reference.split(f"### `{name}`\n")[1].split("\n#")[0]
    options = [option for parameter in COMMANDS[name].params for option in parameter.opts if option[0] == "-"]
    assert options
    assert [option for option in options if not re.search(f"`{option}[` ]", shared + own)] == []


def test_every_python_name_and_model_option_is_documented():
    assert [getattr(scf, name).__name__ for name in scf.__all__] == scf.__all__
    names = [*scf.__all__, *(name for name in vars(scf.Database) if not name.startswith("_"))]
    assert [name for name in names if not re.search(f"`{name}[`(]", text_of("docs/reference.md"))] == []
    options = {*SOURCE_OPTIONS, *(name for family in FAMILY_OPTIONS.values() for name in family)}
    assert [name for name in options if f"`{name}`" not in text_of("docs/models.md")] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of("README.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings]
