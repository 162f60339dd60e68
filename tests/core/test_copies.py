"""Conflict copies, which every desk knows by the same names."""

from pathlib import Path

import pytest

from tests.board.boards import small_board
from tests.plan.plans import PLAN, REQUEST, Workshop
from tests.team.designs import CONTRACT, HUB, Shop
from vellum.core.storage.copies import is_conflict_copy, original_of

MATTER = "manuscript/back-matter"
COPIES = [
    "thanks (1).md",
    "thanks(2).md",
    "thanks 2.md",
    "Thanks 2.md",
    "thanks_1.md",
    "thanks copy.md",
    "thanks copy 2.md",
    "thanks - Copy.md",
    "thanks - Copy (2).md",
    "thanks - Kopie.md",
    "Copy of thanks.md",
    "thanks-LAPTOP.md",
    "thanks-DESKTOP-4F7K2LM-2.md",
    "thanks-Sam’s MacBook Pro.md",
    "thanks (Sam's conflicted copy 2027-01-05).md",
    "thanks (conflicted copy 2027-01-05 101500).md",
    "thanks (Case Conflict).md",
    "thanks [Conflict].md",
    "thanks_conflict-20270105-101500.md",
    "thanks.sync-conflict-20270105-101500-ABCDEFG.md",
    "thanks_LOCAL_4242.md",
    "thanks.md.orig",
]
HONEST = [
    "part 2.md",
    "appendix-A.md",
    "book-II.md",
    "book-XIII.md",
    "book-2.md",
    "book_1984.md",
    "act_1.md",
    "book 1984.md",
    "book-desktop.md",
    "book (conflict and peace).md",
    "about-NASA.md",
]
MARKS = [" (1)", " 2", "-LAPTOP", " - Copy"]


def marked(path, mark):
    stem, _, ending = path.rpartition(".")
    return f"{stem}{mark}.{ending}"


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_is_traced_to_its_original(name):
    assert original_of(name, ["thanks.md", "other.md"]) == "thanks.md"


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_name_is_no_copy(name):
    assert not is_conflict_copy(name, [*HONEST, "book.md", "appendix.md"])


def test_honest_names_are_printed(book):
    names = [*HONEST, "book.md", "appendix.md"]
    book.edit({f"{MATTER}/{name}": f"Page{n}x." for n, name in enumerate(names)})
    book.vouch()
    book.ok("export build")
    printed = book.read("export/manuscript.md")
    assert [name for n, name in enumerate(names) if f"Page{n}x." not in printed] == []


@pytest.mark.parametrize(
    "name",
    [
        *(marked("thanks.md", mark) for mark in MARKS),
        "Thanks 2.md",
        "thanks_1.md",
        "gone (1).md",
        "_dedication.md",
    ],
)
def test_doubtful_matter_shuts_the_export_and_stays_out_of_a_draft(book, name):
    book.edit({f"{MATTER}/thanks.md": "Thanks.", f"{MATTER}/{name}": "Stray."})
    book.vouch()
    [finding] = book.json("export build").findings
    assert finding["location"]["file"] == f"{MATTER}/{name}"
    assert "rename it" in finding["fix"].lower()
    draft = book.ok("export build --draft")
    assert name in [f["location"]["file"].rpartition("/")[2] for f in draft["findings"]]
    assert not any(b"Stray." in page.read_bytes() for page in book.path("export").iterdir())


@pytest.mark.parametrize("name", ["README.md", "_notes.md"])
def test_notes_among_the_matter_are_named_and_not_printed(book, name):
    book.write(f"{MATTER}/{name}", "Stray.")
    assert name in book.run("export build").out
    assert "Stray." not in book.read("export/manuscript.md")


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(
    "path",
    [
        "manuscript/chapters/chapter-02.md",
        "kb/characters/character-ada.md",
        "kb/story.md",
        "work/outline/chapter-02.md",
        "work/critique-reports/readiness-report.md",
        "work/critique-reports/old/voice.json",
    ],
)
def test_a_copy_anywhere_in_a_book_shuts_the_gate(book, path, mark):
    book.write("work/critique-reports/old/voice.json", "[]")
    book.write(marked(path, mark), book.read(path))
    done = book.json("readiness")
    assert done.code == 1
    [finding] = done.findings
    assert "conflict copy" in finding["issue"]


def test_a_copy_of_a_books_folder_shuts_the_gate(book):
    book.write("kb/characters 2/character-cy.md", "Cy.")
    assert book.json("readiness").techniques == ["stray-file"]


@pytest.mark.parametrize("mark", MARKS)
def test_a_copy_shuts_a_plan_a_team_and_a_board(tmp_path, mark):
    plan, team = Workshop(tmp_path / "plan"), Shop(tmp_path / "team")
    plan.write_plan()
    plan.ok(f"plan start {PLAN} --request", REQUEST)
    plan.write(marked(PLAN, mark), "x")
    assert "work.conflict-copy" in plan.json("plan gate").techniques

    team.write(marked(CONTRACT, mark), "x")
    team.write(f"{HUB}{mark}/notes.md", "x")
    done = team.json("team check")
    assert done.code == 1
    assert [finding["technique"] for finding in done.findings] == ["team.left-out"] * 2

    board = small_board(tmp_path / "board")
    board.write("docs/design-harness/output/plot.md", "# Plot\n")
    assert "board.conflict-copy" not in board.json("board check").techniques
    board.write(marked("docs/design-harness/output/plot.md", mark), "# Plot\n")
    done = board.json("board check")
    assert done.code == 1
    assert "board.conflict-copy" in done.techniques


@pytest.mark.parametrize("mark", MARKS)
def test_a_doubtful_copy_stops_an_import(empty, mark):
    empty.edit({"in/storm.md": "Rain fell.", f"in/storm{mark}.md": "Rain fell hard."})
    before = empty.snapshot()
    done = empty.run("import in --into book")
    assert done.code == 2
    assert f"storm{mark}.md" in done.err
    assert empty.snapshot() == before


def test_an_import_takes_honest_names_and_names_what_it_leaves_out(empty):
    left_out = {"README.md", "part 1 (conflicted copy).md"}
    names = ("part 1.md", "part 2.md", "part 3 (1).md", *left_out)
    empty.edit({f"in/{name}": "Rain fell." for name in names})
    findings = empty.ok("import in --into book")["findings"]
    named = [f["location"]["file"] for f in findings if f["technique"] == "import-left-out"]
    assert {Path(file).name for file in named} == left_out
    assert len(list(empty.path("book/manuscript/chapters").glob("chapter-*"))) == 3
