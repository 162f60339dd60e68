"""Headings that are no chapter or page of their own. The prose is model-written."""

import pytest

from tests.book.importing.test_dividing import TITLES, draft, matter, prose
from tests.book.importing.test_epub import epub as epub
from tests.book.importing.test_epub import section
from vellum.desks.book.importing.gutenberg import book_title

TEXT = "".join(f"<p>{paragraph}</p>" for paragraph in prose(6).split("\n\n"))
CHAPTERS = f"<h2>Chapter 1</h2>{TEXT}<h2>Chapter 2</h2>{TEXT}"


def page_text(brought, place=0):
    return (brought.project.root / brought.data["matter"][place]["file"]).read_text("utf-8")


@pytest.mark.parametrize(
    "labels", ["I,II,III", "Chapter 1,Chapter 2,Chapter 3", "Pennod Un,Pennod Dau,Pennod Tri"]
)
def test_a_label_and_a_title_as_two_headings_are_one_chapter(bring, labels):
    pairs = list(zip(labels.split(","), TITLES, strict=False))
    brought = bring(draft([f"## {label}\n\n## {title}" for label, title in pairs]), "draft.md")
    assert brought.headings == [" | ".join(pair) for pair in pairs]
    assert brought.parts == [""] * 3


def test_a_label_and_a_title_as_two_contents_entries_are_one_chapter(epub):
    pairs = list(zip(("Pennod Un", "Pennod Dau", "Pennod Tri"), TITLES, strict=False))
    pages = [f'<h5>{label}</h5><h3 id="t">{title}</h3>{TEXT}' for label, title in pairs]
    nav = "".join(
        f'<li><a href="{n}.xhtml">{label}</a></li><li><a href="{n}.xhtml#t">{title}</a></li>'
        for n, (label, title) in enumerate(pairs)
    )
    assert epub(*pages, nav=nav).headings == [" | ".join(pair) for pair in pairs]


def test_one_unwritten_chapter_is_not_the_label_of_the_next(bring):
    headings = ["## The Wall", "## The Boat\n\n## The Lamp", "## The Door"]
    assert bring(draft(headings), "draft.md").headings == TITLES[:4]


def test_a_headline_that_the_contents_passes_over_stays_in_its_chapter(epub):
    pages = [f"<h3>{n}</h3>{TEXT}" for n in ("I", "II", "III")]
    pages[1] += f"<h3>FERRY LOST!</h3>{TEXT}"
    nav = "".join(f'<li><a href="{n}.xhtml">{"I" * (n + 1)}</a></li>' for n in range(3))
    brought = epub(*pages, nav=nav)
    assert brought.headings == ["I", "II", "III"]
    assert "FERRY LOST!" in brought.body(2)


def test_the_headings_over_gutenbergs_licence_go_with_it(epub):
    end = "<h2>More...</h2><h2>About Project Gutenberg</h2><p>End of the Project Gutenberg EBook"
    assert epub(CHAPTERS, f"{end}</p>").headings == ["Chapter 1", "Chapter 2"]


@pytest.mark.parametrize(
    "title",
    [
        "The Project Gutenberg eBook of Saved by Salt, by Ada Lane.",
        "The Project Gutenberg EBook of Saved by Salt by Ada Lane",
        "Saved by Salt",
    ],
)
def test_gutenbergs_name_is_no_part_of_a_title(bring, title):
    assert book_title(title) == "Saved by Salt"
    page = f"<title>{title}</title><h1>Saved by Salt</h1>{CHAPTERS}"
    assert bring(page, "draft.html").data["title"] == "Saved by Salt"


def test_a_title_page_of_headings_is_one_page(bring):
    lines = ("LOW", "WATER", "A Novel", "BY", "ADA LANE", "HARBOUR PRESS", "Contents")
    front = "".join(f"<h2>{line}</h2>" for line in lines)
    head = "<title>The Project Gutenberg eBook of Low Water</title>"
    brought = bring(f"{head}{front}<h2>Preface</h2>{TEXT}{CHAPTERS}", "draft.html")
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "ADA LANE")
    assert [page["words"] for page in brought.data["matter"]][:-1] == [4]
    assert "A Novel\n\nHARBOUR PRESS" in page_text(brought)


def test_ornaments_are_no_part_of_a_heading_and_mark_one_with_no_page_break(bring):
    names = ["A Short Preface", *TITLES[:4]]
    breaks = ["", "\n\n\n", "\f\n\n\n\n", "\n\n\n", "\f\n\n\n\n"]
    headings = [f"{gap}~ ~ ~ {name}" for gap, name in zip(breaks, names, strict=True)]
    brought = bring("\n\n\n" + draft(headings))
    assert brought.headings == TITLES[:4]
    assert len(matter(brought)) == 1


