"""Critics' findings on their way in, and the checks that nobody has run."""

import json
import re

import pytest

from tests.book.looks import QUOTE, check, critique, finding
from tests.support import chapter, prose, small_book

FILE = "work/critique-reports/critic-findings.json"


@pytest.fixture
def book(tmp_path):
    return small_book(tmp_path / "book")


def test_checks_that_nobody_has_run_are_not_done_and_shut_nothing(book):
    shown = book.run("readiness")
    assert shown.code == 0
    assert "[ -- ] No critic's blocker stands (not done)" in shown.out
    assert "[ -- ] The latest cold read is triaged (not done)" in shown.out
    assert "vellum critique record both --all --nothing" in shown.out
    for name in ("critics", "cold-read"):
        assert check(book, name)["ok"]
        assert not check(book, name)["done"]
    assert check(book, "ledger")["done"]
    assert "[ -- ] Critics: not done" in book.run("status").out
    assert set(book.ok("status")["not_done"]) == {"critics", "cold-read"}
    book.ok("export build")


def test_a_book_with_nothing_pivotal_gets_no_tick_for_blind_reads(book):
    assert check(book, "blind")["done"]
    book.ok("outline pivotal 4 --off")
    assert check(book, "blind")["ok"]
    assert not check(book, "blind")["done"]


def test_a_refused_acceptance_speaks_only_of_its_own_chapter(book):
    book.ok("chapter reopen 2")
    critique(book, finding(), of="both 2")
    checks = book.json("chapter accept 2").data["checks"]
    assert [(each["id"], each["ok"], each["done"]) for each in checks] == [
        ("written", True, True),
        ("blind", True, False),
        ("critics", False, True),
    ]


def test_finding_nothing_is_not_the_same_as_never_looking(book):
    assert critique(book, of="critic 1-3").code == 0
    assert check(book, "critics")["not_done"]["issue"] == (
        "The critic has yet to look at chapters 4–5. "
        "The continuity checker has yet to look at chapters 1–5."
    )
    book.ok("critique record both --all --nothing")
    assert "[pass] No critic's blocker stands\n" in book.run("readiness").out


def test_a_look_outlasts_small_edits_and_moves_but_not_a_rewrite(book):
    book.ok("critique record both --all --nothing")
    book.replace(chapter(2), "grey", "green")
    book.ok("chapter move 1 3")
    assert check(book, "critics")["done"]
    book.set_prose(5, prose(9))
    assert "look at chapter 5." in check(book, "critics")["not_done"]["issue"]


def test_a_file_from_elsewhere_covers_only_its_own_chapters(book):
    book.write("work/critique-reports/mine.json", json.dumps([finding(severity="note")]))
    assert (
        "critic has yet to look at chapters 1, 3–5" in check(book, "critics")["not_done"]["issue"]
    )


def test_a_finding_gets_the_books_own_words_and_line_and_a_fresh_key(book):
    assert critique(book, finding(QUOTE.upper(), key="craft:old")).code == 0
    [kept] = json.loads(book.read(FILE))
    assert kept["location"]["quote"] == QUOTE
    assert QUOTE in book.read(chapter(2)).split("\n")[kept["location"]["line"] - 1]
    assert kept["key"] != "craft:old"
    assert not book.path("work/hand-in/found.json").exists()
    assert "[FAIL] No critic's blocker stands\n" in book.run("readiness").out


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (finding("Bram sang of whales"), "is not in chapter 2"),
        (finding("Ada crossed bridge 2x3 and counted the green boats twice"), "The nearest is"),
        (finding("bridge 5x7"), "It is in manuscript/chapters/chapter-05.md"),
        (finding(" … "), "It quotes no words"),
        (finding(number=9), "is not a chapter of this book"),
        (finding(severity="grave"), "`severity` is wrong"),
        ("Nice chapter.", "is wrong"),
    ],
)
def test_an_unsound_finding_is_named_and_not_kept(book, bad, why):
    done = critique(book, finding(), bad)
    assert done.code == 1
    [refused] = done.data["refused"]
    assert refused.startswith("Finding 2")
    assert why in refused
    assert len(json.loads(book.read(FILE))) == 1
    assert check(book, "critics")["not_done"]["issue"] == "No critic has looked at this text."


def test_a_later_run_replaces_all_but_a_standing_blocker(book):
    critique(book, finding(), finding("bridge 2x5", "warning"))
    critique(book, finding("bridge 3x5", "warning", 3), of="critic 3")
    assert "Nothing changes." in critique(book).out
    assert [each["severity"] for each in json.loads(book.read(FILE))] == ["blocker", "warning"]
    assert len(book.ok("notes list")["notes"]) >= 3
    critique(book, finding(severity="note"))
    assert not check(book, "critics")["ok"]
    book.replace(chapter(2), QUOTE, "Ada fell in, and missed")
    critique(book)
    assert check(book, "critics")["ok"]
    assert len(json.loads(book.read(FILE))) == 1


def test_a_damaged_file_of_findings_is_not_overwritten(book):
    book.write(FILE, '[{"severity": "blocker"')
    assert critique(book).code == 2
    assert book.read(FILE) == '[{"severity": "blocker"'


@pytest.mark.parametrize(
    "line", ["critic 2", "critic --nothing", "critic 9 --nothing", "critic 2 --from nowhere.json"]
)
def test_a_call_that_leaves_something_out_records_nothing(book, line):
    before = book.snapshot()
    assert book.run(f"critique record {line}").code == 2
    assert book.snapshot() == before


def test_the_notes_show_how_much_each_finding_matters(book):
    severities = ("blocker", "warning", "suggestion", "note")
    critique(book, *(finding(f"bridge 2x{at} and", each) for at, each in enumerate(severities)))
    critique(book, finding("bridge 2x9 and", "note", audit="continuity"), of="continuity 2")
    book.replace(chapter(2), "2x3 and", "2x3, and")
    notes = book.ok("notes list")["notes"]
    assert [note["severity"] for note in notes] == [*severities, "note"]
    assert [note["praise"] for note in notes] == [False, False, False, True, False]
    assert {(note["kind"], note["perhaps_done"]) for note in notes} == {("finding", False)}
    labels = re.findall(r"critic, (\w+)", book.run("notes list").out)
    assert labels == ["blocker", "warning", "suggestion", "loved", "note"]
    book.ok("notes map")
    assert re.findall(r'data-kind="(\w+)"', book.read("work/notes-map.html")) == labels


@pytest.mark.parametrize(
    ("old", "new", "clears"),
    [
        ("2x3 and", "2x3, and", True),
        (QUOTE, f"She had nearly fallen. {QUOTE}", True),
        ("2x4 and", "2x4, and", False),
    ],
)
def test_a_blocker_mended_around_its_quote_goes_when_the_critic_looks_again(book, old, new, clears):
    critique(book, finding())
    book.replace(chapter(2), old, new)
    assert not check(book, "critics")["ok"]
    assert "have the critic look again" in book.run("notes list").out
    critique(book)
    assert check(book, "critics")["ok"] == clears


def test_a_blocker_given_again_after_a_change_needs_another(book):
    critique(book, finding())
    book.replace(chapter(2), QUOTE, f"She ran. {QUOTE}")
    critique(book, finding())
    book.replace(chapter(2), "2x4 and", "2x4, and")
    critique(book)
    assert not check(book, "critics")["ok"]
    book.replace(chapter(2), "She ran.", "She fell in.")
    critique(book)
    assert check(book, "critics")["ok"]
