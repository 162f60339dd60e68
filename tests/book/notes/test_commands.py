"""`vellum notes`: listing, adding and deciding."""

import shutil

import pytest

from tests.book.notes.marking import line_of, listed, only, selected, send_back
from tests.support import Project, chapter


@pytest.fixture
def marked(book):
    """Three readers have marked one paragraph, and Ann has marked another."""
    send_back(book, "Ann", [selected(book, 2, "bridge 2x3"), selected(book, 4, "4x1")], score=8)
    send_back(book, "Bo", [selected(book, 2, "2x3 and counted")], score=8)
    send_back(book, "Cy", [selected(book, 2, "crossed bridge 2x3", "loved")], score=8)
    return book


def test_notes_on_one_passage_are_grouped_and_disagreement_shows(marked):
    assert [(note["reader"], note["group"]) for note in listed(marked)] == [
        ("Cy", 1),
        ("Ann", 1),
        ("Bo", 1),
        ("Ann", 2),
    ]
    assert "3 readers: 2 confused, 1 loved. They disagree." in marked.run("notes list").out


def test_the_list_can_be_narrowed(marked):
    assert only(marked, "--chapter 4")["quote"] == "4x1"
    assert only(marked, "--reader ann --chapter 2")["quote"] == "bridge 2x3"
    assert "Did you mean Ann?" in marked.run("notes list --reader Anne").err


def test_notes_shut_no_gate_and_listing_writes_nothing(marked):
    before = marked.snapshot()
    assert len(listed(marked)) == 4
    assert marked.snapshot() == before
    assert marked.run("readiness").code == 0
    marked.ok("notes done", listed(marked)[0]["id"])
    [journal] = marked.path(".vellum/journal").glob("notes*")
    journal.write_text(journal.read_text().replace("done", "open"))
    assert marked.json("notes list").techniques == ["journal-damaged"]
    assert marked.run("readiness").code == 0


def test_a_note_is_done_declined_and_reopened(marked):
    first, second, *_ = (note["id"] for note in listed(marked))
    marked.ok("notes done", first.upper())
    marked.ok("notes decline", second, "--reason", "It is meant.")
    assert len(listed(marked)) == 2
    statuses = [(note["status"], note["reason"]) for note in listed(marked, "--all")]
    assert statuses[:2] == [("done", ""), ("declined", "It is meant.")]
    marked.ok("notes reopen", first, second)
    assert len(listed(marked)) == 4


def test_a_wrong_id_or_no_reason_changes_nothing(marked):
    own = listed(marked)[0]["id"]
    before = marked.snapshot()
    refused = marked.run("notes done", own, own[:-1])
    assert refused.code == 2
    assert f"Did you mean {own}?" in refused.err
    assert marked.run("notes decline", own, "--reason", " ").code == 2
    assert marked.snapshot() == before


def test_decisions_from_two_machines_add_up(marked, tmp_path):
    other = Project(shutil.copytree(marked.root, tmp_path / "laptop"))
    first, second, *_ = (note["id"] for note in listed(marked))
    marked.ok("notes done", first)
    other.ok("notes done", second)
    marked.append(".vellum/journal/notes.jsonl", other.read(".vellum/journal/notes.jsonl"))
    assert len(listed(marked)) == 2


def test_an_added_note_follows_its_words(book):
    added = book.ok("notes add", "Which bridge?", "--quote", "bridge 3x7 AND counted")
    book.ok("chapter move 3 1")
    note = only(book)
    assert (note["id"], note["reader"], note["file"]) == (added["id"], "author", chapter(1))
    assert note["quote"] == "bridge 3x7 and counted"
    assert "3x7" in line_of(book, note)


def test_a_note_can_be_added_to_a_line_a_chapter_or_the_book(book):
    line = (
        book.read(chapter(2))
        .split("\n")
        .index("Ada crossed bridge 2x1 and counted the grey boats twice.")
        + 1
    )
    book.ok("notes add Whole")
    book.ok("notes add Chapter --chapter 2 --reader Ed")
    book.ok(f"notes add Line --chapter 2 --line {line}")
    book.ok(f"notes add --kind typo --quote grey --chapter 2 --line {line}")
    book.ok("notes add Whole")
    assert [(n["text"], n["reader"], n["chapter"], n["quote"][:22]) for n in listed(book)] == [
        ("Whole", "author", None, ""),
        ("Chapter", "Ed", 2, ""),
        ("Line", "author", 2, "Ada crossed bridge 2x1"),
        ("", "author", 2, "grey"),
    ]
    assert listed(book)[-1]["line"] == line


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("Hm --quote 'grey boats'", "is in the book more than once"),
        ("Hm --quote 'a red herring'", "is not in the book"),
        ("Hm --quote 'crossed bridge 3x7 and counted the gray boats'", "The nearest is"),
        ("Hm --line 3", "needs a chapter"),
        ("Hm --chapter 2 --line 900", "no prose at line 900"),
        ("' '", "has no words"),
    ],
)
def test_an_unclear_note_is_refused(book, options, said):
    refused = book.run(f"notes add {options}")
    assert (refused.code, listed(book)) == (2, [])
    assert said in refused.err


def test_readers_of_different_sentences_do_not_disagree(book):
    book.set_prose(2, "The gulls rose. It was a long way round by the harbour road. She waited.")
    send_back(book, "Ann", [selected(book, 2, "The gulls rose.", "loved")])
    send_back(book, "Bo", [selected(book, 2, "She waited.", "bored")])
    assert "2 readers: 1 bored, 1 loved.\n" in book.run("notes list").out
