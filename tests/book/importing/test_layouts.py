"""The ways in which books mark their chapters. The prose is model-written."""

import textwrap

import pytest

from tests.support import shared

PROSE = (
    "The ferry left at six, and nobody on the quay had thought to ask the boy where he was going "
    "or why he carried a kettle. He sat in the stern and watched the town grow small behind him, "
    "and he did not wave."
)
WRAPPED = textwrap.fill(PROSE, 70)


def novel(*headings, front=""):
    return front + "".join(f"\n\n\n\n{heading}\n\n{WRAPPED}\n\n{WRAPPED}" for heading in headings)


@pytest.mark.parametrize(
    "headings",
    [
        ("Chapter 1", "Chapter 2"),
        ("CHAPTER ONE", "CHAPTER TWO", "Chapter Twenty-One", "Chapter the Last"),
        ("Prologue", "Chapter 1", "Interlude", "Chapter 2", "Epilogue"),
        ("Letter 1", "Letter 2", "Chapter 1", "Chapter 2"),
        ("I", "II", "III"),
        ("1", "2", "3"),
        ("One", "Two", "Three"),
        ("Chapitre premier", "Chapitre deuxième", "Chapitre III"),
        ("Erstes Kapitel", "Zweites Kapitel", "Einundzwanzigstes Kapitel"),
        ("1. Kapitel", "2. Kapitel"),
        ("Capítulo primero", "Capítulo II"),
        ("Глава 1", "Глава вторая"),
        ("第一章", "第二章", "第十二章"),
        ("제1장", "제2장"),
        ("Day 1", "Day 2"),
        ("Chapter 5", "Chapter 5.5", "Chapter 6"),
        ("STAVE I", "STAVE II"),
    ],
)
def test_a_heading_becomes_the_label(bring, headings):
    assert bring(novel(*headings)).headings == list(headings)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("CHAPTER {}. {}.", "CHAPTER {} | {}"),
        ("Chapter {}: {}", "Chapter {} | {}"),
        ("Chapter {} — {}", "Chapter {} | {}"),
        ("Chapter {}--{}", "Chapter {} | {}"),
        ("Chapter {} {}", "Chapter {} | {}"),
        ("CHAPTER {}.\n{}", "CHAPTER {} | {}"),
        ("      CHAPTER {}\n\n      {}", "CHAPTER {} | {}"),
        ("{}. {}", "{} | {}"),
        ("# Chapter {}: {}", "Chapter {} | {}"),
        ("{}\n\n{}", "{} | {}"),
    ],
)
def test_titles(bring, form, expected):
    names = [("I", "The Ferry"), ("II", "Who Stole the Kettle?"), ("III", "Ash")]
    brought = bring(novel(*(form.format(*name) for name in names)))
    assert brought.headings == [expected.format(*name) for name in names]
    assert brought.body(2) == f"{PROSE}\n\n{PROSE}"


@pytest.mark.parametrize(
    "contents",
    [
        "CONTENTS\n\nChapter 1. Ferry\n\nChapter 2. Kettle\n\nChapter 3. Ash",
        "Chapter 1. Ferry\nChapter 2. Kettle\nChapter 3. Ash",
        "Contents\n\n  I. Ferry ..... 1\n II. Kettle ..... 9\nIII. Ash ..... 20",
        "CONTENTS.\n\nCHAPTER    PAGE\n\n1. Ferry   1\n2. Kettle   9\n3. Ash   20",
        "Contents\n\nChapter 1\nHe leaves.—He sits.\n\nChapter 2\nCold.\n\nChapter 3\nHe lands.",
    ],
)
@pytest.mark.parametrize("where", ["{1}\n\n{0}", "{0}\n\n\n{1}"])
def test_a_contents_list_is_not_a_run_of_chapters(bring, contents, where):
    brought = bring(
        where.format(novel("Chapter 1. Ferry", "Chapter 2. Kettle", "Chapter 3. Ash"), contents)
    )
    assert brought.headings == ["Chapter 1 | Ferry", "Chapter 2 | Kettle", "Chapter 3 | Ash"]
    assert (brought.data["matter"], brought.body(3)) == ([], f"{PROSE}\n\n{PROSE}")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_titles_alone(bring, gap):
    titles = ["STORY OF THE DOOR", "SEARCH FOR THE BOY", "THE LAST NIGHT"]
    brought = bring(novel(*titles, front=f"Contents\n\n{gap.join(titles)}"))
    assert [chapter.title for chapter in brought.book.chapters.values()] == titles
    assert brought.data["matter"] == []


