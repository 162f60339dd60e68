"""The submission manuscript and the print interior."""

import re
import subprocess
import sys

import pytest

from tests.book.formats import DRAFT, libreoffice, member, pdf_pages, picture, word_document
from tests.support import chapter, epubcheck, prose, require, shared, tool
from vellum.desks.book.export import docx, docx_text
from vellum.desks.book.export.checks import page_count
from vellum.desks.book.export.pdf import FORMAT as PDF_FORMAT

DOCX, PDF = "export/manuscript.docx", "export/manuscript.pdf"


@pytest.fixture
def typst():
    return pytest.importorskip("typst")


def test_the_docx_is_in_standard_manuscript_format(book):
    book.replace("kb/story.md", "author:", "contact: |\n  Ann Legal\n  1 Quay\nauthor:")
    assert book.json("export build --docx").findings == []
    document = word_document(book.path(DOCX))
    assert [p.text for p in document.paragraphs[:5]] == [
        "Ann Legal\tabout 1,200 words",
        "1 Quay",
        "The Ferry",
        "by A Model",
        "Chapter 1\nTide 1",
    ]
    assert (document.paragraphs[-1].text, document.core_properties.author) == ("END", "A Model")
    normal, heading = document.styles["Normal"], document.styles["Heading 1"].paragraph_format
    assert (normal.font.name, normal.font.size.pt) == ("Times New Roman", 12)
    assert (
        normal.paragraph_format.line_spacing,
        normal.paragraph_format.first_line_indent.inches,
    ) == (2, 0.5)
    assert (heading.page_break_before, heading.alignment.name) == (True, "CENTER")
    for section in document.sections:
        assert (
            section.page_width.inches,
            section.left_margin.inches,
            section.top_margin.inches,
        ) == (8.5, 1, 1)


def test_libreoffice_numbers_the_first_page_of_text_one(book, tmp_path):
    book.ok("export build --docx --paper a4")
    title, first, *_ = pdf_pages(libreoffice(book.path(DOCX), "pdf", tmp_path))
    assert title == "A Model about 1,200 words The Ferry by A Model"
    assert first.startswith("Model / The Ferry / 1 Chapter 1 Tide 1 Ada crossed")
    assert 'w:w="11906"' in member(book.path(DOCX), "word/document.xml")


@pytest.mark.parametrize("given", ["author: A Model", "contact: [1 Quay Street]"])
def test_missing_contact_details_are_named(book, given):
    book.replace("kb/story.md", "author: A Model", given)
    done = book.json("export build --docx")
    assert (done.code, done.techniques) == (0, ["contact-missing"])


@pytest.mark.parametrize(
    ("words", "about"), [(12, 100), (4_349, 4_300), (19_260, 19_500), (80_499, 80_000)]
)
def test_length_is_rounded(words, about):
    assert docx.rounded(words) == about


def test_a_format_that_drops_a_word_writes_nothing(book, monkeypatch):
    run = docx_text.text_run
    monkeypatch.setattr(
        docx_text, "text_run", lambda text, *rest: run(text.replace("grey", ""), *rest)
    )
    done = book.run("export build --docx")
    assert done.code == 2
    assert "216 words" in done.err
    assert not book.path("export").exists()


def test_the_pdf_is_laid_out_as_a_book(book, typst):
    book.set_prose(1, prose(1, 90))
    book.replace(chapter(3), "number:", "part: Iron\nnumber:")
    book.ok("export build --draft --pdf --trim 5x8")
    path = book.path(f"{DRAFT}.pdf")
    pages = pdf_pages(path)
    assert (len(pages) % 2, page_count(path.read_bytes())) == (0, len(pages))
    assert re.search(rb"MediaBox ?\[0 0 360 576\]", path.read_bytes())
    first, part = (
        next(i for i, p in enumerate(pages) if p.replace(" ", "").startswith(w))
        for w in ("CHAPTER1", "Iron")
    )
    assert (first % 2, part % 2, pages[part + 1], pages[first][-2:]) == (0, 0, "", " 1")
    heads = [page.replace(" ", "").lower()[:9] for page in pages[first + 1 : first + 3]]
    assert heads == ["2amodelad", "theferry3"]
    assert " ".join(pages).count("crossed") == 90 + 4 * 24
    fonts = subprocess.run([tool("pdffonts"), path], capture_output=True, text=True).stdout
    assert all(line.split()[-5] == "yes" for line in fonts.splitlines()[2:])


