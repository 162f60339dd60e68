"""A cold read in sittings."""

import re

import pytest

from tests.book.looks import ISSUE, check, sit, write_reply
from tests.support import chapter, prose, small_book

OLD = "work/cold-reads/2020-01/issues.md"
OLD_ISSUE = 'CR-007 | 3:12 | MAJOR | PLOT | "bridge 3x1 and" | Why?'


@pytest.fixture
def book(tmp_path):
    return small_book(tmp_path / "book")


def issues_file(book):
    return max(book.path("work/cold-reads").glob("*/issues.md"))


def test_every_paragraph_is_handed_over_once_and_in_order(book):
    book.set_prose(2, prose(2, 90))
    given = []
    while not book.ok("cold-read next")["finished"]:
        assert not check(book, "cold-read")["done"]
        given += re.findall(r"bridge (\d+x\d+)", sit(book, ()))
    whole = "".join(book.read(chapter(number)) for number in range(1, 6))
    assert given == re.findall(r"bridge (\d+x\d+)", whole)
    assert "[pass] The latest cold read is triaged\n" in book.run("readiness").out


def test_a_half_finished_read_says_so_and_goes_on_with_its_notes(book):
    sit(book, (), notes="She fears the water.")
    assert "yet to get through chapters 2–5" in check(book, "cold-read")["not_done"]["issue"]
    assert book.run("readiness").code == 0
    book.replace(chapter(1), "grey", "green")
    text = book.run("cold-read next").out
    assert text == book.run("cold-read next").out
    assert "She fears the water." in text
    assert "bridge 1x" not in text


def test_a_chapter_that_changes_midway_is_taken_up_from_the_change(book):
    book.set_prose(1, prose(1, 90))
    sit(book, ())
    book.replace(chapter(1), "bridge 1x5 ", "ford 1x5 ")
    text = book.run("cold-read next").out
    assert "ford 1x5" in text
    assert "bridge 1x4 " not in text


def test_issues_are_written_in_the_documented_form_and_shut_the_gate(book):
    sit(book, [f"{ISSUE} <!-- a | b"])
    assert (
        issues_file(book)
        .read_text()
        .endswith(
            'CR-001 | 1:17 | MAJOR | CLARITY | "crossed bridge 1x2 and counted" | '
            "Which bridge? <!- a / b\n"
        )
    )
    assert not check(book, "cold-read")["ok"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('MAJOR | PLOT | "Bram sang" | No.', "is not in chapter 1"),
        ('MAJOR | PLOT | "bridge 5x1 and" | Not read yet.', "is not in chapter 1"),
        ('GRAVE | PLOT | "bridge 1x1 and" | No.', "“GRAVE” is not known"),
        ("The bridge confused me.", "not an issue's line"),
    ],
)
def test_an_unsound_issue_is_named_and_the_sitting_stays_due(book, line, why):
    write_reply(book, [ISSUE, line])
    before = book.snapshot()
    done = book.json("cold-read record reply.txt")
    assert done.code == 1
    assert why in done.data["refused"][0]
    assert book.snapshot() == before


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (r"check_words.*", "", "lists no check words"),
        (r"sitting: .*", "", "no `sitting:` line"),
        (r"Ada counts boats.", "", "has no notes"),
        (r"Ada counts boats.", "boats " * 1000, "Shorten them"),
        (r"Which bridge\?", "fixed", "would not be read as open"),
    ],
    ids=range(5),
)
def test_a_reply_that_cannot_count_is_refused(book, old, new, why):
    write_reply(book)
    book.write("reply.txt", re.sub(old, new, book.read("reply.txt")))
    done = book.run("cold-read record reply.txt")
    assert done.code == 2
    assert why in done.err
    assert book.ok("cold-read status")["sittings"] == 0


def test_a_reply_counts_once(book):
    sit(book)
    assert "not the one that is due" in book.run("cold-read record reply.txt").err


def test_a_new_read_does_not_hide_open_issues(book):
    book.write(OLD, f"# Mine\r\n{OLD_ISSUE}")
    sit(book)
    assert book.read(OLD).startswith(f"# Mine\r\n{OLD_ISSUE}\r\nCR-008 | ")
    assert book.ok("cold-read status")["open_issues"] == ["CR-007", "CR-008"]


def test_a_new_read_has_its_own_month_and_ids_that_no_triage_line_has(book):
    book.write(OLD, f"{OLD_ISSUE}\nCR-007 | triage | fixed | Yes.\nCR-008 | triage | fixed | ?\n")
    assert check(book, "cold-read")["done"]
    sit(book)
    assert issues_file(book) != book.path(OLD)
    assert book.ok("cold-read status")["open_issues"] == ["CR-009"]


def test_a_restart_forgets_the_notes_and_keeps_the_issues(book):
    sit(book)
    book.ok("cold-read restart")
    text = book.run("cold-read next").out
    assert "bridge 1x0" in text
    assert "BEGIN NOTES" not in text
    assert not check(book, "cold-read")["ok"]
    assert not check(book, "cold-read")["done"]


def test_fixed_needs_the_words_to_have_changed(book):
    sit(book)
    assert "--elsewhere" in book.run("cold-read triage cr1 fixed --reason Done").err
    assert book.run("cold-read triage CR-002 accepted-limitation --reason Meant").code == 2
    book.replace(chapter(1), "bridge 1x2 ", "the toll bridge ")
    book.ok("cold-read triage cr1 fixed --reason Done")
    assert check(book, "cold-read")["ok"]


@pytest.mark.parametrize("how", ["accepted-limitation", "fixed --elsewhere"])
def test_the_author_may_settle_an_issue_as_it_stands(book, how):
    sit(book)
    book.ok(f"cold-read triage CR-001 {how} --reason Meant")
    assert check(book, "cold-read")["ok"]


SAID = "“You may be right.”"


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        (SAID, "“You may be right,” said I.", True),
        (SAID, "“You may be right!”", True),
        (SAID, "“You *may* be right.”", True),
        (SAID, f"Bram shrugged. {SAID}", True),
        (SAID, SAID, False),
        (SAID, '"You may\nbe right."', False),
        ("bridge 1x0 ", "the ford ", False),
        (f"{SAID}\n\n{prose(1, 1)}", f"{prose(1, 1)}\n\n{SAID}", False),
    ],
)
def test_fixed_counts_any_change_in_the_quoted_paragraph(book, old, new, counts):
    book.set_prose(1, f"{SAID}\n\n{prose(1)}")
    book.set_prose(3, f"{SAID}\n\n{prose(3)}")
    sit(book, [f'MAJOR | CLARITY | "{SAID}" | Who speaks?'])
    book.replace(chapter(1), old, new)
    book.replace(chapter(3), SAID, SAID if counts else "“No.”")
    [command] = re.findall(r"`vellum (cold-read triage [^`]+)`", book.run("notes list").out)
    assert book.run(command).code == (0 if counts else 2)
    assert check(book, "cold-read")["ok"] == counts
    assert book.ok("notes list --all")["notes"][0]["severity"] == "major"
