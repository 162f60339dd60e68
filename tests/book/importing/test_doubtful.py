"""A result that is no plausible book is not written unasked. The prose is model-written."""

import pytest

from tests.book.importing.test_dividing import FRONT, TITLES, draft, prose
from tests.book.test_conflicts import Person
from tests.support import Project
from vellum.desks.book.importing.dividing.book_as_it_is import as_it_is
from vellum.desks.book.importing.manuscript import read_manuscript
from vellum.desks.book.model.book import Book

CALLED = [f"Chapter {number}" for number in range(1, 5)]
NOVEL = prose(450)
DOUBTFUL = {
    "in one chapter": NOVEL,
    "front or back matter": f"Preface\n\n{prose(40)}\n\n{draft(CALLED, 2)}",
    "times as long as the rest": f"{draft(CALLED)}\n{prose(120)}",
    "chapters are empty": "# A\n\nHm.\n\n# B\n\n# E\n\n# F\n\n# G\n\nHm.",
    "words in all": "".join(f"Chapter {n}\n\nShe goes.\n\n" for n in range(1, 20)),
}
NUMBERED_SCENES = draft(["Chapter 1\n\n1", "2", "3", "Chapter 2\n\n4", "5", "6"])


@pytest.fixture
def desk(tmp_path):
    return Project(tmp_path / "desk")


def rules(done):
    return [finding["technique"] for finding in done["findings"]]


@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_it_is_written_only_once_the_author_picks(desk, doubt):
    desk.write("draft.md", DOUBTFUL[doubt])
    for options in ("", "--yes", "--dry-run"):
        done = desk.json(f"import draft.md --into book {options}")
        assert (done.code, rules(done.data)[0]) == (1, "import-doubtful")
        assert doubt in done.data["divisions"][0]["doubts"][0]
        assert not any(division["taken"] for division in done.data["divisions"])
        assert list(desk.snapshot()) == ["draft.md"]
    data = desk.ok("import draft.md --into book --division 1")
    assert data["divisions"][0]["taken"]
    assert "manuscript/chapters/chapter-01.md" in data["written"]


def test_a_folder_is_judged_too(desk):
    desk.write("in/all.md", NOVEL)
    done = desk.json("import in --into book")
    assert (done.code, [each["name"] for each in done.data["divisions"]]) == (1, ["files"])
    assert len(desk.ok("import in --into book --division 1")["chapters"]) == 1


def test_split_is_the_authors_pick(desk):
    desk.write("draft.txt", f"Log 1\n\n{NOVEL}")
    assert len(desk.ok("import draft.txt --into book --split Log")["chapters"]) == 1


@pytest.mark.parametrize(
    ("text", "chapters", "found"),
    [
        (prose(200), 1, []),
        (f"{prose(60)}\n\n**No Entry**\n\n{prose(20)}\n\n**Keep Out**\n\n{prose(20)}", 1, []),
        (f"Prologue\n\nSnow.\n\nChapter 1\n\n{prose(150)}", 2, []),
        (f"{draft(CALLED[:2], 120)}\nChapter 3\n\nUm, um.\n\nChapter 4\n\n{prose(100)}", 4, []),
        (f"# Chapter 1\n\n{prose(150)}\n\n# Chapter 2\n\nTo do.\n\n# Chapter 3\n\nTo do.", 3, []),
        (draft(CALLED) + "".join(f"\nChapter {n}\n" for n in range(5, 12)), 11, ["import-shape"]),
        (f"{prose(50)}\n\n{draft(CALLED, 30)}", 4, ["import-shape"]),
    ],
    ids=["story", "signs", "prologue", "tiny", "to do", "placeholders", "long matter"],
)
def test_what_is_only_unusual_is_imported(bring, text, chapters, found):
    brought = bring(text, "draft.md")
    assert (len(brought.headings), rules(brought.data)) == (chapters, found)


