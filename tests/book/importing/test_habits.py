"""Chapters known by habit, and what in a draft is not for print. The prose is model-written."""

import pytest

from tests.book.importing.test_epub import epub as epub

PARAGRAPH = (
    "The tide went out before dawn, and she walked the length of the wall with the lamp, "
    "counting the boats that had come home and trying not to count the one that had not.\n\n"
)
PROSE = PARAGRAPH * 15
HTML = f"<p>{PARAGRAPH}</p>" * 15
ADDRESS = ["Ann Lee", "12 Harbour Street", "Whitby YO21 3PU", "07700 900123", "ann@example.com"]
TITLE = "SALT ROAD\n\nby A. L. Marsh\n\n"


def book(headings, mark=""):
    return "".join(f"{mark}{heading}\n\n{PROSE}" for heading in headings)


CHAPTERS = book(["Chapter 1", "Chapter 2", "Chapter 3"], "## ")


@pytest.mark.parametrize(
    "front",
    [
        "{name} about 5,000 words\n\n{rest}{title}",
        "{name}\n\n{rest}{title}",
        "{title}{name}\n\n{rest}",
    ],
)
def test_the_whole_address_is_the_contact_and_no_page(bring, front):
    rest = "".join(f"{line}\n\n" for line in ADDRESS[1:])
    brought = bring(front.format(name=ADDRESS[0], rest=rest, title=TITLE) + CHAPTERS, "draft.md")
    assert list(brought.book.story.contact) == ADDRESS
    assert (brought.data["author"], brought.data["matter"]) == ("A. L. Marsh", [])


def test_a_publishers_address_stays_on_the_copyright_page(bring):
    brought = bring(f"{TITLE}© 2020 Gull Press\n\npost@example.com\n\n{CHAPTERS}", "draft.md")
    assert not brought.book.story.contact
    assert len(brought.data["matter"]) == 1


def test_working_notes_are_left_out_and_named(bring):
    rest = book(["Notes to self", "Cut scenes", "Acknowledgments"], "## ")
    brought = bring(CHAPTERS + rest, "draft.md")
    assert brought.headings == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert len(brought.data["matter"]) == 1
    said = " ".join(finding["issue"] for finding in brought.data["findings"])
    assert "“Notes to self”" in said
    assert "“Cut scenes”" in said


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (book(["The Wall", "Notes to Self", "The Lamp"], "## "), ""),
        (CHAPTERS + book(["To do"], "### "), ""),
        (CHAPTERS + book(["Chapter 4\n\n## Notes to Self"], "## "), ""),
        (CHAPTERS + book(["Outtakes"], "## "), "--split 'Chapter|Outtakes'"),
    ],
    ids=["among titles", "in a chapter", "a chapter's title", "asked for"],
)
def test_story_with_such_a_name_is_kept(bring, text, options):
    assert bring(text, "draft.md", options).data["words"]["left_out"] == 0


@pytest.mark.parametrize("line", ["Chương {}", "الفصل {}", "अध्याय {}", "{}. peatükk"])
def test_any_word_with_a_rising_number_is_a_chapter_line(bring, line):
    headings = [line.format(number) for number in (1, 2, 3, 4)]
    assert bring(book(headings)).headings == headings


def test_numbered_figures_are_not_chapters(bring):
    assert len(bring(PROSE + book(["Figure 1", "Figure 2", "Figure 3"])).headings) == 1


@pytest.mark.parametrize("headings", ["Mara Jon Mara Jon Eli", "10 9 8 7"])
def test_narrators_names_and_a_countdown_are_chapter_lines(bring, headings):
    assert bring(book(headings.split())).headings == headings.split()


@pytest.mark.parametrize(
    ("prologue", "line"),
    [
        ("프롤로그", "제{}장"),
        ("Prológus", "{}. fejezet"),
        ("Giriş", "{}. Bölüm"),
        ("प्रस्तावना", "अध्याय {}"),
    ],
)
def test_a_prologue_in_another_language_is_a_chapter(bring, prologue, line):
    headings = [prologue, line.format(1), line.format(2), line.format(3)]
    assert bring(book(headings)).headings == headings


@pytest.mark.parametrize(("name", "count"), [("Before", 4), ("A Word to the Reader", 3)])
def test_a_first_section_like_the_chapters_is_one_unless_named_as_matter(bring, name, count):
    assert len(bring(f"# Salt\n\n## {name}\n\n{PROSE}{CHAPTERS}", "draft.md").headings) == count


def test_titles_in_capitals_among_chapters_in_capitals_are_chapters(bring):
    headings = ["BEFORE", "CHAPTER 1", "THE DIARY", "CHAPTER 2", "CHAPTER 3", "YEARS LATER"]
    assert bring("Salt Road\n\n" + book(headings)).headings == headings


def test_a_sign_in_capitals_stays_in_its_chapter(bring):
    text = book(["CHAPTER 1", "CHAPTER 2"]) + "The sign read:\n\n" + book(["NO BOATS", "CHAPTER 3"])
    assert len(bring(text).headings) == 3


def test_a_bold_title_on_a_new_page_is_a_chapter_without_the_style(bring, tmp_path):
    import docx

    titles = ["The Ferry", "Low Tide", "Gulls", "The Letter", "Home"]
    document = docx.Document()
    for title in titles:
        heading = document.add_paragraph(style=None if title == "Gulls" else "Heading 1")
        heading.add_run(title).bold = True
        heading.paragraph_format.page_break_before = True
        for _ in range(15):
            document.add_paragraph(PARAGRAPH.strip())
    document.save(tmp_path / "draft.docx")
    assert bring(tmp_path / "draft.docx").headings == titles


def test_empty_headings_of_one_series_are_parts(epub):
    names = ["Year 1", "The Wall", "The Boat", "Year 2", "The Lamp", "The Door"]
    pages = [f"<h2>{name}</h2>{'' if 'Year' in name else HTML}" for name in names]
    nav = "".join(f'<li><a href="{n}.xhtml">{name}</a></li>' for n, name in enumerate(names))
    assert epub(*pages, nav=nav).parts == ["Year 1", "Year 1", "Year 2", "Year 2"]
