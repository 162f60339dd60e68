"""The source file is remembered, and `status` notices when it holds something new."""

import os
import shutil
from pathlib import Path

import pytest

from tests.book.formats import DRAFT, word_document
from tests.support import JOURNAL, Project, chapter, prose

TEXT = "".join(f"# Chapter {n}\n\n{prose(n, 40)}\n\n" for n in (1, 2))


def imported(source, root, options=""):
    project = Project(root)
    project.ok(f"import {options}", source)
    return project


def is_newer(project):
    status = project.ok("status")
    is_told = any("import --update" in step["fix"] for step in status["next"])
    assert is_told == bool(status["source"] and status["source"]["newer"])
    return is_told


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.md"
    path.write_text(TEXT, encoding="utf-8")
    return path


def test_only_new_content_is_news_and_an_update_ends_it(draft, tmp_path):
    project = imported(draft, tmp_path / "book")
    saved = draft.stat().st_mtime
    os.utime(draft, (saved + 600, saved + 600))
    assert not is_newer(project)
    draft.write_text(TEXT + "A new line.\n", encoding="utf-8")
    os.utime(draft, (saved, saved))
    assert is_newer(project)
    project.ok("import --update --dry-run")
    assert is_newer(project)
    project.ok("import --update")
    assert "A new line." in project.read(chapter(2))
    assert not is_newer(project)


def test_a_save_that_changed_no_word_is_ended_by_an_update_too(draft, tmp_path):
    project = imported(draft, tmp_path / "book")
    draft.write_text(TEXT + "\n", encoding="utf-8")
    project.ok("import --update")
    assert not is_newer(project)


def test_a_missing_source_is_no_error(draft, tmp_path):
    project = imported(draft, tmp_path / "book")
    draft.unlink()
    assert project.ok("status")["source"] is None
    assert "Name it" in project.run("import --update").err


def test_a_folder_is_followed_but_not_its_litter(tmp_path):
    chapters = Project(tmp_path / "chapters")
    chapters.edit({"1.md": prose(1, 40), "2.md": prose(2, 40)})
    project = imported(chapters.root, tmp_path / "book")
    chapters.write("~$1.docx", "lock")
    assert not is_newer(project)
    chapters.write("3.md", prose(3, 40))
    assert is_newer(project)


def test_split_and_encoding_are_kept(tmp_path):
    source = tmp_path / "days.txt"
    text = "".join(f"@ {day}\n\nШёл дождь. {prose(n, 40)}\n\n" for n, day in enumerate("ab", 1))
    source.write_text(text, encoding="koi8-r", errors="replace")
    project = imported(source, tmp_path / "book", "--split '^@' --encoding koi8-r")
    source.write_text(text + "Снег.\n", encoding="koi8-r", errors="replace")
    project.ok("import --update")
    assert project.read(chapter(2)).endswith("Снег.\n")


@pytest.mark.parametrize("is_book_at_home", [True, False])
def test_the_journal_names_no_home_folder_and_survives_a_move(tmp_path, is_book_at_home):
    home = Path.home()
    source = home / "draft.md"
    source.write_text(TEXT, encoding="utf-8")
    project = imported(source, (home if is_book_at_home else tmp_path) / "book")
    assert home.name not in project.read(JOURNAL)
    moved = Project(shutil.move(project.root, tmp_path / "elsewhere" / "book"))
    source.write_text(TEXT + "More.\n", encoding="utf-8")
    assert is_newer(moved)


@pytest.mark.parametrize("folder", ["book/export", "book/out", "outside"])
def test_a_new_export_over_the_source_is_no_news(draft, tmp_path, folder):
    project = imported(draft, tmp_path / "book")
    export = f"export build --draft --docx --out '{tmp_path / folder}'"
    project.ok(export)
    path = tmp_path / folder / f"{Path(DRAFT).name}.docx"
    edited = word_document(path)
    edited.add_paragraph("A new line.")
    edited.save(path)
    project.ok("import --update", path)
    project.ok(export)
    assert project.ok("status")["source"]["file"].endswith(".docx")
    assert not is_newer(project)
