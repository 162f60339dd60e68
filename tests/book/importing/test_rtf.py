"""Rich Text Format, in the dialects of Word, TextEdit, WordPad and Scrivener."""

import pytest

from tests.book.formats import picture
from tests.support import Project
from vellum.core import limits
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.rtf.reading import read_rtf

FONTS = (
    r"{\fonttbl\f0\fswiss\fcharset0 Arial;\f1\fnil\fcharset204 Arial;\f2\fnil\fcharset128 Mincho;"
    r"{\f3\fcharset2{\*\panose 05}Symbol;}{\f4\fcharset77 Geneva;}}"
)


def rtf(body):
    return rf"{{\rtf1\ansi\ansicpg1252\deff0{FONTS}{body}}}"


def read(body):
    source = SourceText("draft.rtf")
    return [each.markdown for each in read_rtf(rtf(body).encode(), source)], source


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"caf\'e9 {\f1 \'e4\'e0} \'93so\'94", ["café да “so”"]),
        (r"{\f2 \'82\'a0\'83\\\'83A}", ["あソア"]),
        (r"{\f4 caf\'8e}", ["café"]),
        (r"{\f3 a}", ["α"]),
        (r"a\u8221\'9db \uc2\u233 ??c {\uc0\u233 d}\u233 xye", ["a”b éc édée"]),
        (r"\u-10179?\u-8704? {\u55357?}{\u56832?}", ["😀 😀"]),
        ("café", ["café"]),
        ("One.\\\nTwo,\\uc0\\u8232 three.", ["One.", "Two,\\\nthree."]),
        ("bro\r\nken\\par\r\nnext", ["broken", "next"]),
        (r"\ldblquote So\emdash no\rquote\~x\-y\rdblquote", ["“So—no’\xa0xy”"]),
        (r"\i a \i0 b {\b c} {\ul d} \strike e\plain  f", ["*a* b **c** *d* ~~e~~ f"]),
        (r"x{\super 2} H\sub 2\nosupersub O", ["x<sup>2</sup> H<sub>2</sub>O"]),
        (r"a {\caps no} {\scaps Yes} b", ["a NO [Yes]{.smallcaps} b"]),
        (r"{\header Page}{\footerf 1}{\*\unknown x}{\colortbl;}Text.", ["Text."]),
        (r"{\listtext\f3 \'b7\tab}One\par{\pntext 12.\tab}Two", ["• One", "12\\. Two"]),
        (r"{\upr{a}{\*\ud{\u233?}}}", ["é"]),
        (r"One.\par}{\rtf1{\fonttbl\f0 Arial;}Two.", ["One.", "Two."]),
        (r"{ \header Page}{ \*\unknown x}Text.", ["Text."]),
        (r"One.} Two.", ["One. Two."]),
        (r"It is{\super\chftn{\footnote\chftn  Or {\i was}.}} so.", [
            "It is[^note-1] so.", "[^note-1]: Or *was*."
        ]),
        (r'{\field{\*\fldinst{HYPERLINK "https://a.test/"}}{\fldrslt\ul Go}} on', [
            "[Go](<https://a.test/>) on"
        ]),
        (r"{\field{\*\fldinst EQ \\* jc2 \\o\\ad(\\s\\up 9(kan),K)}{\fldrslt}}", [
            "<ruby>K<rt>kan</rt></ruby>"
        ]),
        (r"\dropcapli3\dropcapt1 T\par\pard he tide.", ["The tide."]),
        (r"\brdrb\brdrs We left.\par\pard\brdrb\brdrnone It rained.\par We slept.", [
            "We left.", "* * *", "It rained.", "We slept."
        ]),
        (r"{\shp{\*\shpinst{\shptxt Boxed.\par}}{\shprslt Boxed.\par}}Text.\par", [
            "Text.", "Boxed."
        ]),
    ],
)  # fmt: skip
def test_what_the_controls_mean(body, expected):
    assert read(body)[0] == expected


def test_hidden_and_deleted_text_is_left_out_and_counted():
    found, source = read(r"It {\v never ever }{\deleted rose }{\revised sank}.")
    assert found == ["It sank."]
    assert (source.words, source.left_out) == (5, {"hidden text": 2, "tracked deletions": 1})


