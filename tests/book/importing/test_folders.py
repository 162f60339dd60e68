"""Which of a plain folder's files are the book, and which are parts, chapters and scenes."""

import pytest

from tests.book.importing.test_projects import issues, write

TWO = {"01-ebb.md": "Orla walked to the wall.", "02-flood.md": "The boat came back at last."}
LONG = "The tide came in again. " * 500


@pytest.fixture
def folder(bring, tmp_path):
    return lambda files, options="": bring(write(tmp_path / "book", files), options=options)


def left_out(brought):
    found = (f for f in brought.data["findings"] if f["technique"] == "import-left-out")
    return {f["location"]["file"].partition("/book/")[2] for f in found}


@pytest.mark.parametrize(
    "name",
    [
        *("README.md", "LICENSE.txt", "CHANGELOG.md", "CONTRIBUTING.md", "CLAUDE.md", "AGENTS.md"),
        *("outline.md", "00-outline.md", "Notes.txt", "character_list.md", "02-flood.html"),
        *("chapter-1-notes.md", "notes/1.md", "build/1.md", "Old drafts/1.md", "style-guide.md"),
    ],
)
def test_what_is_no_chapter_is_named_and_left_out(folder, name):
    brought = folder(TWO | {name: "Finn is the killer."})
    assert (brought.headings, brought.data["matter"]) == (["Ebb", "Flood"], [])
    assert left_out(brought) == {name.partition("/")[0]}


@pytest.mark.parametrize(
    "name",
    ["The Outline.md", "Notes from Underground.md", "03-outline.md", "Claude.md", "Security.md"],
)
def test_a_chapter_with_such_a_title_is_kept(folder, name):
    others = TWO if name[0].isdigit() else {"Ash.md": "It burned.", "Boat.md": "It sank."}
    brought = folder(others | {name: "It was drawn in chalk."})
    assert (brought.body(3), left_out(brought)) == ("It was drawn in chalk.", set())


def test_lists_private_files_and_a_compiled_copy_are_left_out(folder):
    others = {
        "who.md": "- Orla, the widow\n\n- Finn, the killer",
        "03-diary.md": "---\nprivate: true\n---\nMine.",
        "low-water.txt": "\n\n".join(TWO.values()),
    }
    brought = folder(TWO | others)
    assert (brought.headings, left_out(brought)) == (["Ebb", "Flood"], set(others))
    assert "a copy of the other files" in issues(brought, "warning")


@pytest.mark.parametrize("home", ["chapters", "manuscript", "book/chapters", "src"])
def test_chapters_in_a_folder_of_their_own_are_the_book(folder, home):
    files = {f"{home}/{name}": text for name, text in TWO.items()}
    beside = {"letter to Bram.md": "Dear Bram.", "people/orla.md": "A widow."}
    settings = {"metadata.yaml": "---\ntitle: Low Water\nauthor: [Ada Quill]\n..."}
    brought = folder(files | beside | settings | {"dedication.md": "For Bram."})
    assert (brought.headings, brought.parts) == (["Ebb", "Flood"], ["", ""])
    assert [page["label"] for page in brought.data["matter"]] == ["Dedication"]
    assert left_out(brought) == {"letter to Bram.md", "people", "metadata.yaml"}
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "Ada Quill")


