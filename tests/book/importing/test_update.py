"""What an editor, and meanwhile the author, may do to a manuscript that was sent out."""

import pytest

from tests.book.formats import DRAFT
from tests.book.importing.test_other_programs import returned
from tests.support import chapter, prose


def test_a_count_comes_back_whole(book):
    book.set_prose(2, "He counted the bells.\n\nOne.\n\nTwo.\n\nThree.\n\nThen he ran for it.")
    assert book.ok(returned(book, lambda document, paragraphs: None))["files"] == []


@pytest.mark.parametrize(("line", "number"), [("Chapter 2\nTide 2", 2), ("The Ferry", 1)])
def test_a_comment_on_a_heading_or_the_title_is_kept(book, line, number):
    def edit(document, paragraphs):
        document.add_comment(paragraphs[line].runs, "Too plain?", author="Editor")

    book.set_prose(number, "# Low Water\n\nAda ran down to the quay.")
    command = returned(book, edit)
    done = book.ok(command)
    assert done["findings"] == []
    assert done["files"] == [
        {"file": chapter(number), "change": "changed", "inserted": 0, "deleted": 0}
    ]
    assert "Too plain? -->" in book.read(chapter(number))
    assert book.ok(command)["files"] == []


def paragraphs_of(number):
    return [f"Bell {number}{c} rang {number}{c} times over pier {number}{c}." for c in "abcde"]


@pytest.fixture
def bells(book):
    for number in range(1, 6):
        book.set_prose(number, "\n\n".join(paragraphs_of(number)))
    return book


@pytest.mark.parametrize("gone", [[2], [2, 3, 4]])
def test_chapters_that_were_run_together_are_not_doubled(bells, gone):
    def edit(_, paragraphs):
        for number in gone:
            heading = paragraphs[f"Chapter {number}\nTide {number}"]._p
            heading.getparent().remove(heading)
        paragraphs[paragraphs_of(2)[1]].add_run(" Twice.")
        paragraphs[paragraphs_of(1)[4]].text = ""

    done = bells.ok(returned(bells, edit))
    changes = [(file["file"], file["inserted"], file["deleted"]) for file in done["files"]]
    assert changes == [(chapter(1), 0, 8), (chapter(2), 1, 0)]
    assert [f["technique"] for f in done["findings"]] == ["import-numbering", "update-joined"]


@pytest.mark.parametrize(
    ("edited", "is_kept"),
    [(paragraphs_of(3)[0], True), (paragraphs_of(1)[4], True), (paragraphs_of(1)[0], False)],
    ids=["another chapter", "another paragraph", "the same paragraph"],
)
def test_what_was_written_since_is_kept_or_named(bells, edited, is_kept):
    command = returned(bells, lambda _, paragraphs: paragraphs[edited].add_run(" Twice."))
    bells.replace(chapter(1), "pier 1a.", "pier 1a. Written since.")
    warned = [(f["technique"], f["location"]["file"]) for f in bells.ok(command)["findings"]]
    assert warned == ([] if is_kept else [("update-overwrites", chapter(1))])
    assert ("Written since." in bells.read(chapter(1))) == is_kept
    assert f"{edited} Twice." in bells.read(chapter(1)) + bells.read(chapter(3))
    assert bells.ok(command)["files"] == []


def test_what_was_written_since_an_excerpt_is_named(bells):
    bells.ok("export build --draft --docx --chapters 2")
    bells.replace(chapter(2), "pier 2a.", "pier 2a. Written since.")
    findings = bells.ok(f"import {DRAFT}.docx --update")["findings"]
    assert [f["location"]["file"] for f in findings if f["severity"] == "warning"] == [chapter(2)]


def test_without_bookmarks_the_manifest_says_what_was_sent(bells):
    bells.ok("export build --draft --epub")
    bells.replace(chapter(2), "pier 2a.", "pier 2a. Written since.")
    assert bells.ok(f"import {DRAFT}.epub --update")["files"] == []


def test_later_work_is_kept_through_a_renumbering_and_another_export(bells):
    command = returned(bells, lambda document, paragraphs: None)
    bells.ok("chapter move 1 3")
    bells.replace(chapter(3), "pier 1a.", "pier 1a. Written since.")
    bells.ok("export build --draft --docx")
    assert bells.ok(command)["files"] == []


def test_spaced_dashes_go_out_closed_and_come_back_as_typed(book):
    book.set_prose(2, "She ran -- and fell.\n\nHe saw it -- or said so.")

    def edit(_, paragraphs):
        paragraphs["She ran—and fell."].add_run(" Twice.")

    book.ok(returned(book, edit))
    assert "She ran -- and fell. Twice.\n\nHe saw it -- or said so." in book.read(chapter(2))


def test_an_author_goes_on_in_the_imported_file_and_in_the_book(empty):
    empty.write("draft.md", "".join(f"# Chapter {n}\n\n{prose(n)}\n\n" for n in (1, 2)))
    empty.ok("import draft.md")
    empty.replace(chapter(1), "bridge 1x3 ", "the weir ")
    assert "no changes" in empty.ok("import draft.md --update")["message"]
    for old, new in (("bridge 1x9 ", "the ford "), ("the ford ", "bridge 1x9 ")):
        empty.replace("draft.md", old, new)
        empty.ok("import draft.md --update")
        text = empty.read(chapter(1))
        assert new in text
        assert old not in text
        assert "the weir" in text
