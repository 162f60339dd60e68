"""Every small import case in the shared data, held to the result that its README calls right."""

import re
import shutil
import zipfile

import pytest

from tests.book.formats import DRAFT, every_format
from tests.support import shared
from vellum.desks.book.edition.outgoing import outgoing_page

TWO = ["Chapter 1", "Chapter 2"]
SIX = ["I", "II", "III"] * 2
TITLES = ["The Wall", "The Boat", "The Lamp"]
SMALL_CAPITALS = '<span class="smallcaps">{}</span>'.format
# How each chapter is headed, what a draft EPUB must hold, and what it must not.
CASES = {
    "chapter-line-in-prose": ([*TITLES, "The Door"], ["<p>Chapter 1</p>"], []),
    "cp1251-text": (["Глава 1", "Глава 2"], ["Дождь"], []),
    "docx-border-scene-break": (TWO, ["walked.</p><hr/><p>Finn rowed.</p><hr/>"], []),
    "docx-caps": (TWO, ["KEEP OUT", SMALL_CAPITALS("I have come for you")], []),
    "docx-drop-cap": (TWO, ["<p>The tide was out.", "<p>I rowed home."], []),
    "epub-css-block": (TWO, ["<em>Come home.</em>", "<hr/><p>Finn rowed."], []),
    "epub-note-cited-twice": (TWO, ["(See Note 1.)", "chapter-02-note-1"], ["chapter-01-note"]),
    "epub-parts-as-chapters": (SIX, ["Imprint", "Preface"], []),
    "epub-ruby": (["第一章", "第二章"], ["<ruby>海<rt>うみ</rt></ruby>"], []),
    "folder-notes-as-chapters": (TWO, [], []),
    "gdocs-markdown-picture": (TWO, ["<img "], ["base64", "image1"]),
    "hebrew-as-english": (["פרק 1", "פרק 2"], ['dir="rtl"'], []),
    "latex-newpage": (TWO, [], ["newpage"]),
    "longform-order": (["The wall", "A boat"], ["Second, she waited.</p><hr/><p>Third"], []),
    "manuskript-folder": (["Ebb"], ["Orla walked to the wall."], ["compile"]),
    "markdown-table": (TWO, ["Time<br/>Low"], ["|"]),
    "novelwriter-project": (["The Wall"], ["Orla walked to the wall."], ["@"]),
    "odt-refused": (SIX, [], []),
    "pandoc-markup": (
        ["Prologue", *TITLES[:2]],
        [SMALL_CAPITALS("the sign")],
        [":::", "{", "align", "newpage"],
    ),
    "pdf-two-em-dash": (TWO, ["B⸺"], []),
    "quote-verse": (TWO, ["sill<br/>Salt on the stair<br/>Salt"], []),
    "rtf-refused": (SIX, [], []),
    "scrivener-project": (["The Wall"], ["She was <em>not</em> afraid."], ["Scr_"]),
    "setext-refused": (TITLES, [], ["=="]),
    "single-newline-dialogue": (["", ""], [], []),
    "thai-count": (["บทที่ 1", "บทที่ 2"], [], []),
}


@pytest.fixture
def case(bring, tmp_path):
    def imported(name):
        folder = shutil.copytree(shared("cases/import") / name, tmp_path / "case")
        [source] = folder.glob("in*")
        return bring(source)

    return imported


def printed(brought):
    brought.project.ok("export build --draft --epub")
    with zipfile.ZipFile(brought.project.path(f"{DRAFT}.epub")) as epub:
        pages = (name for name in epub.namelist() if re.search(r"(chapter|front)-\d", name))
        return "".join(epub.read(name).decode() for name in pages).replace("\n", "")


def test_no_case_is_left_out():
    names = {path.name for path in shared("cases/import").iterdir()}
    assert {name for name in names if not name.startswith("cast-")} == {*CASES, "obsidian-syntax"}


@pytest.mark.parametrize("name", CASES)
def test_it_has_the_right_chapters_and_prints_rightly(case, name):
    headings, wanted, unwanted = CASES[name]
    brought = case(name)
    assert [chapter["label"] for chapter in brought.data["chapters"]] == headings
    pages = printed(brought)
    assert [each for each in wanted if each not in pages] == []
    assert [each for each in unwanted if each in pages] == []


@pytest.mark.parametrize("name", ["epub-parts-as-chapters", "odt-refused", "rtf-refused"])
def test_six_chapters_stand_in_two_parts(case, name):
    parts = case(name).parts
    assert [parts.count(part) for part in dict.fromkeys(parts)] == [3, 3]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("latex-newpage", [13, 4]),
        ("manuskript-folder", [5]),
        ("novelwriter-project", [5]),
        ("scrivener-project", [9]),
        ("thai-count", [4, 4]),
    ],
)
def test_only_the_story_is_counted(case, name, words):
    assert [chapter["words"] for chapter in case(name).data["chapters"]] == words


def test_what_a_folder_holds_besides_is_named(case):
    findings = case("folder-notes-as-chapters").data["findings"]
    names = sorted(re.split(r"[\\/]", each["location"]["file"])[-1] for each in findings)
    assert names == ["LICENSE.md", "README.md", "outline.md"]


def test_each_line_of_dialogue_is_a_paragraph(case):
    chapters = case("single-newline-dialogue").book.chapters.values()
    assert [len(chapter.prose.blocks) for chapter in chapters] == [7, 7]


def test_the_pdf_has_its_long_dash(case):
    assert "Lord B—— that night" in every_format(case("pdf-two-em-dash").project).pdf


def test_obsidians_own_marks_are_understood_or_named_and_none_goes_out(case):
    brought = case("obsidian-syntax")
    named = " ".join(finding["issue"] for finding in brought.data["findings"])
    assert all(each in named for each in ("![[The letter]]", "#revise", "[!note]"))
    assert brought.project.run("export build --draft --epub").code == 1
    shown = "".join(
        run.text for run in outgoing_page("c", brought.book.chapters[1].prose.blocks).runs()
    )
    assert "It was very late." in shown
    assert "a1b2c3" not in shown