@pytest.mark.parametrize(
    ("names", "text", "chapters"),
    [
        ("Chapter 1/a,Chapter 1/b,Chapter 2/a", "Go.", ["/Chapter 1", "/Chapter 2"]),
        ("1 Ebb/1,1 Ebb/2,2 Flood/1", "Go.", ["/Ebb", "/Flood"]),
        ("Chapter 1/Part 1,Chapter 1/Part 2", "Go.", ["/Chapter 1"]),
        ("ch1-s1,ch1-s2,ch2-s1", "Go.", ["/Chapter 1", "/Chapter 2"]),
        ("Part 1/Ebb/a,Part 1/Ebb/b,Part 2/Ash/a", "Go.", ["Part 1/Ebb", "Part 2/Ash"]),
        ("A/Ebb/a,A/Ebb/b,B/Ash/a", "Go.", ["A/Ebb", "B/Ash"]),
        ("A/ch1,A/ch2,B/ch3", "Go.", ["A/Chapter 1", "A/Chapter 2", "B/Chapter 3"]),
        (
            "1 Part 1,2 Ebb,3 Part 2,4 Ash,5 Epilogue",
            "Go.",
            ["Part 1/Ebb", "Part 2/Ash", "/Epilogue"],
        ),
        ("A/a,A/b,B/e,B/f", LONG, ["/A", "/B"]),
        ("A/a,A/b,B/e,B/f", LONG * 3, ["A/A", "A/B", "B/E", "B/F"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_parts_chapters_and_scenes_are_told_apart(folder, names, text, chapters):
    brought = folder({f"{name}.md": text for name in names.split(",")})
    assert list(map("/".join, zip(brought.parts, brought.headings, strict=True))) == chapters


def test_scenes_are_parted_by_breaks(folder):
    scenes = {"1/1.md": "# Chapter 1: Ebb\n\nShe ran.", "1/2.md": "## Scene 2\n\nShe fell."}
    brought = folder(scenes | {"2/1.md": "It rose."})
    assert (brought.headings[0], brought.body()) == (
        "Chapter 1 | Ebb",
        "She ran.\n\n* * *\n\nShe fell.",
    )


@pytest.mark.parametrize(
    ("index", "text"),
    [
        ("SUMMARY.md", "# Summary\n\n- [Flood](./02-flood.md)\n- [Ebb](01-ebb.md)\n- [To come]()"),
        ("Book.txt", "# A comment\n02-flood.md\n01-ebb.md\n"),
        ("_quarto.yml", "book:\n  chapters:\n    - 02-flood.md\n    - 01-ebb.md\n"),
    ],
)
def test_an_index_is_believed(folder, index, text):
    brought = folder(TWO | {index: text, "03-ash.md": "Dropped."})
    assert (brought.headings, left_out(brought)) == (["Flood", "Ebb"], {"03-ash.md"})
    assert f"{index} does not list it" in issues(brought, "warning")


def test_a_page_of_links_is_believed_only_if_it_is_whole(folder):
    links = {"README.md": "1. [Flood](02-flood.md)\n2. [Ebb](01-ebb.md)"}
    assert folder(TWO | links).headings == ["Flood", "Ebb"]
    assert folder({"03-ash.md": "New."}).headings == ["Ebb", "Flood", "Ash"]


def test_nothing_outside_the_folder_is_read(folder, tmp_path):
    write(tmp_path, {"secret.md": "Mine.", "book/01-ebb.md": "She ran."})
    (tmp_path / "book/03-ash.md").symlink_to(tmp_path / "secret.md")
    assert left_out(folder(TWO)) == {"03-ash.md"}
    listed = "01-ebb.md\n02-flood.md\n03-ash.md\n../secret.md"
    brought = folder({"Book.txt": listed})
    assert brought.headings == ["Ebb", "Flood"]
    assert "“../secret.md”, since there is no such file" in issues(brought, "warning")


SCENES = {"Ebb/1.md": "She ran.", "Ebb/2.md": "She fell.", "Flood/1.md": "It rose."}


def test_the_author_may_have_scenes_as_chapters(folder):
    brought = folder(SCENES, "--division 2")
    assert brought.parts == ["Ebb", "Ebb", "Flood"]
    assert "no changes" in brought.project.run("import --update --yes").out


def test_every_file_sets_the_guesses_aside(folder):
    brought = folder(SCENES | {"outline.md": "Drawn in chalk.", "README.md": "Hi."}, "--every-file")
    assert (brought.parts, left_out(brought)) == (["Ebb", "Ebb", "Flood", ""], {"README.md"})
    assert "no changes" in brought.project.run("import --update --yes").out
