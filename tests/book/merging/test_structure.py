"""An update follows the returned file's chapters."""

import pytest

from tests.book.merging.conftest import line
from tests.book.merging.editing import body, sent
from tests.support import chapter, outline
from vellum.desks.book.model.book import Book


def chapters(book):
    """Each chapter's title, with the first word of its first and last paragraphs."""
    return [
        (each.title, each.prose.blocks[0].text[:3], each.prose.blocks[-1].text[:3])
        for each in Book.at(book.root).chapters.values()
    ]


def kinds(done):
    return [each["kind"] for each in done["structure"]]


def back(book, file):
    return f"import {file.save(book.root.parent / 'back.docx').as_posix()!r} --update"


def test_a_season_of_changes_on_both_sides(bells, returned):
    bells.replace("kb/characters/character-bram.md", "died-in: null", "died-in: chapter-05")
    file = sent(bells)
    file.heading("P1k", "Chapter 2\nThe Second Half")
    file.heading("Tide 3", "Chapter 3\nA New One")
    file.insert("Tide 3", "Snow fell on the town all that week, and nobody went out.")
    file.delete("Tide 4")
    file.move_section("Tide 5", before="Tide 2")
    file.replace("Tide 2", "High Water")
    file.replace("P1m", "Editor")
    bells.replace(chapter(1), "P1n", "Author")
    bells.replace(chapter(1), line(1, 19), f"{line(1, 19)}\n\n* * *\n\nNew scene.")
    bells.replace(chapter(5), "P5b", "Later")
    command, before = returned(file), bells.snapshot()

    preview = bells.run(f"{command} --dry-run")
    assert "1 new, 1 split, 1 joined, 1 moved, 1 retitled" in preview.out
    assert bells.snapshot() == before
    assert bells.ok(command)["conflicts"] == 0
    assert chapters(bells) == [
        ("Tide 1", "P1a", "P1j"),
        ("The Second Half", "P1k", "New"),
        ("Tide 5", "P5a", "P5t"),
        ("High Water", "P2a", "P2t"),
        ("A New One", "Sno", "Sno"),
        ("Tide 3", "P3a", "P4t"),
    ]
    assert line(1, 12).replace("P1m", "Editor") in body(bells, 2)
    assert line(1, 13).replace("P1n", "Author") in body(bells, 2)
    assert "Later" in body(bells, 3)
    assert "died-in: chapter-03" in bells.read("kb/characters/character-bram.md")
    assert Book.at(bells.root).pivotal == (6,)
    after = bells.snapshot()
    assert bells.ok(command)["files"] == []
    assert bells.snapshot() == after

    bells.ok("undo")
    now = bells.snapshot()
    assert all(now[path] == data for path, data in before.items() if not path.startswith(".v"))
    assert len(bells.ok(command)["structure"]) == 5


def test_a_split_chapter_is_exported_whole(bells, returned):
    file = sent(bells)
    file.heading("P2c", "Chapter 3")
    assert kinds(bells.ok(returned(file))) == ["split"]
    bells.ok("export build --draft")
    text = bells.read("export/manuscript-draft.md")
    assert all(text.count(line(2, index)) == 1 for index in range(20))
    assert "chapter: 5" in bells.read(outline(5))
    assert Book.at(bells.root).pivotal == (5,)


def test_a_missing_chapter_goes_only_when_that_is_confirmed(bells, returned):
    file = sent(bells)
    file.delete_section("Tide 2")
    file.replace("P1a", "Editor")
    command = returned(file)
    kept = bells.json(command)
    assert (kept.code, kept.techniques) == (0, ["update-missing"])
    assert len(chapters(bells)) == 5
    assert kinds(bells.ok(f"{command} --yes")) == ["removed"]
    assert [title for title, *_ in chapters(bells)] == ["Tide 1", "Tide 3", "Tide 4", "Tide 5"]
    assert line(2, 7) in bells.read("work/drafts/removed-02.md")
    assert bells.ok(f"{command} --yes")["files"] == []


def test_a_missing_chapter_stays_if_the_author_has_changed_it(bells):
    file = sent(bells)
    file.delete_section("Tide 2")
    bells.replace(chapter(2), "P2c", "Author")
    before = body(bells, 2)
    assert bells.json(f"{back(bells, file)} --yes").techniques == ["update-missing"]
    assert body(bells, 2) == before


@pytest.mark.parametrize("options", ["--chapters 2-4", ""])
def test_an_excerpt_removes_nothing(bells, options):
    file = sent(bells, options)
    for title in ["Tide 3"] if options else ["Tide 1", "Tide 3", "Tide 5"]:
        file.delete_section(title)
    file.replace("P2a", "Editor")
    bells.replace(chapter(2), "P2b", "Author")
    done = bells.ok(f"{back(bells, file)} --yes")
    assert (done["structure"], done["findings"]) == ([], [])
    assert [word in body(bells, 2) for word in ("Editor", "Author")] == [True, True]