def test_a_short_storys_heading_is_its_title(bring):
    brought = bring(f"# The Wall\n\n{prose(5)}", "draft.md")
    assert (brought.data["title"], brought.body()) == ("The Wall", prose(5))


def test_the_divisions_are_shown_with_their_sizes_headings_and_doubts(desk):
    desk.write("draft.md", DOUBTFUL["times as long as the rest"])
    shown = desk.run("import draft.md --into book").out
    assert "1. 4 chapters, divided at lines such as “Chapter 7”" in shown
    assert "Chapter 1 / Chapter 2 / Chapter 3 / …" in shown
    assert "Doubtful: “Chapter 4” is 29 times as long as the rest." in shown
    assert "2. 1 chapter" in shown


@pytest.mark.parametrize("options", ["--division 0", "--division 9", "--division 1 --split Ch"])
def test_a_pick_that_cannot_be_is_refused(desk, options):
    desk.write("draft.txt", NUMBERED_SCENES)
    done = desk.run(f"import draft.txt --into book {options}")
    assert (done.code, list(desk.snapshot())) == (2, ["draft.txt"])


def test_the_pick_holds_for_an_update(desk):
    desk.write("draft.txt", NUMBERED_SCENES)
    assert len(desk.ok("import draft.txt --into book --division 2")["chapters"]) == 6
    for old, new in (("Mile 1 passed", "A mile went"), ("Mile 4 passed", "Four went")):
        desk.write("draft.txt", desk.read("draft.txt").replace(old, new))
        data = desk.ok("import --update --into book")
        assert (data["structure"], len(data["files"])) == ([], 1)
    assert '"division"' in "".join(map(str, desk.snapshot().values()))


def test_another_file_is_divided_as_the_book_is(desk):
    desk.write("draft.txt", NUMBERED_SCENES)
    desk.ok("import draft.txt --into book --division 2")
    desk.write("edited.txt", NUMBERED_SCENES.replace("did not wave", "waved", 1))
    data = desk.ok("import edited.txt --update --into book")
    assert (data["structure"], len(data["files"])) == ([], 1)


def test_headings_that_are_added_later_divide_the_one_chapter(desk):
    desk.write("draft.md", draft([""] * 6, 80))
    desk.ok("import draft.md --into book --division 1")
    desk.write("draft.md", draft([f"# {title}" for title in TITLES], 80))
    desk.ok("import --update --into book --yes")
    assert len(list((desk.root / "book/manuscript/chapters").iterdir())) == 6


def test_an_update_leaves_front_matter_on_the_one_page_that_the_book_has(desk):
    front = f"Salt Road\n\nAda Quill\n\n{FRONT}"
    desk.write("draft.md", draft(CALLED))
    desk.ok("import draft.md --into book")
    desk.write(
        "book/manuscript/front-matter/01-front-matter.md", f'---\ntitle: ""\n---\n\n{front}\n'
    )
    desk.write("draft.md", f"{front}\n\n{draft(CALLED)}")
    book = as_it_is(Book.at(desk.path("book")))
    page, *chapters = read_manuscript(desk.path("draft.md"), "", "", print, book=book).pieces
    assert (page.body.strip(), len(chapters)) == (front, 4)


@pytest.mark.parametrize(("key", "chapters"), [("1", 4), ("2", 1), ("n", 0)])
def test_a_person_is_asked(desk, key, chapters):
    desk.write("draft.md", DOUBTFUL["times as long as the rest"])
    person = Person(key)
    result = person.runs(desk, "import draft.md")
    assert person.asked[0].keys == {"1": "as 4 chapters", "2": "as 1 chapter", "n": "not at all"}
    assert result.ok == bool(chapters)
    assert len(list(desk.root.glob("manuscript/chapters/*.md"))) == chapters


def test_a_person_may_ask_to_pick_and_a_script_may_not(desk):
    desk.write("draft.txt", NUMBERED_SCENES)
    assert desk.run("import draft.txt --division ask").code == 2
    assert len(Person("2").runs(desk, "import draft.txt --division ask").data["chapters"]) == 6
