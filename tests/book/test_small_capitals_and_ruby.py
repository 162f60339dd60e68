"""Small capitals and ruby are typed as pandoc and HTML have them, and every format sets them."""

import zipfile

import pytest

from vellum.desks.book.importing.passages import inline_markdown, tidied
from vellum.desks.book.prose.inline import TextRun, parse_runs
from vellum.desks.book.prose.text import Prose

TYPED = "It said [Keep *Out*]{.smallcaps} by the <ruby>wall<rt>sea & stone</rt></ruby>."


@pytest.mark.parametrize(
    "runs",
    [
        [TextRun("Look!"), TextRun("Keep Out", ("sc",)), TextRun("s")],
        [TextRun("a [b] ]c", ("sc",)), TextRun(" and "), TextRun("d", ("em", "sc"))],
        [TextRun("[not]{.smallcaps} <ruby>a<rt>b</rt></ruby>")],
        [
            TextRun("漢", ruby="かん"),
            TextRun("漢", ruby="かん"),
            TextRun("を"),
            TextRun("a<*", ruby="<b>"),
        ],
        [TextRun("see "), TextRun("東京", ("strong",), "https://example.org", ruby="とうきょう")],
    ],
)
def test_they_are_written_so_that_they_read_back(runs):
    assert tidied(parse_runs(inline_markdown(tidied(runs)))) == tidied(runs)


def test_neither_the_markup_nor_the_reading_is_counted():
    assert Prose(TYPED).words == 7
    assert (
        Prose("<ruby><rb>漢</rb><rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt></ruby>だ").words == 3
    )


def test_every_format_sets_them(book):
    book.set_prose(1, TYPED)
    written = book.ok("export build --draft --epub --docx --pdf")["written"]

    def inside(suffix):
        with zipfile.ZipFile(book.path(next(p for p in written if p.endswith(suffix)))) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())

    epub, docx = inside(".epub"), inside(".docx")
    assert '<span class="smallcaps">Keep <em>Out</em></span>' in epub
    assert "<ruby>wall<rt>sea &amp; stone</rt></ruby>" in epub
    assert "<w:i/><w:iCs/><w:smallCaps/>" in docx
    assert "<w:t>sea &amp; stone</w:t></w:r></w:rt>" in docx
    assert any(path.endswith(".pdf") for path in written)
