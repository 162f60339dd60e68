"""Tracked changes: counted as an author would, and accepted, rejected or reviewed."""

import re
import zipfile
from itertools import count

import pytest

from tests.book.formats import DRAFT, libreoffice, word_document
from tests.book.test_conflicts import Person, conflict
from tests.support import Project
from vellum.commands.result import Difference
from vellum.desks.book.importing.manuscript import read_manuscript
from vellum.desks.book.importing.tracked import accept_all, reject_all

_IDS = count(100)
_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
HEADING = '<w:pStyle w:val="Heading1"/>'


def by(author):
    return f'w:id="{next(_IDS)}" w:author="{author}" w:date="2025-01-01T00:00:00Z"'


def r(text, look=""):
    if text.startswith("<"):
        return text
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def ins(text, author="Ann"):
    return f"<w:ins {by(author)}>{r(text)}</w:ins>"


def cut(text, author="Ann"):
    return f"<w:del {by(author)}>{re.sub(r'w:t(?=[ >])', 'w:delText', r(text))}</w:del>"


def moved(side, text):
    own = next(_IDS)
    start = f'<w:move{side}RangeStart w:id="{own}" w:author="Ann" w:name="move1"/>'
    end = f'<w:move{side}RangeEnd w:id="{own}"/>'
    return f"{start}<w:move{side} {by('Ann')}>{r(text)}</w:move{side}>{end}"


def restyled(text, now, was=""):
    return r(text, f"{now}<w:rPrChange {by('Ann')}><w:rPr>{was}</w:rPr></w:rPrChange>")


def p(*runs, style="", mark="", was=None):
    end = f"<w:rPr><w:{mark} {by('Ann')}/></w:rPr>" if mark else ""
    change = "" if was is None else f"<w:pPrChange {by('Ann')}><w:pPr>{was}</w:pPr></w:pPrChange>"
    return f"<w:p><w:pPr>{style}{end}{change}</w:pPr>{''.join(map(r, runs))}</w:p>"


def cite(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def document(path, *paragraphs, notes=()):
    body = "".join((p("Chapter 1: Ebb", style=HEADING), *paragraphs))
    own = "".join(f'<w:footnote w:id="{n}">{note}</w:footnote>' for n, note in enumerate(notes, 2))
    separators = "".join(
        f'<w:footnote w:type="{kind}" w:id="{n}"><w:p/></w:footnote>'
        for n, kind in enumerate(("separator", "continuationSeparator"))
    )
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/></w:style>'
        for name in ("Normal", "heading 1")
    )
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "footnotes": separators + own,
        "styles": styles,
    }

    def links(targets):
        each = (f'<Relationship Id="{k}" Type="{_LINK}/{k}" Target="{t}"/>' for k, t in targets)
        space = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(each)}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in zip(parts, ("document.main", "footnotes", "styles"), strict=True)
    )
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_W}>{content}</w:{name}>")
        archive.writestr("_rels/.rels", links([("officeDocument", "word/document.xml")]))
        own_parts = ((name, f"{name}.xml") for name in ("footnotes", "styles"))
        archive.writestr("word/_rels/document.xml.rels", links(own_parts))
        archive.writestr(
            "[Content_Types].xml",
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}'
            "</Types>",
        )
    return path


def read(path, decide=accept_all):
    manuscript = read_manuscript(path, "", "", lambda _: None, decide)
    words = manuscript.account
    assert words.pop("source") == sum(words.values())
    return manuscript


def text(path, decide=accept_all):
    pieces = read(path, decide).pieces
    return "".join(f"={piece.name}={piece.body}" for piece in pieces).removeprefix(
        "=Chapter 1: Ebb="
    )


def kinds(path):
    return [each.change.kind.name.lower() for each in read(path).tracked]


