"""An emptied story file, and notes that cannot be read."""

import pytest

STORY = "kb/story.md"
UNREADABLE = ["See chapter-01.".encode("utf-16-le"), b"{\\rtf1 chapter-01}", b"\x81\x8d\x00"]


@pytest.mark.parametrize("content", [b"", b"\r\n", b"\xef\xbb\xbf"])
def test_an_empty_story_file_shuts_the_export(book, content):
    book.write(STORY, content)
    assert book.json("readiness").code == 1
    export = book.json("export build")
    assert export.code == 1
    [finding] = [f for f in export.findings if f["location"]["file"] == STORY]
    assert "It is empty" in finding["issue"]
    assert "Restore it" in finding["fix"]


def test_a_book_needs_no_story_file(book):
    book.path(STORY).unlink()
    assert book.json("export build").code == 0


@pytest.mark.parametrize("content", UNREADABLE)
@pytest.mark.parametrize("command", ["move 1 2", "insert 1", "remove 1"])
def test_renumbering_names_an_unreadable_note_and_leaves_it(book, command, content):
    book.write("kb/world/tides.md", content)
    done = book.json(f"chapter {command}")
    assert done.code == 0
    [finding] = [f for f in done.data["findings"] if f["technique"] == "note-not-renumbered"]
    assert finding["location"]["file"] == "kb/world/tides.md"
    assert book.path("kb/world/tides.md").read_bytes() == content


def test_an_unreadable_bible_entry_stops_a_renumbering(book):
    book.write("kb/characters/character-ada.md", UNREADABLE[0])
    assert book.json("chapter move 1 2").code == 2
