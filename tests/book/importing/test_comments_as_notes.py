"""An editor's Word comments join the list of notes, and a reader's copy is no manuscript."""

import pytest

from tests.book.test_packet_copies import packet
from tests.book.word_marks import Marking
from tests.support import Project, chapter


@pytest.fixture
def edited(book):
    book.ok("export build --draft --docx")
    copy = Marking(book.path("export/manuscript-draft.docx"))
    copy.comment("bridge 2x5 and", "Which “bridge”? <b>🙂", "Ed Park")
    copy.track("bridge 3x1 and counted the ", "grey", "scarlet", "Ed Park")
    copy.comment("scarlet", "typo", "Kim")
    return copy


def listed(book):
    """Each comment's reader, text, file and anchor, and whether its quote is on its line."""
    notes = book.ok("notes list --all")["notes"]
    return [
        (n["reader"], n["text"], n["file"], n["anchor"], n["quote"] in line_of(book, n))
        for n in notes
        if n["reader"] in ("Ed Park", "Kim")
    ]


def line_of(book, note):
    return book.read(note["file"]).splitlines()[note["line"] - 1]


BOTH = [
    ("Ed Park", "Which “bridge”? <b>🙂", chapter(2), "exact", True),
    ("Kim", "typo", chapter(3), "exact", True),
]


def test_an_import_lists_the_comments_by_their_authors(edited, tmp_path):
    new = Project(tmp_path / "new")
    done = new.ok("import", edited.save(tmp_path / "ed.docx"))
    assert "Added 2 comments to `vellum notes list`." in done["message"]
    assert listed(new) == BOTH
    assert "<!-- Ed Park on “bridge 2x5 and”" in new.read(chapter(2))


def test_an_update_lists_them_once_and_a_dry_run_not_at_all(book, edited, tmp_path):
    file = edited.save(tmp_path / "ed.docx")
    before = book.snapshot()
    book.ok("import --update --dry-run", file)
    assert book.snapshot() == before
    assert "Added 2 comments" in book.ok("import --update", file)["message"]
    assert "Added" not in book.ok("import --update", file)["message"]
    assert listed(book) == BOTH
    edited.comment("bridge 4x2 and", "Later.", "Kim")
    assert "Added 1 comment " in book.ok("import --update", edited.save(file))["message"]


def test_comments_are_kept_when_the_update_has_conflicts(book, edited, tmp_path):
    book.replace(chapter(3), "3x1 and counted the grey", "3x1 and counted the blue")
    done = book.json("import --update", edited.save(tmp_path / "ed.docx"))
    assert done.data["conflicts"] == 1
    assert [note[:3] for note in listed(book)] == [note[:3] for note in BOTH]


def test_a_readers_copy_is_not_merged_into_the_book(book):
    path = packet(book, "blind 4", "docx")
    before = book.snapshot()
    done = book.run("import --update", path)
    assert done.code == 2
    assert "vellum read record" in done.err
    assert book.snapshot() == before
