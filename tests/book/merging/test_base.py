"""An update finds the version that a file was made from, and undoes nothing written since."""

import os
import shutil
import time

import pytest

from tests.book.importing.test_other_programs import libreoffice, pandoc
from tests.book.merging.conftest import line
from tests.book.merging.editing import WordFile, body, sent
from tests.book.merging.test_structure import back
from tests.support import JOURNAL, REPO, Project, chapter, prose
from vellum.desks.book.importing.text import reading as plain_text
from vellum.desks.book.prose.inline import TextRun


@pytest.mark.parametrize("has_bookmarks", [True, False])
def test_an_older_export_undoes_nothing(bells, returned, has_bookmarks):
    file = sent(bells)
    bells.replace(chapter(1), "P1a", "Between")
    bells.replace(chapter(1), line(1, 17), f"A scene written between.\n\n{line(1, 17)}")
    sent(bells)
    bells.replace(chapter(1), "P1c", "After")
    expected = body(bells, 1).replace("P1b", "Editor")
    file.replace("P1b", "Editor")
    if not has_bookmarks:
        file.drop_bookmarks()
    assert [each["file"] for each in bells.ok(returned(file))["files"]] == [chapter(1)]
    assert body(bells, 1) == expected


def test_a_newer_export_is_told_from_an_older(bells):
    sent(bells)
    bells.replace(chapter(1), "P1a", "Some first words")
    file = sent(bells)
    file.replace("Some first", "Some other")
    file.drop_bookmarks()
    assert bells.ok(back(bells, file))["conflicts"] == 0
    assert "Some other words" in body(bells, 1)


def test_a_word_changed_between_exports_and_by_the_editor_is_a_conflict(bells):
    file = sent(bells)
    bells.replace(chapter(1), "P1a", "Author")
    sent(bells)
    file.replace("P1a", "Editor")
    file.drop_bookmarks()
    done = bells.json(back(bells, file))
    assert (done.code, done.techniques) == (1, ["update-conflict"])
    assert [word in body(bells, 1) for word in ("Editor", "Author")] == [True, True]
    assert bells.run("export build --draft").code == 1
    bells.ok("conflict pick --all --keep mine")
    bells.ok("export build --draft")
    assert bells.ok(back(bells, file))["files"] == []


def test_an_update_waits_for_open_conflicts(bells):
    file = sent(bells)
    bells.replace(chapter(1), "P1a", "Author")
    file.replace("P1a", "Editor")
    assert bells.run(back(bells, file)).code == 1
    file.replace("P2a", "Later")
    assert bells.json(back(bells, file)).techniques == ["conflict-open"]
    assert "Later" not in body(bells, 2)


def test_two_editors_of_one_export_add_up(bells):
    first, second = sent(bells), sent(bells)
    for index in range(12):
        first.replace(f"P1{chr(97 + index)}", f"First{index}")
    second.replace("P2a", "Second")
    for file in (first, second):
        assert bells.ok(back(bells, file))["conflicts"] == 0
    assert "First11" in body(bells, 1)
    assert "Second" in body(bells, 2)


@pytest.fixture
def imported(empty):
    pages = (f"# Chapter {n}\n\n" + "\n\n".join(line(n, i) for i in range(9)) for n in (1, 2))
    empty.write("draft.md", "\n\n".join(pages))
    empty.ok("import draft.md")
    return empty


def test_an_author_goes_on_in_the_imported_file_under_any_name(imported):
    imported.replace(chapter(1), "P1a", "Here")
    steps = [("draft (1).md", "P1b", "One"), ("draft (1).md", "One", "Two"), ("b.md", "P1c", "Six")]
    for name, old, new in steps:
        imported.replace("draft.md", old, new)
        shutil.copy(imported.path("draft.md"), imported.path(name))
        imported.ok("import --update", name)
        assert [word in body(imported, 1) for word in ("Here", new, old)] == [True, True, False]


def test_an_older_copy_changes_nothing_unless_it_may_be_a_change_of_mind(imported):
    original = imported.read("draft.md")
    imported.replace("draft.md", "P1b", "Changed")
    imported.ok("import draft.md --update")
    imported.write("old.md", original)
    os.utime(imported.path("old.md"), (time.time() - 3600,) * 2)
    assert imported.ok("import old.md --update")["files"] == []
    imported.write("draft.md", original)
    assert imported.json("import draft.md --update").data["conflicts"] == 1
    assert [word in body(imported, 1) for word in ("Changed", "P1b")] == [True, True]


