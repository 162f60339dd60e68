"""Files from word processors and converters, and vellum's own exports coming back."""

import pytest

from tests.book.formats import DRAFT, libreoffice, pandoc, picture, word_document
from tests.support import chapter
from vellum.desks.book.model.book import Book

ODT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 xmlns:dc="http://purl.org/dc/elements/1.1/">
<office:styles>
<style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
 style:default-outline-level="1"/>
<style:style style:name="Thought" style:family="text">
 <style:text-properties fo:font-style="italic"/></style:style>
</office:styles>
<office:automatic-styles>
<style:style style:name="C" style:family="paragraph">
 <style:paragraph-properties fo:text-align="center"/>
 <style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="I" style:family="text">
 <style:text-properties fo:font-style="italic"/></style:style>
</office:automatic-styles>
<office:body><office:text><text:tracked-changes>
<text:changed-region text:id="cut"><text:deletion>{who}<text:p>very slowly </text:p>
</text:deletion></text:changed-region>
<text:changed-region text:id="new"><text:insertion>{who}</text:insertion></text:changed-region>
</text:tracked-changes>
{first}
<text:p>The <text:span text:style-name="I">Heron</text:span> left <text:change
 text:change-id="cut"/><text:change-start text:change-id="new"/>at last <text:change-end
 text:change-id="new"/>for Hull.<office:annotation><dc:creator>Editor</dc:creator><text:p>Why
 Hull --> here?</text:p></office:annotation></text:p>
<text:p><text:span text:style-name="Thought">Too late, </text:span>she thought.<text:note
 text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body><text:p>Low
 tide.</text:p></text:note-body></text:note></text:p>
<text:p/><text:p>Dawn came.</text:p><text:p text:style-name="C">#</text:p>
<text:p>It rained.</text:p>{second}<text:p>Nobody came back.</text:p>
</office:text></office:body></office:document>"""
WHO = "<office:change-info><dc:creator>Editor</dc:creator><dc:date>2025-01-01T00:00:00</dc:date>"
RICH = """“We left at *six*,” said Ada.[^1] The ***Heron***’s mast—*her* mast—was gone.

* * *

> The tide is out,\\
> The boat is *in*.

\\- Oui. 2 \\* 3 \\<b> and <i>“No”</i>s.

## Later

![A map](../../map.png)

