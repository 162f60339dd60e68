"""Each way of dividing a manuscript is weighed. The prose is model-written."""

import pytest

from tests.book.importing.test_layouts import PROSE
from tests.book.importing.test_lookalikes import word as word
from vellum.desks.book.importing.dividing.divisions import divisions_of
from vellum.desks.book.importing.passages import Declared, SourceText, make_passage
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun

TITLES = ["The Wall", "The Boat", "The Lamp", "The Door", "The Stair", "The Tide"]


def prose(paragraphs, name=""):
    """Some 47 words for each paragraph."""
    return "\n\n".join([f"{name} Snow fell. {PROSE}".strip()] * paragraphs)


def draft(headings, paragraphs=4, inside=None):
    """A chapter under each heading. `inside` puts more lines in the middle of some, by place."""
    half = [prose(paragraphs // 2, f"Mile {place} passed.") for place in range(len(headings))]
    blocks = [
        (heading, half[place], (inside or {}).get(place, ""), half[place])
        for place, heading in enumerate(headings)
    ]
    return "\n\n".join(block for each in blocks for block in each if block) + "\n"


def matter(brought):
    return [page["file"].removeprefix("manuscript/") for page in brought.data["matter"]]


@pytest.mark.parametrize("places", [(0, 0), (0, 3), (2, 4)])
@pytest.mark.parametrize("form", ["{number}", "# {title}", "**{title}**", "{number}. {title}"])
def test_two_stray_chapter_lines_do_not_outvote_the_headings(bring, form, places):
    headings = [form.format(number=n, title=title) for n, title in enumerate(TITLES, 1)]
    inside = dict(zip(places, ("Chapter 1", "Chapter 2"), strict=True))
    if len(inside) == 1:
        inside = {0: "Chapter 1\n\nIt was about knots.\n\nChapter 2"}
    brought = bring(draft(headings, inside=inside), "draft.md")
    assert (len(brought.headings), matter(brought)) == (6, [])
    assert "Chapter 2" in brought.body(places[1] + 1)


def test_a_line_that_breaks_into_the_count_is_prose(bring):
    headings = [f"Chapter {number}" for number in range(1, 7)]
    brought = bring(draft(headings, inside={3: "Chapter 1\n\nIt was about knots.\n\nChapter 2"}))
    assert brought.headings == headings


def test_a_chapter_that_was_moved_and_not_renumbered_is_still_one(bring):
    headings = [f"Chapter {number}" for number in (1, 2, 5, 3, 4)]
    assert bring(draft(headings)).headings == headings


@pytest.mark.parametrize(
    "headings",
    [
        ["12", "13", "14"],
        ["XII", "XIII", "XIV"],
        ["1", "2", "3", "9", "10"],
        ["Chapter 1", "Chapter 2", "3", "4"],
    ],
)
def test_a_count_may_start_anywhere_leap_or_change_its_form(bring, headings):
    assert bring(draft(headings)).headings == headings


def test_a_first_chapter_with_no_heading_is_not_front_matter(bring):
    brought = bring(draft(["", "2", "3"]))
    assert (brought.headings, matter(brought)) == (["", "2", "3"], [])


def test_scenes_that_count_on_through_the_chapters_stay_in_them(bring):
    headings = ["Chapter 1\n\n1", "2", "3", "Chapter 2\n\n4", "5", "6"]
    assert bring(draft(headings)).headings == ["Chapter 1", "Chapter 2"]


def test_many_short_stretches_that_open_with_a_scene_heading_are_chapters(bring):
    headings = [line for n in "ABEFGHJK" for line in (f"# Ferry {n}\n\n## Dawn", "## Dusk")]
    assert len(bring(draft(headings, 10), "draft.md").headings) == 8


def test_titles_in_capitals_and_nothing_else(bring):
    titles = [title.upper() for title in TITLES]
    assert bring(draft(titles, 12)).headings == titles


@pytest.mark.parametrize("front", [[], ["Salt Road"]])
@pytest.mark.parametrize("titles", [TITLES[:3], ["Chapter 1", "Chapter 2"]])
def test_chapters_in_the_title_style(bring, word, front, titles):
    def restyle(document):
        for paragraph in document.paragraphs:
            if paragraph.text != PROSE:
                paragraph.style = "Title"

    brought = bring(word(*front, *(line for t in titles for line in (t, PROSE)), edit=restyle))
    assert (brought.headings, matter(brought)) == (titles, [])
    assert brought.data["title"] == (front or ["draft"])[0]


@pytest.mark.parametrize(
    "front",
    [
        "Salt Road\n\nAda Quill",
        "# Salt Road\n\n### Ada Quill",
        "Salt Road\n\nA Novel\n\nAda Quill",
        "# Title: Salt Road\n\n## Author: Ada Quill\n\n## Year: 2020",
    ],
)
def test_a_byline_without_by(bring, front):
    brought = bring(f"{front}\n\n{draft(['## Ferry', '## Ash'])}", "draft.md")
    assert (brought.data["title"], brought.data["author"]) == ("Salt Road", "Ada Quill")
    assert brought.headings == ["Ferry", "Ash"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Salt Road\n\n{draft(['## Orla Finn', '## Bram Quill'])}",
        f"Salt Road\n\n{draft(['**Orla Finn**', '**Bram Quill**'])}",
        f"Salt Road\n\nSmall Town\n\n{draft(['Chapter 1', 'Chapter 2'])}",
    ],
)
def test_a_chapters_title_or_a_subtitle_is_no_byline(bring, text):
    brought = bring(text, "draft.md")
    assert (brought.data["author"], len(brought.headings)) == ("", 2)


FRONT = (
    "Copyright © 2020 Ada Quill\n\nFor permissions, write to the author.\n\nFor my mother.\n\n"
    "“All is water.”\n\n— Thales"
)


def test_each_page_of_front_matter_is_known_by_its_signs(bring):
    brought = bring(f"{FRONT}\n\n{draft(['Chapter 1', 'Chapter 2'])}")
    names = ["01-copyright.md", "02-dedication.md", "03-epigraph.md"]
    assert matter(brought) == [f"front-matter/{name}" for name in names]
    assert [page["words"] for page in brought.data["matter"]] == [10, 3, 4]


def test_a_preface_is_not_cut_where_it_sounds_like_a_dedication(bring):
    text = f"Preface\n\n{PROSE}\n\nFor years I wondered.\n\n{draft(['Chapter 1', 'Chapter 2'])}"
    assert matter(bring(text)) == ["front-matter/01-preface.md"]


def test_matter_is_parted_at_page_breaks(bring, word):
    lines = ("It is all made up.", "Nobody asked me.", "#Chapter 1", PROSE, "#Chapter 2", PROSE)

    def turn_pages(document):
        for index in (1, 6):
            document.paragraphs[index].paragraph_format.page_break_before = True

    brought = bring(word(*lines, "Also by Ada Quill", "Salt Road", edit=turn_pages))
    assert [name.partition("/")[0] for name in matter(brought)] == [
        "front-matter",
        "front-matter",
        "back-matter",
    ]
    assert brought.body(2) == PROSE


def line(text, rank=0, **fields):
    return make_passage(Kind.PARAGRAPH, [TextRun(text)], rank)._replace(**fields)


def best(*passages):
    pieces = divisions_of(SourceText("draft", list(passages)), None)[0].pieces
    return [(p.division, p.part, p.name, p.source_words) for p in pieces]


def test_a_file_that_says_what_it_is_is_believed():
    text = line(PROSE)
    assert best(
        line("Imprint", 2, declared=Declared.FRONT),
        text,
        line("Salt", 2, declared=Declared.PART),
        line("Ferry", 3, declared=Declared.CHAPTER),
        line("Chapter 1", 2),
        text,
        line("Chapter 2", 2),
        text._replace(declared=Declared.CHAPTER, nav_label="Ash"),
        text._replace(declared=Declared.BACK),
    ) == [
        ("frontmatter", "", "Imprint", text.words),
        ("bodymatter", "Salt", "Ferry", text.words + 4),
        ("bodymatter", "Salt", "Ash", text.words),
        ("backmatter", "Salt", "", text.words),
    ]


def test_the_contents_name_chapters_that_have_no_headings():
    text = line(PROSE)
    passages = [line("It is all made up.", nav_depth=1, nav_label="Copyright Page")]
    for part, titles in (("Salt", TITLES[:2]), ("Iron", TITLES[2:4])):
        passages.append(line(part, nav_depth=1, nav_label=part))
        passages += [text._replace(nav_depth=2, nav_label=title) for title in titles]
    front, *chapters = best(*passages)
    assert front == ("frontmatter", "", "", 5)
    assert [(part, name, words) for _, part, name, words in chapters] == [
        (part, title, text.words)
        for part, title in zip(["Salt", "Salt", "Iron", "Iron"], TITLES, strict=False)
    ]
