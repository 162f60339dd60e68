"""`vellum undo` keeps what was typed since the change."""

import random

import pytest

from tests.book.readers import saying
from tests.book.test_undo import BRAM, own_files
from tests.support import Project, chapter, outline, prose, small_book

_SCENES = f"{prose(2, 8)}\n\n* * *\n\n{prose(22, 8)}\n\n* * *\n\n{prose(23, 8)}"
CHANGES = [
    "chapter insert 2",
    "chapter move 2 4",
    "chapter remove 1",
    "chapter split 3 --at 'Ada crossed bridge 3x9 '",
    "chapter join 2",
    "scene move 2 2 --to 4",
    "chapter reopen --all",
    "bible rename character-ada Nell --prose",
]


def find(book, text):
    """The chapter that holds this text."""
    [path] = [
        p for p, data in own_files(book).items() if "/chapters/" in p and text.encode() in data
    ]
    return path


def without_counts(book):
    lines = {path: data.splitlines(True) for path, data in own_files(book).items()}
    return {p: [x for x in own if not x.startswith(b"word-count")] for p, own in lines.items()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("line", CHANGES)
def test_the_book_is_as_if_the_typing_had_been_done_without_the_change(tmp_path, line, seed):
    book, twin = small_book(tmp_path / "book"), small_book(tmp_path / "twin")
    for each in (book, twin):
        each.set_prose(2, _SCENES)
    book.ok(line)
    chance = random.Random(f"{line} {seed}")
    marks = [f"bridge {n}x{index} and" for n in (2, 22, 23, 3, 4, 5) for index in range(1, 7)]
    for number, mark in enumerate(chance.sample(marks, 8)):
        old = f"{mark} counted the grey boats twice."
        new = chance.choice(
            [
                f"{mark} counted the _green{number}_ boats twice.",
                f"{old}\n\nA new paragraph, number {number}.",
                f"{old} <!-- check {number} -->",
            ]
        )
        for each in (book, twin):
            each.replace(find(each, mark), old, new)
    book.ok("undo")
    assert without_counts(book) == without_counts(twin)
    assert "word-count-lag" not in book.json("readiness").techniques


def test_words_typed_over_the_change_stand_beside_the_earlier_ones(book):
    book.ok("bible rename character-ada Nell --prose")
    book.replace(chapter(2), "Nell crossed bridge 2x3", "Nobody crossed bridge 2x3")
    untyped = small_book(book.root.parent / "twin").read(chapter(3))
    done = book.json("undo")
    assert done.code == 1
    assert "both versions" in done.data["message"]
    text = book.read(chapter(2))
    assert "Nobody crossed bridge 2x3" in text
    assert "Ada crossed bridge 2x3" in text
    assert "Nell" not in text
    assert book.read(chapter(3)) == untyped
    assert book.run("readiness").code == 1


def test_fields_and_notes_typed_in_an_entry_stay(book):
    book.ok("bible set character-bram status=unknown aliases=Bee")
    book.replace(BRAM, "[Bee]", "[Bee, Bramwell]")
    book.write(BRAM, book.read(BRAM).replace("\n", "\r\n") + "Afraid of water.\r\n")
    book.ok("undo")
    assert book.read(BRAM).endswith(
        "status: alive\r\ndied-in: null\r\naliases: [Bramwell]\r\n---\r\nAfraid of water.\r\n"
    )


def test_a_field_that_was_typed_over_stays_and_the_earlier_file_is_kept(book):
    earlier = book.read(BRAM)
    book.ok("bible set character-bram status=unknown aliases=Bee")
    book.replace(BRAM, "unknown", "deceased")
    assert book.run("undo").code == 1
    assert book.read(BRAM) == earlier.replace("alive", "deceased")
    assert book.read("work/drafts/before-character-bram.md") == earlier


@pytest.mark.parametrize(
    ("line", "moved", "home"),
    [
        ("bible rename Bram Corin", "kb/characters/character-corin.md", BRAM),
        ("bible remove Bram", "work/drafts/removed-character-bram.md", BRAM),
        ("chapter remove 2", "work/drafts/removed-02.md", chapter(2)),
        ("chapter move 2 4", outline(4), outline(2)),
    ],
)
def test_a_note_follows_its_file_back(book, line, moved, home):
    expected = own_files(book)
    expected[home] += b"\nA note.\n"
    book.ok(line)
    book.append(moved, "\nA note.\n")
    book.ok("undo")
    assert own_files(book) == expected


@pytest.mark.parametrize(
    ("line", "made", "kept"),
    [
        ("chapter insert 2", chapter(2), "work/drafts/removed-02.md"),
        ("bible new prop Ring", "kb/props/prop-ring.md", "kb/props/prop-ring.md"),
    ],
)
def test_a_file_that_the_change_made_is_not_lost_once_it_is_written_in(book, line, made, kept):
    before = own_files(book)
    book.ok(line)
    book.append(made, "A morning's work.\n")
    assert kept in book.ok("undo")["message"]
    after = own_files(book)
    assert b"A morning's work." in after.pop(kept)
    assert after == before


def test_chapters_verdicts_and_references_that_are_new_follow_the_numbers_back(book):
    book.ok("chapter remove 2")
    book.write(chapter(5), book.read(chapter(4)).replace("number: 4", "number: 5") + "\nThe end.\n")
    book.replace(BRAM, "died-in: null", "died-in: chapter-02")
    for number in (2, 3, 5):
        book.run(f"read run blind {number} --command", saying("---\nverdict: LOST\n---\nNotes."))
    book.ok("undo")
    assert "number: 6" in book.read(chapter(6))
    assert "The end." in book.read(chapter(6))
    assert "bridge 2x0" in book.read(chapter(2))
    assert "died-in: chapter-03" in book.read(BRAM)
    lost = [key for key in book.json("provenance").keys if key.endswith("-lost")]
    assert "reader:blind-chapter-04-lost" in lost
    for number in (3, 4, 6):
        assert "LOST" in book.read(f"work/critique-reports/blind-chapter-0{number}.md")
    assert {read["binding"] for read in book.json("provenance").data["reads"][:-1]} == {"bound"}


def test_a_file_that_was_deleted_since_stays_deleted(book):
    book.ok("chapter reopen --all")
    book.path(chapter(5)).unlink()
    book.ok("undo")
    assert not book.path(chapter(5)).exists()
    assert "status: final" in book.read(chapter(4))


def test_an_update_is_taken_back_around_what_was_typed_and_can_be_brought_in_again(tmp_path):
    book = Project(tmp_path)
    draft = "".join(f"# Chapter {n}\n\n{prose(n, 30)}\n\n" for n in (1, 2, 3))
    book.write("draft.md", draft)
    book.ok("import draft.md --into .")
    expected = book.read(chapter(2)).replace("2x20 and counted", "2x20 and numbered")
    revised = draft.replace("2x20 and counted the grey", "2x20 and counted the blue")
    book.write(
        "back.md",
        revised.replace("Ada crossed bridge 2x15", "# Chapter 9\n\nAda crossed bridge 2x15"),
    )
    book.ok("import back.md --update --yes")
    book.replace(chapter(3), "2x20 and counted", "2x20 and numbered")
    book.ok("undo")
    assert book.read(chapter(2)) == expected
    assert not book.path(chapter(4)).exists()
    book.ok("import back.md --update --yes")
    assert "2x20 and numbered the blue" in book.read(chapter(3))
