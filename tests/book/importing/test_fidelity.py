"""Whatever a source's characters are, the chapter reads back as the same text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vellum.desks.book.importing.passages import make_passage, tidied
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.markdown import letters, page_markdown
from vellum.desks.book.prose.page import Page, Paragraph, parse_page
from vellum.desks.book.prose.text import Prose

SIGNS = [*"ab雨 “”.-*_`~#>[]^():!\\&;%<|=1\n", "<!--", "-->", "<i>", "&amp;", "\u00a0"]
TEXT = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=6).map("".join)
STYLES = st.sampled_from([(), ("em",), ("strong", "em")])
LINKS = st.sampled_from(["", "", "https://example.com"])
RUNS = st.lists(st.tuples(TEXT, STYLES, LINKS).map(lambda run: TextRun(*run)), max_size=4)


@given(RUNS, st.sampled_from([Kind.PARAGRAPH, Kind.QUOTE]))
def test_imported_text_stays_text(runs, kind):
    passage = make_passage(kind, runs)
    if passage.words:
        prose = Prose(f"Above.\n\n{passage.markdown}\n\nBelow.")
        _, paragraph, _ = parse_page("", prose.blocks).paragraphs
        assert (paragraph.kind, letters(paragraph.runs)) == (kind, letters(tidied(runs)))
        assert prose.words == passage.words + 2


@pytest.mark.parametrize(
    "runs",
    [
        [TextRun("“No”", ("em",)), TextRun("s")],
        [TextRun("a [b", link="https://example.com")],
        [TextRun("Look!"), TextRun("here]", link="https://example.com")],
        [TextRun("C:\\"), TextRun("\n"), TextRun("Next")],
        [TextRun("— Oui."), TextRun("\n"), TextRun("— Non.")],
    ],
)
def test_markdown_reads_back_as_it_was_set(runs):
    page = Page("", (Paragraph(Kind.PARAGRAPH, tuple(runs)),), (), ())
    assert parse_page("", Prose(page_markdown(page)).blocks) == page