def test_parts_and_numbers_that_start_again(bring):
    brought = bring(
        novel(
            "PART ONE\n\nThe Old Quay\n\n1",
            "2",
            "PART TWO--At Sea\n\n“All is water,” said Thales.\n\n1",
            "EPILOGUE\n\n1",
            "2",
        )
    )
    assert brought.headings == ["1", "2", "1", "1", "2"]
    assert brought.parts == [*["PART ONE: The Old Quay"] * 2, "PART TWO: At Sea", *["EPILOGUE"] * 2]
    assert brought.body(3).startswith("“All is water,”")


def test_bare_numerals_over_chapters_that_count_on_are_parts(bring):
    brought = bring(novel("— I —\n\n[ 1 ]", "[ 2 ]", "— II —\n\n[ 3 ]", "[ 4 ]"))
    assert (brought.headings, brought.parts) == ([*"1234"], ["I", "I", "II", "II"])


def test_a_preface_under_a_volume_is_matter(bring):
    brought = bring(novel("VOLUME I\n\nPREFACE", "Book First--the Fall\n\nChapter 1", "Chapter 2"))
    assert brought.parts == ["VOLUME I, Book First: the Fall"] * 2
    assert [page["label"] for page in brought.data["matter"]] == ["PREFACE"]


def test_books_within_volumes(bring):
    headings = (
        "VOLUME I\n\nBOOK I\n\nChapter 1",
        "BOOK II\n\nChapter 1",
        "VOLUME II\n\nBOOK I\n\nChapter 1",
    )
    assert bring(novel(*headings)).parts == [
        "VOLUME I, BOOK I",
        "VOLUME I, BOOK II",
        "VOLUME II, BOOK I",
    ]


def test_numbered_sections_stay_in_their_chapter(bring):
    brought = bring(novel("I. A SCANDAL\n\nI.", "II.", "III.", "II. THE LEAGUE", "III. A CASE"))
    assert brought.headings == ["I | A SCANDAL", "II | THE LEAGUE", "III | A CASE"]
    assert bring(novel("Chapter 1\n\n1", "2", "Chapter 2\n\n1", "2")).headings == [
        "Chapter 1",
        "Chapter 2",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Chapter 7 was the one she could not finish.",
        "Chapter 9. That was where she had stopped reading.",
        "Part of her wanted to stay.",
        "Book two. She had never liked that one much.",
        "1. Milk\n2. Eggs\n3. Rope",
        "Epilogue, she thought, and laughed.",
        "Conclusion: he had never meant to come.",
        "Notes",
        "Day one.",
    ],
)
def test_prose_that_begins_like_a_heading(bring, line):
    brought = bring(novel("Chapter 1", line, "Chapter 2"))
    assert (brought.headings, brought.parts) == (["Chapter 1", "Chapter 2"], ["", ""])


def test_matter_and_the_title_page(bring):
    front = "The Kettle\n\nby Ada Model\n\nFor my mother."
    brought = bring(novel("Preface", "Chapter 1", "Chapter 2", "Acknowledgments", front=front))
    assert (brought.data["title"], brought.data["author"]) == ("The Kettle", "Ada Model")
    assert [page["file"].removeprefix("manuscript/") for page in brought.data["matter"]] == [
        "front-matter/01-dedication.md",
        "front-matter/02-preface.md",
        "back-matter/01-acknowledgments.md",
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE}\n{PROSE}\n\n{PROSE}\n{PROSE}",
        f"\t{PROSE}\n\t{PROSE}\n#\n\t{PROSE}\n\t{PROSE}",
        f"\t{PROSE}\n\n\t{PROSE}\n\n***\n\n\t{PROSE}\n\n\t{PROSE}",
        "{0}\n{0}\n   * * *\n{0}\n{0}".format(textwrap.fill(PROSE, 66, initial_indent="    ")),
        f"{WRAPPED}\n\n{WRAPPED}\n\n *  *  *\n\n   *  *\n\n{WRAPPED}\n\n{WRAPPED}",
    ],
)
def test_paragraphs_and_scene_breaks_however_they_are_typed(bring, text):
    brought = bring(f"Chapter 1\n{text}\nChapter 2\n{text}")
    assert brought.body(2) == "\n\n".join((PROSE, PROSE, "* * *", PROSE, PROSE))


