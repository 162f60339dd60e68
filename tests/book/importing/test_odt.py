"""OpenDocument, and one novel saved in each of LibreOffice's formats."""

from base64 import b64encode
from zipfile import ZipFile

import pytest

from tests.book.formats import libreoffice, picture
from tests.support import Project
from vellum.core import limits

OASIS = "urn:oasis:names:tc:opendocument:xmlns"
SPACES = (
    " ".join(f'xmlns:{name}="{OASIS}:{name}:1.0"' for name in ("office", "style", "text", "table"))
    + f' xmlns:fo="{OASIS}:xsl-fo-compatible:1.0" xmlns:draw="{OASIS}:drawing:1.0"'
    f' xmlns:svg="{OASIS}:svg-compatible:1.0" xmlns:meta="{OASIS}:meta:1.0"'
    ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xlink="http://www.w3.org/1999/xlink"'
)
MIME = "application/vnd.oasis.opendocument.text"
WHO = (
    "<office:change-info><dc:creator>Ann</dc:creator><dc:date>2025-01-01T00:00:00</dc:date>"
    "</office:change-info>"
)


def style(name, family="paragraph", text="", paragraph="", more=""):
    looks = f"<style:paragraph-properties {paragraph}/>" if paragraph else ""
    looks += f"<style:text-properties {text}/>" if text else ""
    return f'<style:style style:name="{name}" style:family="{family}" {more}>{looks}</style:style>'


def p(text="", name="Standard"):
    return f'<text:p text:style-name="{name}">{text}</text:p>'


def span(text, name):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


def h(text):
    return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{text}</text:h>'


def region(key, kind, inside=""):
    change = f"<text:{kind}>{WHO}{inside}</text:{kind}>"
    return f'<text:changed-region text:id="{key}">{change}</text:changed-region>'


NAMED = "".join(
    (
        style("Standard"),
        style(
            "Heading_20_1",
            text='fo:font-style="italic" fo:text-transform="uppercase"',
            more='style:display-name="Heading 1" style:default-outline-level="1"',
        ),
        style("Poem", paragraph='fo:margin-left="2cm"'),
        style("Slanted", "text", 'fo:font-style="italic"'),
        style("Thought", "text", more='style:parent-style-name="Slanted"'),
        '<text:outline-style style:name="Outline"><text:outline-level-style text:level="1" '
        'style:num-prefix="Chapter " style:num-format="1" text:start-value="12"/>'
        "</text:outline-style>",
    )
)
AUTOMATIC = "".join(
    (
        style("Ruled", paragraph='fo:border-bottom="1pt solid #000000"'),
        style("Bold", "text", 'fo:font-weight="bold"'),
        style("Small", "text", 'fo:font-variant="small-caps"'),
        style("Big", "text", 'fo:text-transform="uppercase"'),
        style("Hid", "text", 'text:display="none"'),
        style("Up", "text", 'style:text-position="super 58%"'),
        '<text:list-style style:name="L"><text:list-level-style-number text:level="1" '
        'style:num-suffix=")" style:num-format="a"/></text:list-style>',
    )
)
ITEMS = "".join(f"<text:list-item>{p(text)}</text:list-item>" for text in ("Rope.", "Tar."))
BODY = "".join(
    (
        "<text:tracked-changes>",
        region("cut", "deletion", p("slowly ")),
        region("new", "insertion"),
        region("joined", "deletion", p(" It was cold.") + p("It was wet. ")),
        "</text:tracked-changes>",
        h("The Ferry"),
        p(
            f'The {span("Héron", "Slanted")} left <text:change text:change-id="cut"/>'
            '<text:change-start text:change-id="new"/>at last '
            '<text:change-end text:change-id="new"/>for <office:annotation office:name="a">'
            f"<dc:creator>Ann</dc:creator>{p('Why?')}</office:annotation>Hull"
            '<office:annotation-end office:name="a"/>.',
        ),
        p(
            f"It said {span('keep out', 'Big')},<text:s/>{span('twice', 'Bold')}"
            f"{span(' and a secret', 'Hid')}. {span('Come', 'Small')}, it said, on the 2"
            f'{span("nd", "Up")}.<text:note text:note-class="footnote"><text:note-citation>1'
            f"</text:note-citation><text:note-body>{p('Low tide.')}</text:note-body></text:note>",
            "Ruled",
        ),
        p('Dawn came.<text:change text:change-id="joined"/> She sang all the way to the quay.'),
        p("The tide is out,", "Poem") + p("The boat is in.", "Poem"),
        h("Ash"),
        f'<text:section text:name="S">{p("Да, 灯台 😀, said the board.")}</text:section>',
        f'<text:list text:style-name="L">{ITEMS}</text:list>',
        p('See <text:a xlink:href="https://a.test/">the chart</text:a>.'),
        p(
            '<draw:frame text:anchor-type="as-char" svg:width="1cm" svg:height="1cm"><draw:image>'
            f"<office:binary-data>{b64encode(picture()).decode()}</office:binary-data></draw:image>"
            "<svg:desc>A map</svg:desc></draw:frame>"
        ),
    )
)


def flat(body=BODY):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {SPACES} office:version="1.2" '
        f'office:mimetype="{MIME}"><office:meta><dc:title>Salt</dc:title><meta:initial-creator>'
        "A Model</meta:initial-creator><dc:creator>Ann</dc:creator></office:meta>"
        f"<office:styles>{NAMED}</office:styles><office:automatic-styles>{AUTOMATIC}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document>"
    )


