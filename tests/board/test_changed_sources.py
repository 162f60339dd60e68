"""Ideas are flagged when a source changes under them, until someone has looked again."""

import shutil

import pytest

from tests.board.boards import CANVAS, EARLY, FLOOD, HOME, LATE, Desk, idea
from tests.board.canvas import card, reads
from tests.hooks.host import Host
from tests.support import REPO

SOURCE = FLOOD.removesuffix(".md")
BOTH = {"early": [SOURCE], "late": [SOURCE]}
WHY = "--reason Because"


def flags(desk):
    return desk.ok("board check")["changed_sources"]


@pytest.fixture
def changed(desk):
    desk.put({FLOOD: ("came in", "stayed out")})
    return desk


def test_the_flag_names_the_source_and_confirming_clears_only_that_idea(changed):
    found = changed.found("source-changed")
    assert [f["issue"].split()[0] for f in found] == [SOURCE] * 2
    assert SOURCE in changed.run("board status").out
    assert "2 ideas with a changed source" in changed.run("status").out
    assert changed.run(f"board confirm late {WHY}").code == 2
    assert changed.run("board confirm late --reason ' ' --yes").code == 2
    changed.ok(f"board confirm late {WHY} --dry-run")
    assert flags(changed) == BOTH
    changed.ok(f"board confirm late {WHY} --yes")
    assert changed.entries[-1].endswith(f"sources rechecked · {SOURCE} → still holds · Because")
    data = changed.ok("board check")
    assert (data["changed_sources"], data["behind"]["ideas"]) == ({"early": [SOURCE]}, [])
    assert changed.found("canvas") == []
    changed.put({FLOOD: ("stayed out", "came in")})
    assert flags(changed) == {"late": [SOURCE]}


@pytest.mark.parametrize(
    ("edit", "is_change"),
    [
        (("\n", "\r\n"), False),
        (("sea came", "*sea*\n  came"), False),
        (("## The wall", "The wall\n---\n\n<!-- a note -->"), False),
        (("# The flood", "---\ntags: sea\n---\n# The flood"), False),
        (("https://example.org/1953", "<https://example.org/1953>"), False),
        (("1953", "1954"), True),
        (("came", "~~came~~"), True),
        (("sea", "[sea](https://example.org)"), True),
    ],
)
def test_what_counts_as_a_change(desk, edit, is_change):
    desk.put({FLOOD: desk.page(FLOOD).replace(*edit).encode()})
    assert flags(desk) == (BOTH if is_change else {})


def test_a_relink_in_a_source_is_no_change(desk):
    desk.ok("board add-idea Aside")
    desk.add(FLOOD, "\n[x](../../ideas/aside.md) [[ideas/aside]]\n")
    desk.ok(f"board confirm early late {WHY} --yes")
    desk.ok(f"board archive aside {WHY} --yes")
    assert "archive/aside.md" in desk.page(FLOOD)
    assert flags(desk) == {}


def test_no_unrelated_verb_clears_it(changed):
    changed.put({EARLY: ("tags: plot", "tags: pace")})
    for line in (
        "add-idea Never --conflicts late --cites flood",
        f"resolve never late --keep both {WHY} --yes",
        f"log early --delta Retagged {WHY}",
        f"log flood --delta Corrected {WHY}",
        f"log --accept-ledger {WHY}",
        f"synced {WHY} --yes",
        "index",
        "canvas",
    ):
        changed.ok(f"board {line}")
        assert flags(changed) == BOTH, line


def test_rewording_the_idea_clears_it_once_that_is_logged(changed):
    changed.put({LATE: ("chapter 9", "chapter 8")})
    changed.ok("board add-source books Tides")
    changed.ok(f"board confirm early {WHY} --yes")
    assert flags(changed) == {"late": [SOURCE]}
    assert "No longer flagged" in changed.ok(f"board log late --delta Sooner {WHY}")["message"]
    assert flags(changed) == {}


def test_confirming_does_not_log_an_edit(changed):
    changed.put({LATE: ("chapter 9", "chapter 8")})
    changed.ok(f"board confirm late {WHY} --yes")
    assert len(changed.found("unlogged")) == 1


@pytest.mark.parametrize("cites", ["", "--cites flood"])
def test_a_merge_hands_the_flag_on(changed, cites):
    changed.ok(f"board add-idea New {cites}")
    changed.ok(f"board merge new late {WHY}")
    changed.ok(f"board log new --delta Nothing {WHY}")
    assert flags(changed) == {"early": [SOURCE], "new": [SOURCE]}


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_source_that_is_renamed_is_followed(desk, has_changed):
    text = desk.page(FLOOD) + "More." * has_changed
    desk.path(f"{HOME}/{FLOOD}").unlink()
    desk.put({"sources/sea.md": text, EARLY: (FLOOD, "sources/sea.md"), LATE: ("flood", "sea")})
    desk.ok(f"board log late --delta Relinked {WHY}")
    assert sorted(flags(desk)) == (["early", "late"] if has_changed else [])


def test_an_older_board_has_no_flag_and_is_watched_from_its_next_verb(tmp_path):
    desk = Desk(shutil.copytree(REPO / "tests/board/released/1", tmp_path / "old"))
    desk.add(FLOOD, "\nMore.\n")
    assert flags(desk) == {}
    assert "watched from the next logged change" in desk.run("board status").out
    desk.ok("board add-source books Tides")
    assert flags(desk) == {}
    desk.add(FLOOD, "\nMore again.\n")
    assert flags(desk) == {"early": [SOURCE]}


def test_an_idea_with_no_source_cannot_be_confirmed(desk):
    desk.put({"ideas/bare.md": idea("bare")})
    assert "cites no source" in desk.run(f"board confirm bare {WHY} --yes").err


def test_an_agent_is_told_once_and_cannot_confirm(desk):
    host = Host(desk)
    assert "under these ideas: early, late" in host.edit(f"{HOME}/{FLOOD}", "sea", "tide").context
    assert "under these" not in host.edit(f"{HOME}/{FLOOD}", "tide", "river").context
    assert f"Changed under late: {SOURCE}" in host.send("SessionStart").context
    assert host.may_run(f"vellum board confirm late {WHY} --yes").kind == "ask"


def test_the_canvas_names_the_source(visit, changed):
    changed.ok(f"board confirm early {WHY} --yes")
    assert '"changed":[0]' in changed.read(CANVAS)
    page = visit(changed)
    assert page.locator(".flag").count() == 1
    assert card(page, LATE).locator(".flag").text_content() == "Source changed: The flood"
    page.click("#next-flagged")
    page.click("#changed a")
    reads(page, FLOOD)
