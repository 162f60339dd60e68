"""Carries a project's points of view and cast into the chapters' fields and the bible."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import set_fields
from vellum.core.storage.change import Change
from vellum.desks.book.bible.editing import id_for, stage_entry
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character


def cast_fields(chapter: Node) -> dict[str, object]:
    """A chapter's `pov`, `characters` and `mentions`, as far as its scenes give them.

    Its point of view is the one that tells the most of it.
    """
    told: Counter[str] = Counter()
    scenes = list(chapter.walk())
    for scene in scenes:
        for teller in _ids([scene.pov or chapter.pov]):
            told[teller] += scene.own_words
    cast = _ids(name for scene in scenes for name in (scene.pov, *scene.cast))
    mentioned = _ids(name for scene in scenes for name in scene.mentions)
    fields = {
        "pov": told.most_common(1)[0][0] if told else "",
        "characters": cast,
        "mentions": [each for each in mentioned if each not in cast],
    }
    return {name: value for name, value in fields.items() if value}


def _ids(names: Iterable[str]) -> list[str]:
    ids = []
    for name in names:
        with suppress(VellumError):  # No id can be made of an empty name.
            ids.append(id_for(Character.kind, name))
    return list(dict.fromkeys(ids))


def stage_cast(change: Change, sources: list[SourceText], chapters: list[Piece]) -> None:
    """Adds to the bible the project's people whom it does not have yet."""
    people = {name: others for source in sources for name, others in source.people.items()}
    if not people:
        return
    known = set(Book(change.view()).bible.by_id)
    tellers = [piece.fields.get("pov") for piece in chapters]
    for name, aliases in people.items():
        for entry in set(_ids([name])) - known:
            known.add(entry)
            path = stage_entry(change, Character.kind, name)
            set_fields(change, path, {"aliases": list(aliases), "pov-eligible": entry in tellers})
