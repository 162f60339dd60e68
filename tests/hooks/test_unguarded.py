"""The early exit for a write that no guard watches."""

import os

import pytest

from tests.support import chapter, posix_only
from vellum.agents.project import Project
from vellum.agents.unguarded import are_unguarded
from vellum.desks.registry import BOOK_TEXTS

NOTE = "work/drafts/note.md"


def exits_early(book, path):
    root = book.root.resolve()
    return are_unguarded([str(root / path)], [str(root)])


def test_the_persons_settings_are_checked_whatever_they_are_called(book, monkeypatch):
    monkeypatch.setenv("VELLUM_CONFIG", str(book.path(NOTE)))
    assert not exits_early(book, NOTE)
    assert exits_early(book, "work/drafts/other.md")


def test_notes_and_bible_entries_exit_early(book):
    assert exits_early(book, NOTE)
    assert exits_early(book, "kb/characters/character-ada.md")
    assert not exits_early(book, "../elsewhere.md")
    assert not exits_early(book, "kb/genres.toml")


def test_nothing_that_a_guard_watches_does(book):
    project = Project(book.root)
    places = [place for guard in project.guards for place in guard.watched()]
    for place in {*places, *project.generated} - set(BOOK_TEXTS):
        assert not exits_early(book, place), place
        assert not exits_early(book, f"{place.upper()}/x.md"), place


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("guarded", [chapter(6), ".claude/agents/writer.md"])
def test_nor_does_another_name_for_it(book, link, guarded):
    book.write(NOTE, "Words.")
    book.path(guarded).parent.mkdir(parents=True, exist_ok=True)
    link(book.path(NOTE), book.path(guarded))
    assert not exits_early(book, NOTE)


def test_nor_anything_beside_a_desk_that_does_not_list_its_places(book):
    book.write("docs/glm-hammer/plans/a.md", "A plan.")
    assert not exits_early(book, NOTE)


def test_the_hook_loads_no_guard_for_it(host, monkeypatch):
    monkeypatch.setattr("vellum.agents.handlers.handle", lambda *_: 1 / 0)
    assert host.write(NOTE, "Words.").kind == "pass"
