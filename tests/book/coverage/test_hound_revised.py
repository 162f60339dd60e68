"""The Hound is read, revised by its author and copy-edited, and goes out without a second read."""

import pytest

from tests.book.coverage.novel import Novel
from tests.book.merging.editing import sent

READERS = ("Ann", "Ben", "Cy", "Dot", "Eve")
BOOK_WORDS = 59_152


def cut_200_words(lengths):
    """The places of paragraphs, one after another from the tenth, that come to 200 words."""
    end = next(end for end in range(10, len(lengths)) if sum(lengths[10:end]) >= 200)
    return range(10, end)


@pytest.fixture
def edited(hound):
    """The book as its author revised it, and the file that came back from the editor."""
    book = Novel(hound().root)
    for number in (12, 14):
        book.says("Flo", f"blind {number}", "ENGAGED")
    for name in READERS:
        book.beta(name, 8)
    assert book.shut_by() == []

    places = cut_200_words([len(each.split()) for each in book.get(3)])
    book.cut(3, places.start, len(places))
    book.paste(5, 20, ["* * *", *book.cut(4, 30, 12), "* * *"])
    book.ok("chapter split 9 --at", " ".join(book.get(9)[60].split()[:8]))

    word_file = sent(book)
    paragraphs = word_file.document.paragraphs
    runs = [run for each in paragraphs[20:] for run in each.runs[:1] if " very " in run.text]
    runs += [run for each in paragraphs[20:] for run in each.runs[:1] if " upon " in run.text]
    for run in runs[:200]:
        old, new = (" very ", " most ") if " very " in run.text else (" upon ", " on ")
        run.text = run.text.replace(old, new, 1)
    assert len(runs) >= 200
    for at in cut_200_words([len(each.text.split()) for each in paragraphs[500:]]):
        element = paragraphs[500 + at]._p
        element.getparent().remove(element)
    return book, word_file.save(book.path("edited.docx"))


def test_it_opens_on_the_editors_reading(edited):
    book, file = edited
    book.ok("import --update --yes --read-by 'Max Perkins'", file)
    assert book.shut_by() == []
    manifest = book.read("export/manifest.md")
    assert all(name in manifest for name in (*READERS, "Flo", "Max Perkins"))


def test_it_opens_on_one_read_of_under_a_fifth_of_the_book(edited):
    book, file = edited
    book.ok("import --update --yes", file)
    assert "beta-stale" in book.shut_by()
    packet = book.ok("read packet changes --reader Gil")
    assert len(book.read(packet["written"][1]).split()) < BOOK_WORDS / 5
    book.receive("changes", "Gil", packet["written"][2], verdict="OK")
    assert book.shut_by() == []
    manifest = book.read("export/manifest.md")
    assert all(name in manifest for name in (*READERS, "Flo", "Gil"))
