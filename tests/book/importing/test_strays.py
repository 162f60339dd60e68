"""What lies among a folder's chapters and is none, and folders that hide their book."""

import pytest

from tests.book.importing.test_projects import issues, write
from tests.support import Project

CHAPTERS = {f"Chapter {n}.md": f"The tide turned {n} times. " * 20 for n in (1, 2, 3)}
HEADINGS = ["Chapter 1", "Chapter 2", "Chapter 3"]
LONG = "\n\n".join(f"On day {n} she rowed out to the wall." for n in range(8))


def rules(brought):
    return {each["technique"].rpartition(":")[2] for each in brought.data["findings"]}


def warned(brought):
    return str([each for each in brought.data["findings"] if each["severity"] == "warning"])


@pytest.mark.parametrize(
    "strays",
    [
        {"Whitby.md": "A town.", "2024-03-05.md": "Dentist."},
        {f"{name}.md": "My aunt." for name in ("Orla", "Tam", "Wren", "Ide", "Col")},
        {f"2024-03-0{day}.md": f"Dentist {day}. " * 200 for day in range(1, 6)},
        {"The Storm.md": "It blew all night. " * 400},
        {"People/Orla.md": "My aunt.", "Days/2024-03-05.md": "Dentist."},
    ],
)
def test_what_is_not_numbered_among_chapters_is_left_out_and_named(bring, tmp_path, strays):
    folder = write(tmp_path / "low", CHAPTERS | strays)
    brought = bring(folder)
    assert brought.headings == HEADINGS
    assert all(name.partition("/")[0] in issues(brought, "warning") for name in strays)
    assert "number it as they are" in warned(brought)


def test_what_has_a_place_without_a_number_stays(bring, tmp_path):
    files = {f"{name}.md": f"The {name} of it." for name in ("Prologue", "Interlude", "Epilogue")}
    files |= {"Dedication.md": "For Tam.", "wall.md": "# Chapter 4\n\nIt fell."}
    brought = bring(write(tmp_path / "low", CHAPTERS | files))
    assert len(brought.headings) == 7
    assert "import-left-out" not in rules(brought)


def test_a_few_numbers_do_not_make_strays_of_the_rest(bring, tmp_path):
    files = {f"{name}.md": f"{name} again." for name in ("Ebb", "Flood", "Slack", "1984", "7 Seas")}
    brought = bring(write(tmp_path / "low", files))
    assert len(brought.headings) == 5
    assert rules(brought) == {"import-unsure"}


def test_notes_are_known_by_their_tags_and_in_other_languages(bring, tmp_path):
    files = {"Ebbe.md": "Sie ging.", "Flut.md": "Sie kam.", "LIESMICH.txt": "Hallo."}
    files |= {"Recherche/Hafen.md": "Tief.", "Orla.md": "---\ntags: [character]\n---\nTante."}
    brought = bring(write(tmp_path / "low", files))
    assert brought.headings == ["Ebbe", "Flut"]
    assert all(name in str(brought.data["findings"]) for name in ("LIESMICH", "Recherche", "Orla"))


def test_old_and_cut_scenes_are_not_joined_in(bring, tmp_path):
    scenes = {"1 Arrival": "She came.", "2 Dinner": "She ate.", "2 Dinner (old)": "X.", "cut": "X."}
    files = {f"Chapter 1/{name}.md": text for name, text in scenes.items()}
    brought = bring(write(tmp_path / "low", files | {"Chapter 2/1 Away.md": "She left."}))
    assert brought.body() == "She came.\n\n* * *\n\nShe ate."
    assert "2 Dinner (old).md" in warned(brought)
    assert "cut.md" in warned(brought)


def test_an_exact_copy_under_a_versions_name_is_left_out(bring, tmp_path):
    files = CHAPTERS | {"Chapter 3 v2 FINAL.md": CHAPTERS["Chapter 3.md"]}
    brought = bring(write(tmp_path / "low", files))
    assert brought.headings == HEADINGS
    assert "the same as “Chapter 3.md”" in issues(brought, "warning")


@pytest.mark.parametrize(
    "files",
    [{"Chapter 3 v2.md": "All new."}, {"Chapter 3.md": LONG, "Chapter 4.md": f"{LONG}\n\nMore."}],
)
def test_two_versions_that_differ_are_both_kept_with_a_warning(bring, tmp_path, files):
    brought = bring(write(tmp_path / "low", CHAPTERS | files))
    assert len(brought.headings) == 4
    assert "may hold a text twice" in issues(brought, "warning")
    assert rules(brought) - {"import-numbering"} == {"import-unsure"}


def test_a_number_in_words_may_have_more_after_it(bring, tmp_path):
    names = ("Chapter One", "Chapter Two", "Chapter Three FINAL", "Chapter Four", "Chapter titles")
    brought = bring(write(tmp_path / "low", {f"{name}.md": f"In {name}." for name in names}))
    assert [brought.body(n) for n in brought.book.chapters] == [f"In {n}." for n in names[:4]]


def test_a_refusal_names_the_texts_that_are_not_read(tmp_path):
    folder = write(tmp_path / "low", {"chapter01.adoc": "One.", "chapter02.adoc": "Two."})
    result = Project(tmp_path / "book").run("import", folder)
    assert result.code == 2
    assert "not read: “chapter01.adoc” and “chapter02.adoc”" in str(result)


def test_an_unpacked_epub_is_found_in_src(bring, tmp_path):
    page = "<html><body><h2>Chapter {0}</h2><p>The tide turned {0} times.</p></body></html>"
    files = {
        "LICENSE.md": "Free.",
        "production-notes.md": "Check the commas.",
        "src/mimetype": "application/epub+zip",
        "src/META-INF/container.xml": (
            '<container><rootfiles><rootfile full-path="epub/content.opf"/></rootfiles></container>'
        ),
        "src/epub/content.opf": (
            "<package><metadata><title>Low Water</title></metadata><manifest>"
            '<item id="a" href="wall.xhtml" media-type="application/xhtml+xml"/>'
            '<item id="b" href="boat.xhtml" media-type="application/xhtml+xml"/>'
            '</manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></package>'
        ),
        "src/epub/wall.xhtml": page.format(1),
        "src/epub/boat.xhtml": page.format(2),
    }
    brought = bring(write(tmp_path / "repository", files))
    assert (brought.data["title"], brought.headings) == ("Low Water", HEADINGS[:2])
    assert "production-notes.md" in warned(brought)


def test_a_longform_index_may_have_bare_carriage_returns(bring, tmp_path):
    folder = write(tmp_path / "low", {"Wall.md": "She left.", "Boat.md": "She came home."})
    index = "---\nlongform:\n  format: scenes\n  scenes:\n    - Wall\n    - Boat\n---\n"
    (folder / "Index.md").write_bytes(index.replace("\n", "\r").encode())
    assert bring(folder).headings == ["Wall", "Boat"]