def test_with_no_base_every_difference_is_a_conflict(bells, returned):
    file = sent(bells)
    for folder in (".vellum", "export"):
        shutil.rmtree(bells.path(folder))
    file.replace("P1b", "Editor")
    file.delete("P2b")
    bells.replace(chapter(3), "P3b", "Written since, in a paragraph of its own.\n\nP3b")
    mine = [body(bells, number) for number in range(1, 6)]
    done = bells.json(returned(file))
    assert (done.code, done.data["base"], done.data["conflicts"]) == (1, None, 3)
    assert "Editor" in body(bells, 1)
    bells.ok("conflict pick --all --keep mine")
    assert [body(bells, number) for number in range(1, 6)] == mine


def test_a_file_from_before_every_version_has_no_base(bells):
    bells.write("old.md", "# Chapter 1\n\n" + body(bells, 1))
    os.utime(bells.path("old.md"), (1e9, 1e9))
    bells.replace(chapter(1), "P1a", "Author")
    sent(bells)
    assert bells.json("import old.md --update").data["conflicts"] == 1


@pytest.mark.parametrize("suffix", ["docx", "epub", "md"])
def test_an_export_that_only_its_manifest_tells_of_is_a_base(bells, suffix):
    bells.ok("export build --draft --docx --epub")
    bells.path(JOURNAL).unlink()
    bells.replace(chapter(2), "P2a", "Author")
    done = bells.ok(f"import export/manuscript-draft.{suffix} --update")
    assert (done["files"], done["base"]["kind"]) == ([], "sent")


def test_what_the_last_release_imported_is_a_base(tmp_path):
    book = Project(shutil.copytree(REPO / "tests/book/released/v1-import", tmp_path / "book"))
    book.replace(chapter(1), "ran", "walked")
    book.write("back.md", book.read("draft.md").replace("quay", "pier"))
    assert book.ok("import back.md --update")["structure"] == []
    assert "Ada walked down to the pier" in body(book, 1)


def test_an_emptied_paragraph_is_no_scene_break(bells, returned):
    file = sent(bells)
    file.find("P1c").text = ""
    file.drop_bookmarks()
    expected = body(bells, 1).replace(f"{line(1, 2)}\n\n", "")
    bells.ok(returned(file))
    assert body(bells, 1) == expected


def test_nor_is_it_in_a_file_whose_scene_breaks_are_blank_lines(empty):
    file = WordFile(None)
    for number in (1, 2):
        file.document.add_heading(f"Chapter {number}")
        for index in range(9):
            file.document.add_paragraph("" if index == 5 else line(number, index))
    empty.ok("import", file.save(empty.path("draft.docx")))
    file.find("P1c").text = ""
    file.insert("P2c", "")
    empty.ok(back(empty, file))
    assert [body(empty, number).count("* * *") for number in (1, 2)] == [1, 2]


def test_verse_underlining_and_links_stay_as_typed(bells, returned):
    typed = (
        "She was <u>never</u> at [the mill](../../kb/mill.md) or [online](https://example.org/a%20b)"
        " with [[character-ada|Ada]] on Monday.\n\n```\nRoses are red,\n  the sky is blue\n\n"
        "Rain in the night\n```\n\nShe ran -- and fell on Friday."
    )
    bells.replace(chapter(1), "P1c", f"{typed}\n\nP1c")
    file, expected = sent(bells), body(bells, 1)
    for old, new in (("Monday", "Sunday"), ("sky", "sea"), ("never", "seldom"), ("Friday", "ice")):
        file.replace(old, new)
        expected = expected.replace(old, new)
    bells.ok(returned(file))
    assert body(bells, 1) == expected


@pytest.mark.parametrize(("words", "number"), [("Tide 2", 2), ("The Ferry", 1), ("P3c", 3)])
def test_an_editors_comment_is_added_once(bells, words, number):
    file = sent(bells)
    file.document.add_comment(file.find(words).runs, "Too plain?", author="Editor")
    done = bells.ok(back(bells, file))
    assert done["files"] == [
        {"file": chapter(number), "change": "changed", "inserted": 0, "deleted": 0}
    ]
    assert body(bells, number).count("Too plain? -->") == 1
    bells.replace(chapter(number), "Too plain?", "Dealt with.")
    assert bells.ok(back(bells, file))["files"] == []


def test_lines_that_look_like_headings_come_back_as_prose(bells):
    for number in range(1, 6):
        bells.replace(chapter(number), f"title: Tide {number}\n", "")
        bells.replace(chapter(number), f"P{number}a", f"Ada {'ABCDE'[number - 1]}nn\n\nP{number}a")
    bells.replace(chapter(2), "P2c", "He counted.\n\nOne.\n\nTwo.\n\nThree.\n\nP2c")
    assert bells.ok(back(bells, sent(bells)))["written"] == []