def test_a_novel_keeps_what_its_formatting_means(bring):
    brought = bring(flat(), "draft.fodt")
    assert (brought.data["title"], brought.data["author"]) == ("Salt", "A Model")
    assert brought.headings == ["Chapter 12 | The Ferry", "Chapter 13 | Ash"]
    assert brought.body().split("\n\n") == [
        "The *Héron* left at last for Hull. <!-- Ann on “Hull”: Why? -->",
        "It said KEEP OUT, **twice**. [Come]{.smallcaps}, it said, on the 2<sup>nd</sup>.[^note-1]",
        "* * *",
        "Dawn came. She sang all the way to the quay.",
        "> The tide is out,\\\n> The boat is in.",
        "[^note-1]: Low tide.",
    ]
    *words, shown = brought.body(2).split("\n\n")
    assert words == [
        *("Да, 灯台 😀, said the board.", "a) Rope.", "b) Tar."),
        "See [the chart](<https://a.test/>).",
    ]
    assert shown.startswith("![A map](")
    left_out = {each["reason"]: each["words"] for each in brought.data["left_out"]}
    assert left_out == {"tracked deletions": 7, "hidden text": 3}
    assert "Why?" in brought.project.run("notes list").out


def test_tracked_changes_can_be_rejected(bring):
    body = bring(flat(), "draft.fodt", "--changes reject").body()
    assert "left slowly for Hull." in body
    assert "Dawn came. It was cold.\n\nIt was wet. She sang" in body


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
def test_each_of_libreoffices_formats_gives_the_same_book(bring, tmp_path, kind):
    own = bring(flat(), "draft.fodt")
    path = libreoffice(tmp_path / "draft.fodt", kind, tmp_path)
    saved = bring(path)
    assert saved.headings == own.headings
    assert [saved.body(1), saved.body(2)] == [own.body(1), own.body(2)]
    assert own.project.ok("import --update", path)["files"] == []


@pytest.mark.parametrize("kind", ["odt", "rtf"])
def test_a_cut_heading_or_paragraph_leaves_the_next_its_own_style(bring, tmp_path, kind):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    for title, text in (("Ferry", "We left."), ("Cut", "It rained."), ("Ash", "We slept.")):
        document.add_heading(title)
        document.add_paragraph(text)
    if kind == "odt":  # In RTF, LibreOffice would write no trace of the next heading's style.
        document.paragraphs[4].insert_paragraph_before("Cut me too.")
    mark = f'<w:del {docx.oxml.ns.nsdecls("w")} w:author="Ann" w:date="2025-01-01T00:00:00Z"/>'
    for cut in (each for each in document.paragraphs if each.text.startswith("Cut")):
        deletion, end = docx.oxml.parse_xml(mark), docx.oxml.OxmlElement("w:rPr")
        deletion.append(cut.runs[0]._r)
        cut._p.append(deletion)
        end.append(docx.oxml.parse_xml(mark))
        cut._p.get_or_add_pPr().append(end)
    document.save(tmp_path / "draft.docx")
    brought = bring(libreoffice(tmp_path / "draft.docx", kind, tmp_path))
    assert [each.title for each in brought.book.chapters.values()] == ["Ferry", "Ash"]
    assert brought.body() == "We left.\n\nIt rained."


def test_a_style_inherits_from_its_parent(bring):
    body = h("The Ferry") + p(f"{span('Too late', 'Thought')}, she thought.") + h("Ash") + p("So.")
    assert bring(flat(body), "draft.fodt").body() == "*Too late*, she thought."


def test_contents_hidden_sections_and_pictures_outside_the_file_stay_out(bring, tmp_path):
    (tmp_path / "private.png").write_bytes(picture())
    contents = (
        "<text:table-of-content><text:table-of-content-source><text:index-title-template>Contents"
        "</text:index-title-template></text:table-of-content-source><text:index-body>"
        f"{p('The Ferry<text:tab/>1')}{p('Ash<text:tab/>2')}</text:index-body>"
        "</text:table-of-content>"
    )
    hidden = f'<text:section text:display="none">{p("He did it.")}</text:section>'
    outside = p('<draw:frame><draw:image xlink:href="../private.png"/></draw:frame>It sank.')
    brought = bring(
        flat(contents + h("The Ferry") + hidden + p("We left.") + h("Ash") + outside), "draft.fodt"
    )
    assert [brought.body(1), brought.body(2)] == ["We left.", "It sank."]
    assert brought.data["matter"] == []
    assert not brought.project.path("manuscript/pictures").exists()


def zipped(path, **members):
    with ZipFile(path, "w") as archive:
        for name, text in ({"mimetype": MIME} | members).items():
            archive.writestr({"manifest": "META-INF/manifest.xml"}.get(name, name), text)


LOCKED = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
SHEET = "<document-content><body><spreadsheet/></body></document-content>"
ENTITY = '?><!DOCTYPE d [<!ENTITY a "b">]>'


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: zipped(path, manifest=LOCKED), "password"),
        (lambda path: zipped(path), "no content.xml"),
        (lambda path: zipped(path, **{"content.xml": "<a>"}), "damaged"),
        (lambda path: zipped(path, **{"content.xml": SHEET}), "no text document"),
        (lambda path: zipped(path, mimetype="x", **{"content.xml": SHEET}), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text(flat()[:-50], "utf-8"), "cut short"),
        (lambda path: path.write_text(flat().replace("?>", ENTITY, 1), "utf-8"), "entities"),
        (lambda path: path.write_text(flat() + " " * 100_000, "utf-8"), "past the limit"),
    ],
    ids=["locked", "empty", "broken", "sheet", "other", "nothing", "cut", "entity", "large"],
)
def test_a_bad_file_is_refused(tmp_path, monkeypatch, make, said):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100_000)
    make(tmp_path / "draft.odt")
    result = Project(tmp_path / "book").run("import", tmp_path / "draft.odt")
    assert result.code == 2
    assert said in " ".join(result.err.split())
    assert not (tmp_path / "book" / "manuscript").exists()
