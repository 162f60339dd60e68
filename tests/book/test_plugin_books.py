"""What the writing plugin takes in its files, vellum takes too."""

import json

import pytest

from tests.support import BETA, chapter, outline
from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.editing import with_fields
from vellum.core.formats.frontmatter import parse

KEY = "continuity:character-bram"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Part Two: The Road", "Part Two: The Road"),
        ("Part Two:", "Part Two:"),
        ("Café: Room #4", "Café: Room #4"),
        ("Part Two: The Road # a note", "Part Two: The Road"),
        ('"No," she said', '"No," she said'),
        ('"She said "no""', 'She said "no"'),
        ("'Tis the Season", "'Tis the Season"),
        ("'It's late'", "It's late"),
        ('\n  - ch 9: slow: "why?"\n  - "Go" drags', ['ch 9: slow: "why?"', '"Go" drags']),
        ('[ch 9: slow: dull, "Go" drags, ch 5]', ["ch 9: slow: dull", '"Go" drags', "ch 5"]),
        (
            "\n  - chapter: 3\n    change: lost: for good",
            [{"chapter": "3", "change": "lost: for good"}],
        ),
        ("|\n  a: b: c", "a: b: c\n"),
        ("'one\n  two'", "one two"),
    ],
)
def test_unquoted_colons_and_quotes(typed, value):
    fields = parse(f"first: a: b\nfield: {typed}\nlast: z\n", "file.md", 2).fields
    assert fields == {"first": "a: b", "field": value, "last": "z"}


@pytest.mark.parametrize("typed", ['"Never closed', "[a, b", "a: b\n  c"])
def test_what_would_be_a_guess_is_still_refused(typed):
    with pytest.raises(UnreadableError):
        parse(f"first: a: b\nfield: {typed}\n", "file.md", 2)


@pytest.mark.parametrize(
    ("name", "old"), [("title", "Café: The Road"), ("status", "draft"), ("part", '"No," he said')]
)
def test_one_field_is_edited_and_every_other_byte_kept(name, old):
    text = '---\r\ntitle: Café: The Road # why\r\nstatus: draft\r\npart: "No," he said\r\n---\r\n'
    edited = with_fields(text.encode(), "file.md", {name: "new"})
    assert edited.decode() == text.replace(old, "new")


def test_such_a_title_is_exported(book):
    book.replace(chapter(1), "Tide 1", "Part Two: The Road")
    book.ok("chapter reopen 1")
    book.ok("chapter finalize 1")
    book.vouch()
    book.ok("export build")
    assert "Part Two: The Road" in book.read("export/manuscript.md")


@pytest.mark.parametrize(("number", "code"), [(5, 0), (2, 1)])
def test_such_a_put_down_point_counts_for_its_chapter(book, number, code):
    book.replace(BETA, "points: []", f'points:\n  - ch {number}: the "ferry" bit: too slow')
    book.vouch()
    done = book.json("readiness")
    assert done.code == code
    assert "unreadable-file" not in done.techniques


def test_a_verbatim_line_with_a_colon_is_text(book):
    book.replace(outline(1), "approved:", "verbatim:\n  - She said: go\napproved:")
    assert book.json("ledger check").techniques == ["outline-verbatim-missing"]
    book.append(chapter(1), "\nShe said: go.\n")
    book.ok("ledger check")


class TestDismissals:
    @pytest.fixture
    def haunted(self, book):
        book.replace(
            "kb/characters/character-bram.md", "alive\ndied-in: null", "deceased\ndied-in: 1"
        )
        for number in (2, 3):
            book.replace(chapter(number), "[character-ada]", "[character-ada, character-bram]")
        return book

    def dismiss_as_the_plugin(self, book, note):
        entry = {"key": KEY, "reason": "A ghost", "chapter": note, "status": "active"}
        book.write("kb/exemptions.json", json.dumps({"schema_version": 1, "exemptions": [entry]}))

    @pytest.mark.parametrize("note", [2, "chapter-02", "the ghost scenes"])
    def test_the_plugins_chapter_is_a_note(self, haunted, note):
        self.dismiss_as_the_plugin(haunted, note)
        haunted.ok("ledger check")

    def test_it_outlives_the_chapter_that_it_notes(self, haunted):
        self.dismiss_as_the_plugin(haunted, 2)
        haunted.ok("chapter remove 2")
        assert KEY not in haunted.json("ledger check").keys

    def test_vellums_own_covers_one_chapter(self, haunted):
        haunted.ok(f"dismiss {KEY} --chapter 2 --reason 'A ghost'")
        assert [f["location"]["file"] for f in haunted.json("ledger check").findings] == [
            chapter(3)
        ]