LONG = "The tide went out at six. "
# The paragraphs, the changes that they hold, and the text before and after those.
CASES = {
    "replaced": (
        [p("A gr", cut("e"), ins("a"), "y sea.")],
        "replacement",
        "A grey sea.",
        "A gray sea.",
    ),
    "apart": (
        [p(cut("So "), "it ", ins("then "), "fell.")],
        "deletion insertion",
        "So it fell.",
        "it then fell.",
    ),
    "split": ([p("One.", mark="ins"), p("Two.")], "insertion", "One.Two.", "One.|Two."),
    "joined": ([p("One. ", mark="del"), p("Two.")], "deletion", "One.|Two.", "One. Two."),
    "paragraphs": (
        [
            p("A."),
            p(cut("B."), mark="del"),
            p(cut("C."), mark="del"),
            p(ins("D."), mark="ins"),
            p("E."),
        ],
        "replacement",
        "A.|B.|C.|E.",
        "A.|D.|E.",
    ),
    "emptied": (
        [p("A."), p("B."), p(cut("C.")), p("D."), p("E.")],
        "deletion",
        "A.|B.|C.|D.|E.",
        "A.|B.|D.|E.",
    ),
    "filled": (
        [p("A."), p("B."), p(ins("C.")), p("D."), p("E.")],
        "insertion",
        "A.|B.|* * *|D.|E.",
        "A.|B.|C.|D.|E.",
    ),
    "moved": (
        [
            p(moved("From", "A."), mark="moveFrom"),
            p("B."),
            p(moved("To", "A."), mark="moveTo"),
            p("C."),
        ],
        "move",
        "A.|B.|C.",
        "B.|A.|C.",
    ),
    "pasted": (
        [p(cut(LONG), "Rain. ", ins(LONG), "End.")],
        "move",
        f"{LONG}Rain. End.",
        f"Rain. {LONG}End.",
    ),
    "italic": (
        [p(restyled("Now", "<w:i/>"), " or ", restyled("never", "", "<w:b/>"), ".")],
        "formatting formatting",
        "Now or **never**.",
        "*Now* or never.",
    ),
    "second thoughts": (
        [p("A ", ins("very "), ins(cut("cold ", "Bo")), ins("wet "), "day.")],
        "insertion deletion",
        "A day.",
        "A very wet day.",
    ),
    "new heading": (
        [p("A."), p(ins("Chapter 2: Flow"), style=HEADING, mark="ins"), p("B.")],
        "insertion",
        "A.|B.",
        "A.\n=Chapter 2: Flow=\nB.",
    ),
    "heading typed after a paragraph": (
        [p("A.", mark="ins"), p(ins("Chapter 2: Flow"), style=HEADING, was=""), p("B.")],
        "insertion",
        "A.|B.",
        "A.\n=Chapter 2: Flow=\nB.",
    ),
    "cut heading": (
        [p("A."), p(cut("Chapter 3: Slack"), style=HEADING, mark="del"), p("B.")],
        "deletion",
        "A.\n=Chapter 3: Slack=\nB.",
        "A.|B.",
    ),
    "made a heading": (
        [p("A."), p("Rain fell.", style=HEADING, was='<w:pStyle w:val="Normal"/>'), p("B.")],
        "formatting",
        "A.|Rain fell.|B.",
        None,
    ),
    "row": (
        [
            p("A."),
            f"<w:tbl><w:tr><w:trPr><w:ins {by('Ann')}/></w:trPr>"
            f"<w:tc>{p(ins('B.'), mark='ins')}</w:tc></w:tr></w:tbl>",
            p("C."),
        ],
        "insertion",
        "A.|C.",
        "A.|B.|C.",
    ),
}


def whole(paragraphs):
    return "\n" + paragraphs.replace("|", "\n\n") + "\n"


@pytest.mark.parametrize("name", CASES)
def test_each_kind_is_counted_accepted_and_rejected(tmp_path, name):
    paragraphs, counted, before, after = CASES[name]
    path = document(tmp_path / "a.docx", *paragraphs)
    assert kinds(path) == counted.split()
    assert text(path, reject_all) == whole(before)
    assert text(path) == whole(after) if after else text(path) != whole(before)


def _with_notes(path, *more):
    notes = p(ins("New.")), p(cut("Old.")), p("A ", cut("low"), ins("high"), " tide.")
    line = p("One.", ins(cite(2)), " Two.", cut(cite(3)), " Three.", cite(4))
    return document(path, line, *more, notes=notes)


def test_footnotes_come_and_go_with_their_markers(tmp_path):
    path = _with_notes(tmp_path / "a.docx")
    assert kinds(path) == ["insertion", "deletion", "replacement"]
    before = "One. Two.[^note-1] Three.[^note-2]|[^note-1]: Old.|[^note-2]: A low tide."
    after = "One.[^note-1] Two. Three.[^note-2]|[^note-1]: New.|[^note-2]: A high tide."
    assert text(path, reject_all) == whole(before)
    assert text(path) == whole(after)


def test_a_file_that_libreoffice_saved_again_reads_the_same(tmp_path):
    # LibreOffice itself forgets that the text of that paragraph was inserted.
    names = (name for name in CASES if name != "heading typed after a paragraph")
    cases = ((*CASES[name][0], p("And so on.")) for name in names)
    path = _with_notes(tmp_path / "a.docx", *(each for case in cases for each in case))
    saved = libreoffice(path, "docx", tmp_path / "saved")
    assert text(saved, reject_all) == text(path, reject_all)
    assert text(saved) == text(path)
    assert sorted(kinds(saved)) == sorted(kinds(path))


