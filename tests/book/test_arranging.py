"""Any new arrangement of the chapters, as an update or a verb stages it."""

import pytest

from tests.support import JOURNAL, chapter
from vellum.core.storage.change import changing
from vellum.desks.book.model.book import Book
from vellum.desks.book.revising.renumbering.arranging import Place, stage_arrangement
from vellum.desks.book.revising.renumbering.places import plan


@pytest.mark.parametrize(
    ("chapters", "places", "numbers", "next_outline"),
    [
        ([1, 2, 5], [Place(1), Place(2), Place(5)], [1, 2, 5], 6),
        ([1, 2, 5], [Place(2), Place(1), Place(5)], [1, 2, 5], 6),
        ([1, 2, 5], [Place(1), Place(2), Place(None), Place(5)], [1, 2, 3, 5], 6),
        ([1, 2, 5], [Place(1), Place(2), Place(None, split_from=2), Place(5)], [1, 2, 3, 6], 7),
        ([0, 1, 5], [Place(0, absorbs=(1,)), Place(5)], [0, 4], 5),
        ([0, 1, 5], [Place(1), Place(5)], [1, 5], 6),
        ([4, 5], [Place(4), Place(5), Place(None)], [4, 5, 6], 6),
    ],
)
def test_gaps_chapter_zero_and_later_outlines_survive(chapters, places, numbers, next_outline):
    planned = plan(places, chapters)
    assert (planned.numbers, planned.shift(6)) == (numbers, next_outline)


def test_several_changes_at_once(book):
    places = [
        Place(5),
        Place(1, body="\nOne two three.\n"),
        Place(None, split_from=1, body="\nFour.\n", fields={"title": "Rest"}),
        Place(3, absorbs=(4,), body="\nBoth.\n"),
        Place(None, body="\nNew words.\n", fields={"title": "New"}),
    ]
    with changing(book.root) as change:
        done = stage_arrangement(change, places, "update")
    after = Book.at(book.root)
    assert [(c.title, c.word_count) for c in after.chapters.values()][1:] == [
        ("Tide 1", 3),
        ("Rest", 1),
        ("Tide 3", 1),
        ("New", 2),
    ]
    assert done.files == [chapter(n) for n in range(1, 6)]
    assert done.drafts == {2: "work/drafts/removed-02.md", 4: "work/drafts/joined-04.md"}
    assert after.pivotal == (4,)


def test_the_same_order_journals_no_renumbering(book):
    places = [Place(1, body="\nShort.\n"), *map(Place, range(2, 6))]
    with changing(book.root) as change:
        stage_arrangement(change, places, "update")
    assert change.written == (chapter(1),)
    assert "renumbered" not in book.read(JOURNAL)