[^1]: Low *tide*.

    And falling."""


def setting(page):
    """How its prose reads, whatever its footnote labels and picture addresses are."""
    from vellum.desks.book.prose.page import parse_page

    parsed = parse_page("", page.prose.blocks)
    shown = [(run.text, set(run.styles), run.note, run.alt) for run in parsed.runs()]
    return [paragraph.kind for paragraph in parsed.paragraphs], shown


@pytest.fixture
def rich(book):
    book.set_prose(1, RICH)
    book.edit(
        {
            "map.png": picture(),
            "kb/story.md": ("author:", 'contact: ["A. Model", "1 Quay"]\ncover: map.png\nauthor:'),
            chapter(1): ("number:", "label: Prologue\nnumber:"),
            chapter(2): ("number:", "part: Salt\nlabel: Chapter 1\nnumber:"),
            chapter(4): ("number:", "part: Iron\nnumber:"),
            "manuscript/front-matter/1-dedication.md": "For the pilots.",
            "manuscript/back-matter/1-last.md": "Nothing more is known.",
            "manuscript/back-matter/2-sources.md": "# Where It Came From\n\nThe sea.",
        }
    )
    return book


@pytest.mark.parametrize(
    "heading",
    [
        '<text:h text:style-name="Heading_20_1" text:outline-level="1">{}</text:h>',
        '<text:p text:style-name="C">{}</text:p>',
    ],
    ids=["styled", "bold"],
)
def test_a_docx_saved_by_libreoffice(bring, tmp_path, heading):
    names = {"first": heading.format("The Ferry"), "second": heading.format("Ash")}
    (tmp_path / "draft.fodt").write_text(ODT.format(who=f"{WHO}</office:change-info>", **names))
    brought = bring(libreoffice(tmp_path / "draft.fodt", "docx", tmp_path))
    assert [c.title for c in brought.book.chapters.values()] == ["The Ferry", "Ash"]
    assert brought.body().split("\n\n") == [
        "The *Heron* left at last for Hull. <!-- Editor: Why Hull —> here? -->",
        "*Too late,* she thought.[^note-1]",
        *("* * *", "Dawn came.", "* * *", "It rained."),
        "[^note-1]: Low tide.",
    ]
    assert brought.data["left_out"] == [{"reason": "tracked deletions", "words": 2}]


@pytest.mark.parametrize("suffix", ["epub", "docx"])
def test_files_made_by_pandoc(bring, rich, tmp_path, suffix):
    text = RICH.replace("../../", "").replace("<i>“No”</i>", "*No*")
    rich.write(
        "draft.md",
        f"---\ntitle: Salt\nauthor: A Model\n---\n# Ferry\n\n{text}\n\n# Ash\n\nIt sank.",
    )
    brought = bring(
        pandoc(
            rich.path("draft.md"),
            tmp_path / f"draft.{suffix}",
            "--toc",
            "-f",
            "markdown-implicit_figures",
        )
    )
    assert (brought.data["title"], brought.data["author"]) == ("Salt", "A Model")
    assert ([c.title for c in brought.book.chapters.values()], brought.data["matter"]) == (
        ["Ferry", "Ash"],
        [],
    )
    assert setting(brought.book.chapters[1]) == setting(
        bring(rich.path("draft.md")).book.chapters[1]
    )


@pytest.mark.parametrize("route", ["epub", "docx", "docx through LibreOffice"])
def test_export_then_import_gives_the_book_back(bring, rich, tmp_path, route):
    suffix = route[:4]
    rich.ok(f"export build --draft --{suffix}")
    path = rich.path(f"{DRAFT}.{suffix}")
    path = path if route == suffix else libreoffice(path, "docx", tmp_path)
    brought, own = bring(path), Book.at(rich.root)
    back = brought.book
    for pages in ("front_matter", "back_matter"):
        assert list(map(setting, getattr(back, pages))) == list(map(setting, getattr(own, pages)))
    assert list(map(setting, back.chapters.values())) == list(map(setting, own.chapters.values()))
    assert brought.headings[:3] == ["Prologue | Tide 1", "Chapter 1 | Tide 2", "Chapter 3 | Tide 3"]
    assert brought.parts == ["", "Salt", "Salt", "Iron", "Iron"]
    assert (back.story.title, back.story.author) == ("The Ferry", "A Model")
    assert back.story.cover if suffix == "epub" else back.story.contact == own.story.contact
    updated = rich.ok("import --update", path)
    assert (updated["files"], updated["written"], updated["findings"]) == ([], [], [])


def test_the_markdown_export_comes_back_too(bring, rich):
    rich.replace("kb/story.md", "author:", "year: 1999\nauthor:")
    rich.ok("export build --draft")
    back, own = bring(rich.path(f"{DRAFT}.md")).book, Book.at(rich.root)
    assert list(map(setting, back.chapters.values()))[:5] == list(
        map(setting, own.chapters.values())
    )
    assert (back.story.title, back.story.year, len(back.front_matter)) == ("The Ferry", "1999", 1)


def test_automatic_numbers_underlining_and_hidden_text(bring, tmp_path):
    document = pytest.importorskip("docx").Document()
    for title in ("Ferry", "Ash"):
        document.add_paragraph(title, style="List Number").runs[0].bold = True
        paragraph = document.add_paragraph("It was ")
        paragraph.add_run("never").underline = True
        paragraph.add_run(" a secret").font.hidden = True
        paragraph.add_run(" going to float, and all of them knew it.")
    document.save(tmp_path / "draft.docx")
    brought = bring(tmp_path / "draft.docx")
    assert brought.headings == ["1 | Ferry", "2 | Ash"]
    assert brought.body() == "It was *never* going to float, and all of them knew it."


def test_an_indented_manuscript_with_a_paragraph_cut(bring, tmp_path):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    document.styles["Normal"].paragraph_format.left_indent = docx.shared.Inches(1)
    for text in ("Chapter 1", "It left.", "Cut.", "It sank.", "It rose.", "Chapter 2", "It lay."):
        document.add_paragraph(text)
    cut = document.paragraphs[2]
    document.add_comment(cut.runs[0], "Not needed.", author="Editor")
    deletion = docx.oxml.OxmlElement("w:del")
    deletion.extend(list(cut._p))
    cut._p.append(deletion)
    document.save(tmp_path / "draft.docx")
    body = bring(tmp_path / "draft.docx").body()
    assert body == "It left.\n\nIt sank. <!-- Editor: Not needed. -->\n\nIt rose."


def returned(book, edit):
    book.ok("export build --draft --docx")
    document = word_document(book.path(f"{DRAFT}.docx"))
    edit(document, {paragraph.text: paragraph for paragraph in document.paragraphs})
    document.save(book.path("back.docx"))
    return "import back.docx --update"


def test_an_update_changes_only_what_the_editor_changed(book):
    own = (
        '"Wait--" she\nsaid. <!-- keep -->\n\n"It\'s late." %% mine %%\n\nCut this.\n\n'
        "---\n\nAda _ran_.[^tide]\n\n[^tide]: Low."
    )
    book.set_prose(2, own)
    book.write(chapter(2), b"\xef\xbb\xbf" + book.read(chapter(2)).replace("\n", "\r\n").encode())

    def edit(document, paragraphs):
        paragraphs["“It’s late.”"].text = "“It’s too late.”"
        paragraphs["Cut this."].text = ""
        document.add_comment(paragraphs["Ada ran."].runs[0], "Where?", author="Editor")

    command, before = returned(book, edit), book.snapshot()
    assert "{+too+}" in book.run(f"{command} --dry-run").out
    assert book.snapshot() == before
    assert book.ok(command)["files"] == [
        {"file": chapter(2), "change": "changed", "inserted": 1, "deleted": 2}
    ]
    expected = before[chapter(2)]
    for old, new in (
        (b'late." %% mine %%\r\n\r\nCut this.', b'too late." %% mine %%'),
        (b"word-count: 240", b"word-count: 9"),
        (b"ran_.[^tide]", "ran_.[^tide]\r\n<!-- Editor on “Ada”: Where? -->".encode()),
    ):
        expected = expected.replace(old, new)
    assert book.path(chapter(2)).read_bytes() == expected
    assert book.ok(command)["files"] == []
    assert "reader:beta-stale" in book.json("readiness").keys
    book.ok("snapshot restore before-update-1")
    assert book.path(chapter(2)).read_bytes() == before[chapter(2)]


def test_an_update_from_another_book_is_refused(book):
    book.write(
        "other.txt", "Chapter 1\n\nSnow fell on the town.\n\nChapter 2\n\nIt lay for a week."
    )
    before = book.snapshot()
    assert (book.run("import other.txt --update").code, book.snapshot()) == (2, before)