def test_a_table_becomes_paragraphs():
    found, source = read(r"\trowd\clbrdrb\brdrs\cellx9\cellx99\intbl We left.\cell So.\cell\row")
    assert (found, len(source.lost)) == (["We left.", "So."], 1)


@pytest.mark.parametrize("is_binary", [False, True])
def test_a_picture_is_kept_once(is_binary):
    data = picture()
    held = b"\\bin%d " % len(data) + data if is_binary else data.hex("\n", 40).encode()
    text = b"{\\rtf1{\\*\\shppict{\\pict\\pngblip %b}}{\\nonshppict{\\pict 00}}}" % held
    source = SourceText("draft.rtf")
    (passage,) = read_rtf(text, source)
    assert passage.markdown.startswith("![](")
    assert (list(source.pictures.values()), source.lost) == ([data], [])


def test_a_project_may_rewrite_the_runs():
    def without_links(runs):
        return [run for run in runs if not run.link.startswith("own:")]

    text = rtf(r'Keep{\field{\*\fldinst HYPERLINK "own://1"}{\fldrslt  drop}}.').encode()
    source = SourceText("draft.rtf")
    assert [each.text for each in read_rtf(text, source, without_links)] == ["Keep."]
    assert source.words == 1


NOVEL = rtf(
    r"{\stylesheet{Normal;}{\s1\i\caps heading 1;}{\*\cs9\i Emphasis;}}"
    r"{\*\revtbl{Unknown;}{Ann;}}{\info{\title Salt}{\author A Model}{\operator Ann}}"
    r"\pard\plain\s1\i\caps The Ferry\par"
    r"\pard\plain The {\*\atrfstart 1}boat{\*\atrfend 1}{\*\atnauthor Ann}\chatn"
    r"{\*\annotation{\*\atnref 1}Which?} {\deleted\revauthdel1 rose}{\revised\revauth1 sank}.\par"
    r"\pard\plain\s1\i\caps Ash\par\pard\plain Nobody came back.\par"
)


def test_a_novel_with_an_editors_marks(bring):
    brought = bring(NOVEL, "draft.rtf")
    assert (brought.data["title"], brought.data["author"]) == ("Salt", "A Model")
    assert [each.title for each in brought.book.chapters.values()] == ["The Ferry", "Ash"]
    assert brought.body() == "The boat sank. <!-- Ann on “boat”: Which? -->"
    assert brought.data["tracked_changes"]["authors"] == {"Ann": 1}
    assert "Which?" in brought.project.run("notes list").out
    assert bring(NOVEL, "draft.rtf", "--changes reject").body().startswith("The boat rose.")


def test_an_update_brings_in_only_what_changed(bring, tmp_path):
    brought, path = bring(NOVEL, "draft.rtf"), tmp_path / "draft.rtf"
    assert brought.project.ok("import --update", path)["files"] == []
    path.write_text(NOVEL.replace("Nobody", "One man"))
    assert len(brought.project.ok("import --update", path)["files"]) == 1
    assert brought.body(2) == "One man came back."


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (NOVEL[:-30].encode(), "cut short"),
        (b"", "does not begin as RTF"),
        (b"Chapter 1", "does not begin as RTF"),
        (b"\xd0\xcf\x11\xe0 and so on", "password"),
        (b"{\\rtf1" + b"{" * 5000 + b"}" * 5001, "nested past"),
        (b"{\\rtf1\\bin999 x}", "cut short"),
        (NOVEL.encode() * 9, "past the limit"),
    ],
    ids=["cut", "empty", "text", "locked", "deep", "bin", "large"],
)
def test_a_bad_file_is_refused(tmp_path, monkeypatch, data, said):
    if said == "past the limit":
        monkeypatch.setattr(limits, "DOCUMENT_BYTES", len(data) - 1)
    (tmp_path / "draft.rtf").write_bytes(data)
    result = Project(tmp_path / "book").run("import", tmp_path / "draft.rtf")
    assert result.code == 2
    assert said in " ".join(result.err.split())
    assert not (tmp_path / "book" / "manuscript").exists()
