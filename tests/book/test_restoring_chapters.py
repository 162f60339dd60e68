"""One chapter comes back from a snapshot to where it stands today, and over no other text."""

from tests.book.labelled import label
from tests.support import chapter, prose

NEW = "Not a word of this was there before."


def test_the_earlier_number_follows_a_chapter_that_has_moved(book):
    book.ok("snapshot start")
    book.set_prose(3, NEW)
    book.ok("chapter insert 1")
    book.append(chapter(3), "An edit to what was the second.")

    said = book.ok("snapshot restore start then:3")["message"]

    assert "Chapter 4" in said
    assert "It was chapter-03.md then." in said
    assert prose(3) in book.read(chapter(4))
    assert "number: 4" in book.read(chapter(4))
    assert "An edit to what was the second." in book.read(chapter(3))


def test_a_deleted_last_chapter_comes_back_after_the_others(book):
    book.ok("snapshot start")
    book.path(chapter(5)).unlink()
    book.ok("chapter insert 1")

    book.ok("snapshot restore start then:5")

    assert prose(4) in book.read(chapter(5))
    assert prose(5) in book.read(chapter(6))


def test_a_chapter_that_has_left_the_book_comes_back_among_the_drafts(book):
    book.ok("snapshot start")
    book.ok("chapter remove 3")
    third = book.read(chapter(3))

    said = book.ok("snapshot restore start then:3")["message"]

    assert "has since left the book" in said
    assert prose(3) in book.read("work/drafts/restored-03.md")
    assert book.read(chapter(3)) == third


def test_a_chapter_renumbered_by_hand_is_not_written_over(book):
    book.set_prose(5, NEW)
    book.ok("snapshot start")
    book.path(chapter(5)).replace(book.path(chapter(4)))
    book.replace(chapter(4), "number: 5", "number: 4")

    said = book.ok("snapshot restore start then:4")["message"]

    assert "only copy of what was chapter-05.md" in said
    assert NEW in book.read(chapter(4))
    assert prose(4) in book.read("work/drafts/restored-04.md")


def test_todays_number_says_which_chapter_it_took(book):
    book.ok("snapshot start")
    book.ok("chapter move 1 3")
    book.set_prose(3, NEW)

    said = book.ok("snapshot restore start 3")["message"]

    assert prose(1) in book.read(chapter(3))
    assert "was chapter-01.md in start" in said
    assert "restore start then:3" in said


def test_a_number_that_the_snapshot_lacks_is_refused(book):
    book.ok("snapshot start")
    before = book.snapshot()
    run = book.run("snapshot restore start then:9")
    assert run.code == 2
    assert "has no chapter-09.md" in run.err
    assert book.snapshot() == before


def test_a_difference_follows_the_chapter_too(book):
    book.ok("snapshot start")
    book.append(chapter(2), NEW)
    book.ok("chapter insert 1")
    shown = book.run("snapshot diff start then:2").out
    assert chapter(3) in shown
    assert NEW in shown


def test_a_missing_chapter_keeps_its_printed_number_free(book):
    label(book, ("Prologue", "Chapter 1", "Chapter 2", "Chapter 3", "Chapter 4"))
    book.ok("snapshot start")
    book.path(chapter(3)).unlink()
    book.ok("chapter insert chapter-02")

    book.ok("snapshot restore start then:3")

    for file, printed in ((2, 1), (3, 2), (4, 3), (5, 4), (6, 5)):
        assert f"Chapter {printed}" in book.read(chapter(file)).split("---")[1]
    assert prose(3) in book.read(chapter(4))
