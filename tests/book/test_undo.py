"""`vellum undo` with nothing typed since, and which changes are in effect."""

import pytest

from tests.book.readers import saying
from tests.support import JOURNAL, chapter
from tests.toughness.writers import BOOK
from vellum.core.storage.files import Files
from vellum.core.storage.journal import load_journal
from vellum.desks.book.revising.changes import Changed
from vellum.desks.book.revising.taken_back import taken_back
from vellum.desks.book.writing.upkeep import after_writer

BRAM = "kb/characters/character-bram.md"
_NOT_UNDONE = (
    *("init", "import draft", "export", "snapshot take", "bible reindex"),
    *("read", "notes", "undo", "critique", "cold-read record", "cold-read restart"),
)
_NOT_THE_BOOKS = ("journal", "state", "hooks", "config")


def own_files(book):
    found = book.snapshot().items()
    folders = ("kb/", "manuscript/", "work/")
    return {path: data for path, data in found if data is not None and path.startswith(folders)}


def commands_taken_back(book):
    journal = load_journal(Files(book.root), "book")
    gone = taken_back(journal)
    return [record.read(Changed).command for record in journal.of(Changed) if record.hash in gone]


@pytest.mark.parametrize(
    "writer",
    [writer for writer in BOOK if not writer.line.startswith(_NOT_UNDONE + _NOT_THE_BOOKS)],
    ids=lambda writer: writer.line,
)
def test_undo_restores_every_byte_and_can_be_taken_back(writer, tmp_path):
    book = writer.start(tmp_path / "book")
    writer.prepare(book)
    before = own_files(book)
    book.ok(writer.line)
    after = own_files(book)
    assert after != before
    done = book.ok("undo")
    assert done["undone"].split()[0] == writer.line.split()[0]
    assert own_files(book) == before
    book.ok("snapshot restore", done["snapshot"])
    assert own_files(book) == after


def test_each_undo_goes_further_back_and_says_what_is_next(book):
    states = []
    for line in ("bible set character-bram status=unknown", "chapter remove 2", "chapter insert 1"):
        states.append(own_files(book))
        book.ok(line)
    assert "Another undo would take back `chapter remove 2`" in book.ok("undo")["message"]
    assert own_files(book) == states.pop()
    for state in reversed(states):
        book.ok("undo")
        assert own_files(book) == state
    done = book.run("undo")
    assert done.code == 2
    assert "nothing to undo" in done.err


def test_a_dry_run_names_the_change_and_writes_nothing(book):
    book.ok("bible new promise", "The ring")
    before = book.snapshot()
    done = book.run("undo --dry-run")
    assert 'would take back `bible new promise "The ring"`' in done.out
    assert "promise-the-ring.md: removed" in done.out
    assert book.snapshot() == before


def test_verdicts_and_bookkeeping_are_not_changes_to_undo(book):
    book.ok("bible set character-bram status=unknown")
    book.run("read run blind 2 --command", saying("---\nverdict: LOST\n---\nNotes."))
    book.append(chapter(1), "\nMore words.\n")
    after_writer(book.root)
    book.ok("state rebuild")
    book.ok("bible reindex")
    assert book.ok("undo")["files"] == [BRAM]
    assert "LOST" in book.read("work/critique-reports/blind-chapter-02.md")
    assert "word-count: 242" in book.read(chapter(1))


def test_reads_follow_a_renumbering_back(book):
    book.ok("read run blind 4 --command", saying("---\nverdict: ENGAGED\n---\nNotes."))
    before = book.ok("provenance")["reads"][0]
    book.ok("chapter insert 2")
    book.ok("undo")
    assert book.ok("provenance")["reads"][0] == before
    assert before["binding"] == "bound"
    book.ok("snapshot restore before-undo-1")
    moved = book.json("provenance").data["reads"][0]
    assert (moved["chapter"], moved["binding"]) == (5, "bound")
    book.ok("undo")
    assert book.ok("provenance")["reads"][0] == before


def test_a_change_is_in_effect_again_once_its_undo_is_taken_back(book):
    book.ok("snapshot first")
    book.ok("outline pivotal 2")
    book.ok("outline pivotal 3")
    assert commands_taken_back(book) == []
    book.ok("undo")
    assert commands_taken_back(book) == ["outline pivotal 3"]
    book.ok("snapshot restore before-undo-1")
    assert commands_taken_back(book) == []
    book.ok("snapshot restore first")
    assert commands_taken_back(book)[:2] == ["outline pivotal 2", "outline pivotal 3"]
    book.ok("undo")
    assert commands_taken_back(book) == ["snapshot restore first"]


def test_a_restore_of_a_changes_own_snapshot_takes_it_back_but_one_of_a_chapter_does_not(book):
    book.ok("chapter move 1 2")
    name = book.ok("snapshot list")["snapshots"][0]["name"]
    book.append(chapter(4), "\nMore.\n")
    book.ok("snapshot restore", name, "4")
    assert commands_taken_back(book) == []
    book.ok("snapshot restore", name)
    assert commands_taken_back(book)[0] == "chapter move 1 2"


def test_a_lost_copy_stops_the_undo_before_anything_is_written(book):
    earlier = Files(book.root).digest(BRAM)
    book.ok("bible set character-bram status=unknown")
    book.path(f".vellum/objects/{earlier}").unlink()
    journal = book.read(JOURNAL)
    assert book.run("undo").code == 2
    assert "unknown" in book.read(BRAM)
    assert book.read(JOURNAL) == journal