def test_libreoffice_restyles_what_follows_a_cut_and_that_is_undone(bring, tmp_path):
    text = "".join(f"# Chapter {n}: Ebb\n\nA{n}.\n\nB{n}.\n\n> C{n}.\n\n" for n in (1, 2, 3))
    project = bring(text, "draft.md").project
    project.ok("export build --draft --docx")
    sent = project.path(f"{DRAFT}.docx")
    exported = word_document(sent)
    parse_xml = pytest.importorskip("docx.oxml").parse_xml
    for paragraph in exported.paragraphs:
        if paragraph.text.startswith(("B1", "Chapter 2", "C2")):
            mark = f"<w:rPr {_W}><w:del {by('Ann')}/></w:rPr>"
            paragraph._p.get_or_add_pPr().append(parse_xml(mark))
            for run in paragraph.runs:
                typed = re.sub(r" xmlns:\w+=\"[^\"]*\"", "", run._r.xml)
                gone = cut(typed).replace("<w:del ", f"<w:del {_W} ", 1)
                paragraph._p.replace(run._r, parse_xml(gone))
    exported.save(tmp_path / "back.docx")
    saved = libreoffice(tmp_path / "back.docx", "docx", tmp_path / "saved")
    assert [(each.name, each.body) for each in read(saved, reject_all).pieces] == [
        (each.name, each.body) for each in read(sent).pieces
    ]
    accepted = [each.body for each in read(saved).chapters]
    assert accepted == [whole("A1.|> C1.|A2.|B2."), whole("A3.|B3.|> C3.")]


@pytest.fixture
def edited(tmp_path):
    grey = p("The sky was ", cut("grey"), ins("gray"), ". It rained.")
    comma = p("Well", ins(",", "Bo"), " no.")
    other = p("A ", cut("big"), ins("small"), " boat.")
    return document(
        tmp_path / "a.docx", grey, comma, other, grey, comma, p("End", ins(" here"), ".")
    )


def test_a_script_gets_accept_and_is_told(bring, edited):
    brought = bring(edited)
    assert brought.data["tracked_changes"] == {
        "total": 6,
        "accepted": 6,
        "rejected": 0,
        "kinds": {"replacement": 3, "insertion": 3},
        "authors": {"Ann": 4, "Bo": 2},
    }
    told = brought.project.run("import --update", edited).out
    assert "Accepted the 6 tracked changes by Ann (4) and Bo (2): 3 replacements and 3 ins" in told


def test_a_script_can_reject_but_not_review(bring, edited):
    brought = bring(edited, options="--changes reject")
    assert "gray" not in brought.body()
    assert brought.project.run("import --update --changes review", edited).code == 2
    brought.project.ok("import --update --changes accept", edited)
    assert "grey" not in brought.body()


def test_a_review_takes_the_rest_of_a_kind_and_can_go_back(empty, edited):
    person = Person("v", "A", "b", "R", "A", "a", "r")
    assert person.runs(empty, f"import '{edited}'").ok
    grey, comma = "The sky was grey. It rained.", "Well, no."
    expected = whole(f"{grey}|{comma}|A small boat.|{grey}|{comma}|End.")
    assert empty.read("manuscript/chapters/chapter-01.md").endswith(expected)
    assert "2 changes of “grey” to “gray”" in person.asked[1].keys["R"]
    assert "2 changes of punctuation only" in person.asked[4].keys["A"]
    first = next(block for block in person.shown if isinstance(block, Difference))
    assert "".join(text for _, text in first.marked()).startswith("The sky was [-grey-]{+gray+}.")


def test_no_review_is_begun_while_a_conflict_would_refuse_the_update(bring, edited):
    project = bring(edited).project
    project.append("manuscript/chapters/chapter-01.md", f"\n{conflict('Rain.', 'Snow.')}\n")
    person = Person()
    assert person.runs(project, "import --update").exit_code == 1
    assert not person.asked


def test_a_break_that_is_only_a_blank_line_is_marked_as_guessed(tmp_path):
    lines = p("A."), p("B."), p(), p("C."), p("D."), p("E.")
    [piece] = read(document(tmp_path / "blank.docx", *lines)).pieces
    assert [block.markdown for block in piece.blocks if block.is_inferred] == ["* * *", "C."]


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_an_emptied_paragraph_of_an_export_is_no_break(bring, tmp_path, is_saved_again):
    project: Project = bring("# Chapter 1: Ebb\n\nA.\n\nB.\n\nC.\n\nD.\n\nE.\n", "draft.md").project
    project.ok("export build --draft --docx")
    exported = word_document(project.path(f"{DRAFT}.docx"))
    for bookmark in exported.element.xpath("//w:bookmarkStart | //w:bookmarkEnd"):
        bookmark.getparent().remove(bookmark)
    next(each for each in exported.paragraphs if each.text == "C.").clear()
    path = tmp_path / "back.docx"
    exported.save(path)
    if is_saved_again:
        path = libreoffice(path, "docx", tmp_path / "saved")
    assert read(path).chapters[0].body == whole("A.|B.|D.|E.")
