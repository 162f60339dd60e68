"""A desk that is one module and one line of the registry is seen by every face."""

import pytest

from tests.hooks.host import Host
from tests.support import Project, small_book
from tests.tui.driving import in_loop, opened
from vellum.desks.registry import DESKS, DeskEntry

SOUP, RAW, TASTED = "recipes/soup.txt", "Boil a stone.\n", "Boil a stone.\nTasted by Sam\n"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    entry = DeskEntry("tests.extending.toy_desk:RecipeDesk", folders=("recipes",))
    monkeypatch.setitem(DESKS, "recipe", entry)


@pytest.fixture
def alone(tmp_path):
    project = Project(tmp_path / "kitchen")
    project.write(SOUP, RAW)
    return project


@pytest.fixture
def beside_a_book(alone):
    return small_book(alone.root)


@pytest.fixture(params=["alone", "beside_a_book"])
def kitchen(request):
    return request.getfixturevalue(request.param)


def test_each_desk_has_the_name_that_it_is_registered_by():
    assert [entry.load().NAME for entry in DESKS.values()] == list(DESKS)


def test_status_shows_it(kitchen):
    assert "Recipe soup: raw. Have it tasted." in kitchen.run("status").out
    assert kitchen.ok("status")["recipes"] == [{"recipe": "soup", "state": "raw"}]


def test_status_has_a_list_for_every_desk(kitchen):
    data = kitchen.ok("status")
    assert [data[key] for key in ("designs", "plans", "teams", "boards")] == [[]] * 4


def test_provenance_shows_it(kitchen):
    kitchen.write(SOUP, TASTED)
    assert "[pass] taster: Sam" in kitchen.run("provenance").out
    assert kitchen.json("provenance").data["recipes"] == [{"taster": "Sam"}]


def test_with_no_book_it_decides_the_exit_code_of_provenance(alone):
    assert alone.run("provenance").code == 1
    alone.write(SOUP, TASTED)
    assert alone.run("provenance").code == 0


def test_a_book_that_holds_passes_provenance_whatever_is_beside_it(empty):
    empty.ok("init --sample")
    empty.write(SOUP, RAW)
    done = empty.run("provenance")
    assert "taster: nobody" in done.out
    assert done.code == 0


@pytest.mark.parametrize("command", ["status", "provenance"])
def test_work_that_cannot_be_read_is_named_and_the_book_still_answers(empty, command):
    empty.ok("init --sample")
    empty.write(SOUP, b"\x00\x01\x02\xff" * 50)
    done = empty.json(command)
    assert done.code == 0
    assert SOUP in [finding["location"]["file"] for finding in done.findings]


def test_from_a_folder_of_its_own_within_a_book_both_are_shown(book):
    book.write(f"kitchen/{SOUP}", RAW)
    data = book.ok("-C kitchen status")
    assert data["title"] == book.ok("status")["title"]
    assert data["recipes"] == [{"recipe": "soup", "state": "raw"}]


def test_the_commit_check_asks_it(kitchen):
    done = kitchen.json("hooks check")
    assert done.code == 1
    assert f"recipe.untasted:{SOUP}" in done.keys
    kitchen.write(SOUP, TASTED)
    assert kitchen.json("hooks check").code == 0


def test_explain_finds_its_rule(empty):
    assert "who has tasted it" in empty.run("explain recipe.untasted").out
    assert "recipe.untasted" in [rule["id"] for rule in empty.ok("explain")["rules"]]


def test_the_hooks_guard_its_files(kitchen):
    host = Host(kitchen)
    assert host.may_write(SOUP, TASTED).kind == "refuse"
    assert host.may_write(SOUP, "Boil two stones.\n").kind == "pass"


def test_an_empty_folder_is_told_how_to_start_it(empty):
    assert "a recipe with `mkdir recipes`" in empty.run("status").err


@in_loop
async def test_the_app_shows_it_and_follows_its_files(alone):
    async with opened(alone) as user:
        await user.sees("✗ Recipe soup: raw")
        await user.sees("Have it tasted.")
        alone.write(SOUP, TASTED)
        await user.sees("✓ Recipe soup: tasted")


@in_loop
async def test_the_app_shows_it_beside_a_book(beside_a_book):
    async with opened(beside_a_book) as user:
        await user.press("8")
        await user.sees("Recipe soup: raw")