def test_a_book_made_from_another_books_export_knows_its_base(bells, empty):
    file = sent(bells)
    empty.ok("import", bells.path("export/manuscript-draft.docx"))
    file.replace("P1a", "Editor")
    assert empty.ok(back(empty, file))["base"]["kind"] == "imported"
    assert "Editor" in body(empty, 1)


@pytest.mark.parametrize("has_bookmarks", [True, False])
def test_a_change_that_both_made_does_not_pass_for_the_later_export(bells, has_bookmarks):
    file = sent(bells)
    for index in range(15):
        first = f"P1{chr(97 + index)}"
        file.replace(first, f"Renamed{index}")
        bells.replace(chapter(1), first, f"Renamed{index}")
    bells.replace(chapter(2), "P2b", "Written since.\n\nP2b")
    bells.replace(chapter(3), "P3b", "Author")
    sent(bells)
    if not has_bookmarks:
        file.drop_bookmarks()
    assert bells.json(back(bells, file)).data["conflicts"] == (0 if has_bookmarks else 2)
    assert "Written since." in body(bells, 2)
    assert "Author" in body(bells, 3)


def test_the_authors_own_word_file_never_comes_from_an_export(empty):
    file = WordFile(None)
    for number in (1, 2):
        file.document.add_heading(f"Chapter {number}")
        for index in range(5):
            file.document.add_paragraph(line(number, index))
    empty.ok("import", file.save(empty.root.parent / "back.docx"))
    file.insert("P1b", line(7, 7))
    empty.replace(chapter(1), "P1b", f"{line(7, 7)}\n\nP1b")
    empty.replace(chapter(2), "P2b", "Mine.\n\nP2b")
    sent(empty)
    assert empty.ok(back(empty, file))["files"] == []


def test_an_editor_may_put_an_older_word_back(imported):
    imported.replace(chapter(1), "P1a", "Author")
    file = sent(imported)
    file.replace("Author", "P1a")
    imported.ok(back(imported, file))
    assert "P1a" in body(imported, 1)


def test_the_same_file_may_take_back_a_split_or_bring_back_a_chapter(bells):
    as_sent = [body(bells, number) for number in range(1, 6)]
    changed, original = sent(bells), sent(bells)
    changed.heading("P1k", "Chapter 2\nRest")
    changed.delete_section("Tide 3")
    bells.ok(f"{back(bells, changed)} --yes")
    done = bells.ok(back(bells, original))
    assert [each["kind"] for each in done["structure"]] == ["joined", "new"]
    assert [body(bells, number) for number in range(1, 6)] == as_sent


def test_a_file_of_another_name_that_lacks_an_update_says_so(bells):
    first, second = sent(bells), sent(bells)
    first.replace("P1a", "First")
    second.replace("P2a", "Second")
    bells.ok(back(bells, first))
    done = bells.json("import --update", second.save(bells.root.parent / "v3.docx"))
    assert (done.data["conflicts"], done.techniques) == (
        1,
        ["update-conflict", "update-other-copy"],
    )


def test_bare_text_takes_away_nothing_that_it_cannot_hold(bells, tmp_path):
    typed = "It *was* late[^1] at [the mill](https://example.org).\n\n"
    typed += "```\nRoses are red,\nsky is blue\n```"
    bells.replace(chapter(1), "P1c", f"{typed}\n\nP1c")
    bells.append(chapter(1), "\n[^1]: Low tide.\n")
    file, expected = sent(bells), body(bells, 1).replace("P1d", "Editor")
    file.replace("P1d", "Editor")
    bells.ok("import --update", libreoffice(file.save(tmp_path / "back.docx"), "txt", tmp_path))
    assert body(bells, 1) == expected


def test_a_trip_through_pandoc_changes_nothing(bells, tmp_path):
    sent(bells)
    path = pandoc(bells.path("export/manuscript-draft.docx"), tmp_path / "back.docx")
    assert bells.ok("import --update", path)["written"] == []


def test_an_old_file_that_is_now_read_better_brings_no_conflict(empty, tmp_path, monkeypatch):
    draft = tmp_path / "draft.txt"
    draft.write_text(f"Chapter 1\n\n{prose(1)}\n\nIt was _late_.\n\nChapter 2\n\n{prose(2)}\n")
    os.utime(draft, (0, 1_500_000_000))
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(plain_text, "_runs", lambda text: [TextRun(text.replace("_", ""))])
        empty.ok("import", draft)
    empty.replace(chapter(2), "2x3", "2x3 slowly")
    assert empty.json("import --update").code == 0
    assert "It was *late*." in empty.read(chapter(1))
    assert "2x3 slowly" in empty.read(chapter(2))
