"""Runs of hyphens and double brackets are set as the author meant them."""

import pytest

from tests.book.formats import every_format
from tests.book.readers import issue
from vellum.desks.book.prose.inline import parse_runs, plain
from vellum.desks.book.prose.typography import typeset


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("a-b", "a-b"),
        ("a--b", "a—b"),
        ("a---b", "a—b"),
        ("the ----shire", "the ——shire"),
        ("d-----d", "d——d"),
        ("Mr. ------", "Mr. ———"),
        ("General ----'s men", "General ——’s men"),
        ("he said--'so it is'", "he said—‘so it is’"),
    ],
)
def test_hyphens(typed, printed):
    assert plain(typeset(parse_runs(typed), "en")) == printed


@pytest.mark.parametrize(
    "typed",
    [
        "[[HP: 10 | MP: 5]]",
        "[[HP:10|MP:5]]",
        "[[HP 10|MP 5]]",
        "[[Accept | Decline]]",
        "[[Continue?|Yes]]",
        "[[Level: 3]]",
        "[[a | b | c]]",
    ],
)
def test_brackets_that_are_no_link_are_text(typed):
    assert plain(parse_runs(typed)) == typed


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("[[character-bram|Tom]]", "Tom"),
        ("[[character-bram | Tom]]", "Tom"),
        ("[[The Killer|Tom]]", "Tom"),
        ("[[The Killer | a stranger]]", "a stranger"),
        ("[[Ada Vale | Ada]]", "Ada"),
        ("[[chapter-01|Tide 1]]", "Tide 1"),
        ("[[Bram#Secret: the fire|Tom]]", "Tom"),
        ("[[kb/world/The Ferry | Heron]]", "Heron"),
        ("[[Hull]]", "Hull"),
    ],
)
def test_a_link_shows_only_its_label(typed, printed):
    assert plain(parse_runs(typed)) == printed


def test_in_counts_packets_and_every_format(book):
    book.set_prose(1, "The ----shire. [[HP: 10 | MP: 5]] [[character-killer|Tom]] ran.")
    assert book.json("wordcount 1").data["chapters"][0]["words"] == 8
    page, text = map(book.read, issue(book, "beta", "Sam")[:2])
    markdown, *typeset_formats = every_format(book)
    for printed in (page, *typeset_formats):
        assert "The ——shire. [[HP: 10 | MP: 5]] Tom ran." in printed
    for printed in (text, markdown):
        assert "The ----shire. \\[[HP: 10 | MP: 5]] Tom ran." in printed


def test_no_printed_line_ends_inside_a_blanked_name(book):
    book.set_prose(1, " ".join(f"{'o' * (n % 7 + 1)} ----shire" for n in range(150)))
    assert every_format(book).pdf.count("——shire") == 150