def test_the_same_book_gives_the_same_bytes(book, typst, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    book.write("map.png", picture())
    book.set_prose(
        1, "A loose note, and a [link](https://example.com).\n\n![Map](map.png)\n\n[^x]: Here."
    )
    builds = []
    for _ in range(2):
        book.ok("export build --draft --docx --pdf")
        builds.append([book.path(f"{DRAFT}.{suffix}").read_bytes() for suffix in ("docx", "pdf")])
    assert builds[0] == builds[1]
    assert "Here." in " ".join(pdf_pages(book.path(f"{DRAFT}.pdf")))
    assert len(word_document(book.path(f"{DRAFT}.docx")).inline_shapes) == 1


def test_a_missing_glyph_is_named_with_the_way_to_choose_a_font(book, typst):
    book.write(chapter(2), "Rain.\n\nHe wrote 雨.")
    done = book.run("export build --draft --pdf")
    assert done.code == 2
    assert not book.path("export").exists()
    assert re.search("chapter-02.md:3: .* no “雨” .U.96E8.*--font", done.err)
    fonts = typst.Fonts().fonts()
    font = require(next((f for f in fonts if f.family == "Noto Serif CJK SC"), None), "Noto CJK")
    for named in (font.family.lower(), font.path):
        book.ok("export build --draft --pdf --font", named)
        assert "雨" in " ".join(pdf_pages(book.path(f"{DRAFT}.pdf")))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pdf --trim 60x90", "not a trim size"),
        ("--pdf --font 'Libertinus Serf'", "Did you mean Libertinus Serif?"),
        ("--trim 6x9", "Add `--pdf`"),
    ],
)
def test_a_wrong_choice_is_explained(book, typst, options, cause):
    done = book.run(f"export build {options}")
    assert done.code == 2
    assert cause in done.err


def test_a_book_too_thin_to_bind_gets_a_note(book, typst):
    assert "print-length" in {f["technique"] for f in book.ok("export build --pdf")["findings"]}


@pytest.mark.parametrize(
    ("pages", "options", "advice"),
    [(23, "", ["smaller"]), (24, "", []), (828, "", []), (829, "", ["larger"]), (1, "--draft", [])],
)
def test_the_lengths_that_printers_bind(book, monkeypatch, pages, options, advice):
    blank = PDF_FORMAT._replace(make=lambda edition: b"/Type /Page\n" * pages)
    monkeypatch.setattr("vellum.desks.book.export.pdf.FORMAT", blank)
    notes = book.ok(f"export build --pdf {options}")["findings"]
    assert [note["fix"].split()[-2] for note in notes] == advice


def test_pdf_without_the_extra_says_how_to_get_it(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    done = book.run("export build --pdf")
    assert done.code == 2
    assert "pipx inject vellum typst" in done.err
    assert "pip install --upgrade typst" in done.err


@pytest.mark.parametrize("name", ["alice-in-wonderland", "madame-bovary.fr", "xiyouji.zh"])
def test_real_novels_pass_epubcheck(empty, name):
    empty.ok("import", shared(f"novels/{name}.txt"))
    empty.ok("export build --draft --epub --docx")
    epubcheck(empty.path(f"{DRAFT}.epub"))


@pytest.mark.parametrize(
    ("author", "surname"),
    [
        ("Ann K. Le Model", "Le Model"),
        ("Ann van der Model Jr.", "van der Model"),
        ("Van Model", "Model"),
    ],
)
def test_the_header_keeps_a_surnames_particles(book, author, surname):
    book.replace("kb/story.md", "A Model", author)
    book.ok("export build --draft --docx")
    assert f">{surname} / The Ferry" in member(book.path(f"{DRAFT}.docx"), "word/header.xml")