def test_the_editors_changes_follow_the_authors_renumbering(bells):
    file = sent(bells)
    file.replace("P1r", "Editor")
    file.insert("P3b", "A paragraph that the editor added.")
    for verb in ("split 1 --at P1k", "move 2 5", "join 2"):
        bells.ok(f"chapter {verb}")
    before = chapters(bells)
    assert bells.ok(back(bells, file))["structure"] == []
    assert chapters(bells) == before
    assert "Editor" in body(bells, 4)
    assert f"{line(3, 0)}\n\nA paragraph that the editor added." in body(bells, 2)


def test_a_split_that_both_made_is_made_once(bells):
    file = sent(bells)
    file.heading("P1k", "Chapter 2\nRest")
    bells.ok("chapter split 1 --at P1k --title Rest")
    assert bells.ok(back(bells, file))["files"] == []


def test_two_new_titles_are_a_conflict(bells):
    file = sent(bells)
    file.replace("Tide 2", "Theirs")
    bells.ok("chapter set 2 title=Mine")
    assert bells.json(back(bells, file)).data["conflicts"] == 1
    bells.ok("conflict pick --all --keep theirs")
    assert chapters(bells)[1][0] == "Theirs"


def test_a_new_prologue_leaves_the_printed_numbers_as_the_file_has_them(bells):
    file = sent(bells)
    file.heading("Tide 1", "Prologue")
    file.insert("Tide 1", "Snow fell on the town all that week, and nobody went out.")
    assert kinds(bells.ok(back(bells, file))) == ["new"]
    labels = [each.label for each in Book.at(bells.root).chapters.values()]
    assert labels == ["Prologue", *(f"Chapter {number}" for number in range(1, 6))]


def test_matter_is_revised_and_added_but_never_removed(bells):
    bells.write("manuscript/front-matter/01-dedication.md", "For my mother, who rowed.\n")
    bells.write("manuscript/back-matter/01-thanks.md", "# Afterword\n\nThanks to the harbour.\n")
    file = sent(bells)
    file.delete("For my mother")
    file.replace("the harbour", "the whole harbour")
    file.document.add_heading("About the Author")
    file.document.add_paragraph("She lives by the sea.")
    assert kinds(bells.ok(f"{back(bells, file)} --yes")) == ["new"]
    book = Book.at(bells.root)
    assert [page.prose.as_read for page in (*book.front_matter, *book.back_matter)] == [
        "For my mother, who rowed.",
        "Thanks to the whole harbour.",
        "She lives by the sea.",
    ]


def test_a_scene_that_one_cut_and_the_other_added_to_is_a_conflict(bells):
    file = sent(bells)
    for first in ("P2c", "P2d", "P2e"):
        file.delete(first)
    bells.replace(chapter(2), "P2d", "Written since.\n\nP2d")
    assert bells.json(back(bells, file)).data["conflicts"] == 1
    assert "Written since." in body(bells, 2)
    assert "P2d" not in body(bells, 2)


def test_a_footnote_goes_with_its_paragraph(bells):
    bells.replace(chapter(1), line(1, 19), f"{line(1, 19)}[^1]\n\n[^1]: Low tide.")
    bells.replace(chapter(2), line(2, 19), f"{line(2, 19)}[^1]\n\n[^1]: High tide.")
    file = sent(bells)
    file.find("P2b")._p.addprevious(file.find("P1t")._p)
    bells.ok(back(bells, file))
    assert "[^" not in body(bells, 1)
    assert f"{line(1, 19)}[^2]" in body(bells, 2)
    assert body(bells, 2).endswith("[^2]: Low tide.\n\n[^1]: High tide.\n")


def test_a_split_under_a_bare_title_is_numbered_with_the_rest(bells):
    for number in range(1, 6):
        bells.replace(chapter(number), "number:", f"label: Chapter {number}\nnumber:")
    file = sent(bells)
    file.heading("P2k", "The Sheep-dog")
    bells.ok(back(bells, file))
    labels = [each.label for each in Book.at(bells.root).chapters.values()]
    assert labels == [f"Chapter {number}" for number in range(1, 7)]


def test_a_heading_that_is_only_typed_is_pointed_out(bells):
    file = sent(bells)
    file.insert("P2k", "Chapter 3")
    assert bells.json(back(bells, file)).techniques == ["update-heading"]
    assert "Chapter 3\n\nP2k" in body(bells, 2)
