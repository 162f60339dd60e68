"""A packet holds every passage that the export prints, and no private note."""

import pytest

from tests.book.readers import issue
from tests.support import chapter
from vellum.desks.book.model import layout

EPILOGUE = f"{layout.BACK_MATTER}/epilogue.md"
PASSAGES = (
    "For Maud",
    "Part First",
    "A Second Heading",
    "A footnote",
    "Afterwards",
    "Years on",
)


@pytest.fixture
def full(book):
    book.write(f"{layout.FRONT_MATTER}/dedication.md", "For Maud. <!-- PRIVATE -->\n")
    book.write(EPILOGUE, "---\ntitle: Afterwards\n---\nYears on.\n")
    book.replace(chapter(4), "status:", "part: Part First\nstatus:")
    book.set_prose(4, "# A Second Heading\n\nThe boat came in.[^a]\n\n[^a]: A footnote.")
    return book


def copies(book, subject):
    page, text, _ = map(book.read, issue(book, subject, "Ann"))
    return page, text, book.read(book.ok(f"read dispatch {subject}")["packet"])


def test_a_beta_packet_holds_every_passage_in_order(full):
    for copy in copies(full, "beta"):
        places = [copy.rindex(words) for words in PASSAGES]
        assert places == sorted(places)
        assert "PRIVATE" not in copy


def test_a_blind_packet_holds_only_its_chapter(full):
    for copy in copies(full, "blind 4"):
        assert [words for words in PASSAGES if words in copy] == ["A Second Heading", "A footnote"]


@pytest.mark.parametrize("text", ["Years on. <!-- she dies", "Years on. {>> she dies <<}"])
def test_a_note_that_might_go_out_with_the_matter_stops_a_beta_packet(full, text):
    full.write(EPILOGUE, text)
    refused = full.json("read packet beta")
    assert refused.code == 1
    assert EPILOGUE in str(refused.findings)
    full.ok("read packet blind 4")
