"""Prose that looks like something else stays prose. The prose is model-written."""

import pytest

from tests.book.importing.test_command import zipped
from tests.book.importing.test_layouts import PROSE

COUNT = "One.\n\nTwo.\n\nThree."
PLAN = "1. Find the key\n\n2. Burn the letters"


@pytest.fixture
def word(tmp_path):
    """Writes a Word file. A line that opens with `#` is a heading, with `^` centred."""
    docx = pytest.importorskip("docx")

    def write(*lines, name="draft.docx", edit=lambda document: None):
        document = docx.Document()
        for line in lines:
            style = "Heading 1" if line[0] == "#" else None
            paragraph = document.add_paragraph(line.lstrip("#^"), style)
            paragraph.alignment = 1 if line[0] == "^" else None
        edit(document)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        document.save(tmp_path / name)
        return tmp_path / name

    return write


@pytest.mark.parametrize("items", [COUNT, "Three.\n\nTwo.\n\nOne.", PLAN])
@pytest.mark.parametrize("body", ["{0}\n\n{1}\n\n{0}", "{0}\n\n{1}", "{1}\n\n{0}"])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_count_or_a_list_in_a_chapter_is_not_the_contents(bring, items, body, number):
    bodies = dict.fromkeys((1, 2, 3), PROSE) | {number: body.format(PROSE, items)}
    brought = bring("".join(f"Chapter {n}\n\n{text}\n\n" for n, text in bodies.items()))
    assert {n: brought.body(n).replace("\\", "") for n in bodies} == bodies


@pytest.mark.parametrize("headings", [("# Mara", "# Tom"), ("One", "Two"), ("1", "2")])
@pytest.mark.parametrize("items", [COUNT, PLAN, f"Contents\n\n{PLAN}"])
def test_nor_is_one_that_is_repeated(bring, headings, items):
    body = f"{PROSE}\n\n{items}\n\n{PROSE}"
    brought = bring("".join(f"{heading}\n\n{body}\n\n" for heading in headings), "draft.md")
    assert [brought.body(1), brought.body(2)] == [body, body]


@pytest.mark.parametrize("style", ["", "#"])
def test_a_line_break_parts_a_heading_from_its_prose(bring, word, style):
    brought = bring(word(f"{style}Chapter 1\n{PROSE}\nIt sank.", f"{style}Chapter 2\n{PROSE}"))
    assert brought.headings == ["Chapter 1", "Chapter 2"]
    assert (brought.body(1), brought.body(2)) == (f"{PROSE}\n\nIt sank.", PROSE)


@pytest.mark.parametrize(("name", "options"), [("Chapter", ""), ("Log", "--split Log")])
def test_a_whole_book_in_one_paragraph(bring, word, name, options):
    brought = bring(word(f"{name} 1\n{PROSE}\n{name} 2\nIt sank."), options=options)
    assert (brought.headings, brought.body(2)) == ([f"{name} 1", f"{name} 2"], "It sank.")


def test_an_epub_with_line_breaks_under_its_headings(bring, tmp_path):
    page = f"<p>Chapter 1<br/>{PROSE}<br/><br/>Chapter 2<br/>It sank.</p>"
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": '<package><manifest><item id="a" href="a.html" media-type="application/xhtml+xml"'
        '/></manifest><spine><itemref idref="a"/></spine></package>',
        "a.html": f"<html><body>{page}</body></html>",
    }
    (tmp_path / "draft.epub").write_bytes(zipped(members))
    brought = bring(tmp_path / "draft.epub")
    assert [brought.body(1), brought.body(2)] == [PROSE, "It sank."]


def test_markdown_with_no_blank_line_under_its_headings(bring):
    brought = bring(f"Chapter 1\n{PROSE}\n\nChapter 2\n{PROSE}", "draft.md")
    assert (brought.headings, brought.body(2)) == (["Chapter 1", "Chapter 2"], PROSE)


def test_a_paragraph_that_opens_a_chapter_is_not_its_title(bring):
    brought = bring(f"Log 1, {PROSE}\n\nLog 2, {PROSE}", options="--split Log")
    assert (brought.headings, brought.body(2)) == (["", ""], f"Log 2, {PROSE}")


def test_in_a_folder_only_a_title_is_a_title(bring, word, tmp_path):
    epigraph = "“All is water, and the rest is weather.”"
    word(f"^{epigraph}", PROSE, name="in/1.docx")
    word("^The Ferry", PROSE, name="in/2.docx")
    (tmp_path / "in/3.md").write_text(f"**Bang.**\n\n{PROSE}")
    brought = bring(tmp_path / "in")
    assert [c.title for c in brought.book.chapters.values()] == ["", "The Ferry", ""]
    assert [brought.body(n).partition("\n")[0] for n in (1, 3)] == [epigraph, "**Bang.**"]


def test_a_footnote_on_a_heading_keeps_its_marker(bring):
    text = f"# Chapter 1: Tide[^a]\n\n{PROSE}\n\n# Chapter 2\n\n{PROSE}\n\n[^a]: Low."
    brought = bring(text, "draft.md")
    assert brought.headings[0] == "Chapter 1 | Tide"
    assert brought.body(1) == f"{PROSE}[^a]\n\n[^a]: Low."


@pytest.mark.parametrize(("last", "kept"), [("^THE END", ""), ("The end.", "\n\nThe end.")])
def test_a_centred_end_mark_is_not_prose(bring, word, last, kept):
    assert bring(word("#Chapter 1", PROSE, "#Chapter 2", PROSE, last)).body(2) == PROSE + kept


def test_a_quotation_is_inset_from_the_usual_indent(bring, word):
    def indent(document):
        for index, steps in ((1, 1), (2, 2), (4, 1)):
            document.paragraphs[index].paragraph_format.left_indent = steps * 457_200

    path = word("#Chapter 1", PROSE, "Come home.", "#Chapter 2", PROSE, edit=indent)
    assert bring(path).body() == f"{PROSE}\n\n> Come home."


def test_symbols_are_mapped_or_named(bring, word):
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    def add(document):
        codes = ("F0B0", "F057", "F070", "F0E5")
        for font, code in (*(("Symbol", code) for code in codes), ("Wingdings", "F04A")):
            symbol = OxmlElement("w:sym", {qn("w:font"): font, qn("w:char"): code})
            document.paragraphs[1].add_run()._r.append(symbol)

    brought = bring(word("#Chapter 1", "It was 20", "#Chapter 2", PROSE, edit=add))
    [finding] = brought.data["findings"]
    assert brought.body() == "It was 20°Ωπ∑•"
    assert "Wingdings" in finding["issue"]