def test_a_play_within_a_chapter_makes_no_parts(bring):
    headings = [f"## Chapter {number}" for number in (1, 2, 3)]
    play = f"## ACT I\n\n{prose(6)}\n\n## ACT II\n\n{prose(6)}"
    brought = bring(draft(headings, inside={1: play}), "draft.md")
    assert brought.parts == [""] * 3
    assert "ACT II" in brought.body(2)


def test_acts_over_chapters_are_parts(bring):
    headings = ["# Act I\n\n## Chapter 1", "## Chapter 2", "# Act II\n\n## Chapter 3"]
    assert bring(draft(headings), "draft.md").parts == ["Act I", "Act I", "Act II"]


def test_an_appendix_keeps_its_sections(bring):
    notes = f"<h2>HISTORICAL NOTES.</h2><h2>I.</h2>{TEXT}<h2>II.</h2>{TEXT}"
    brought = bring(CHAPTERS + f"<h2>Chapter 3</h2>{TEXT}" + notes, "draft.html")
    assert (len(brought.headings), len(matter(brought))) == (3, 1)
    assert "## II." in page_text(brought)


def test_parts_with_no_chapters_in_them_are_only_chapters(epub):
    brought = epub(*(section("part", f"<h2>{title}</h2>{TEXT}") for title in TITLES[:2]))
    assert (brought.headings, brought.parts) == (TITLES[:2], ["", ""])


@pytest.mark.parametrize("feed", ["\f", "\n\f", "\n\f\n", "\n\n\f\n\n"])
def test_a_form_feed_begins_a_page(bring, feed):
    brought = bring(feed.join(f"{title}\n\n{prose(8)}" for title in TITLES[:3]))
    assert brought.headings == TITLES[:3]


def test_a_printers_pages_are_no_chapters_and_cut_no_sentence(bring):
    line = "the tide came over the wall and the boats swung round on their ropes\n"
    brought = bring("Then " + "\f".join([line * 30] * 5) + "at last.\n")
    assert len(brought.headings) == 1
    assert "\n" not in brought.body()


def test_a_heading_within_the_contents_makes_no_empty_page(bring):
    def links(*names):
        return "".join(f'<p><a href="#{name[-1]}">{name}</a></p>' for name in names)

    names = [f"Chapter {n}" for n in "123"], [f"Map {letter}" for letter in "ABC"]
    contents = f"<h2>Contents</h2>{links(*names[0])}<hr><h2>Appendix</h2>{links(*names[1])}"
    chapters = "".join(f'<h2 id="{name[-1]}">{name}</h2>{TEXT}' for name in names[0])
    maps = "".join(f'<h3 id="{name[-1]}">{name}</h3><p>{prose(1)}</p>' for name in names[1])
    brought = bring(f"{contents}{chapters}<h2>Appendix</h2>{maps}", "draft.html")
    assert (brought.headings, len(matter(brought))) == (names[0], 1)


def test_the_habit_of_two_headings_holds_for_any_title_and_for_an_unwritten_chapter(bring):
    titles = ["The Wall", "The Boat", "The Lamp", "Conclusion"]
    text = draft([f"## Chapter {n}\n\n## {title}" for n, title in enumerate(titles, 1)])
    brought = bring(f"{text}\n## Chapter 5\n\n## After\n", "draft.md")
    assert brought.headings == [f"Chapter {n} | {t}" for n, t in enumerate([*titles, "After"], 1)]


def test_a_listed_title_page_above_the_preface_is_no_chapter(epub):
    names = ["Salo", "Antaŭparolo", *TITLES[:3], "Postparolo"]
    pages = [f"<h2>{name}</h2>{TEXT}" for name in names]
    pages[0] = "<h2>Salo</h2><p>eldonita en la haveno</p>"
    nav = "".join(f'<li><a href="{n}.xhtml">{name}</a></li>' for n, name in enumerate(names))
    brought = epub(*pages, nav=nav)
    assert (brought.headings, len(matter(brought))) == (TITLES[:3], 3)


def test_notes_on_each_chapter_are_not_the_chapters(bring):
    text = draft([f"# {n}\n\n## {title}" for n, title in enumerate(TITLES, 1)], 30)
    notes = "".join(f"### Chapter {n}\n\nI wrote this one in May.\n\n" for n in range(1, 7))
    brought = bring(f"{text}\n# Appendix\n\n{notes}", "draft.md")
    assert brought.headings == [f"{n} | {title}" for n, title in enumerate(TITLES, 1)]