def test_italics_verse_and_footnotes(bring):
    text = (
        f"{WRAPPED}\n\nHe said _never_, and any_body_ could hear it.* See a_b_c.[1]\n\n"
        "    * Or so they say.\n\n    The tide is out,\n      The boat is in,\n    And so am I.\n\n"
        "- Oui, <!-- no --> 100%% `sure`.\n\n[1] A file."
    )
    assert bring(novel("Chapter 1", "Chapter 2") + f"\n\n{text}").body(2).split("\n\n")[3:] == [
        "He said *never*, and any*body* could hear it.[^note-1] See a_b_c.[^note-2]",
        "> The tide is out,\\\n> The boat is in,\\\n> And so am I.",
        "\\- Oui, \\<!-- no --> 100\\%% \\`sure\\`.",
        "[^note-1]: Or so they say.",
        "[^note-2]: A file.",
    ]


@pytest.mark.parametrize(
    ("text", "headings", "parts"),
    [
        ("# Salt\n\n## Ferry\n\nA.\n\n### Noon\n\nB.\n\n## Ash\n\nC.", ["Ferry", "Ash"], ["", ""]),
        ("# Ferry\n\nIt left.\n\n# 20 Years On\n\nIt sank.", ["Ferry", "20 Years On"], ["", ""]),
        (
            "# Salt\n\n## A\n\nHm.\n\n## B\n\nHm.\n\n# Iron\n\n## C\n\nHm.",
            [*"AB", "C"],
            ["Salt", "Salt", "Iron"],
        ),
        ("**Ferry**\n\nIt left at six.\n\n**Ash**\n\nIt sank at ten.", ["Ferry", "Ash"], ["", ""]),
        (
            "# Chapter 1\n## Ferry\nIt left.\n\n---\n\n# Chapter 2\n## Ash\nIt sank.",
            ["Chapter 1", "Chapter 2"],
            ["", ""],
        ),
    ],
)
def test_markdown_headings(bring, text, headings, parts):
    brought = bring(text, "draft.md")
    assert ([c["label"] for c in brought.data["chapters"]], brought.parts) == (headings, parts)
    assert brought.data["matter"] == []


def test_markdown_is_kept_as_typed(bring):
    kept = "He _lied_. <!-- Bram\n\n# did it --> She knew.[^a]\n\n```\nOne\n\n  two\n```"
    head = "---\ntitle: Salt\nlang: en-GB\n---\n"
    text = f"{head}# One\n\nA\nline.\n\n{kept}\n\n# Two\n\nB.\n\n[^a]: Low."
    brought = bring(text, "draft.md")
    assert (brought.body(1), brought.body(2)) == (f"A line.\n\n{kept}\n\n[^a]: Low.", "B.")
    assert (brought.book.story.title, brought.book.story.language) == ("Salt", "en-GB")


@pytest.mark.parametrize(
    ("name", "chapters", "parts", "language", "last"),
    [
        ("pride-and-prejudice", 61, 0, "en", "Chapter 61"),
        ("frankenstein", 28, 0, "en", "Chapter 24"),
        ("hound-of-the-baskervilles", 15, 0, "en", "Chapter 15 | A Retrospection"),
        ("moby-dick", 136, 0, "en", "Epilogue"),
        ("war-and-peace", 365, 17, "en", "CHAPTER XII"),
        ("alice-in-wonderland", 12, 0, "en", "CHAPTER XII | Alice’s Evidence"),
        ("madame-bovary.fr", 35, 3, "fr", "XI"),
        ("die-verwandlung.de", 3, 0, "de", "III"),
        ("xiyouji.zh", 100, 0, "zh", "第一○○回 | 徑回東土 五聖成真"),
    ],
)
def test_real_novels(bring, name, chapters, parts, language, last):
    brought = bring(shared(f"novels/{name}.txt"))
    found = len(brought.headings), len(set(brought.parts) - {""}), brought.data["language"]
    assert (*found, brought.headings[-1]) == (chapters, parts, language, last)
    assert {finding["technique"] for finding in brought.data["findings"]} <= {"import-encoding"}
    assert "Gutenberg" not in brought.body(1) + brought.body(chapters)
    assert brought.project.json("ledger check").code == 0
