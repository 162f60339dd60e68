"""Finds the names that a chapter's frontmatter has in place of ids, and puts the ids there."""

from collections.abc import Iterable, Mapping
from functools import partial

from vellum.core.formats.editing import with_fields
from vellum.core.formats.fields import as_name
from vellum.core.formats.lists import with_items_replaced
from vellum.core.formats.values import Value
from vellum.core.wording import slug
from vellum.desks.book.bible.links import BibleLink, links
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character, Entry

Replacements = Mapping[str, Mapping[str, str]]
"""By field, the id for each name. A name is as the chapter reads it, in lower case."""


def names_to_replace(book: Book, numbers: Iterable[int]) -> dict[int, Replacements]:
    """For each of these chapters that has any, the names that mean exactly one entry."""
    wanted, prose = set(numbers), ProseScans(book)
    found: dict[int, dict[str, dict[str, str]]] = {}
    for link in links(book):
        if link.chapter is None or link.chapter not in wanted or link.target in book.bible.by_id:
            continue
        if meant := _entry_meant(book, prose, link):
            found.setdefault(link.chapter, {}).setdefault(link.field, {})[link.target] = meant
    return dict(found)


def _entry_meant(book: Book, prose: ProseScans, link: BibleLink) -> str | None:
    pages = (page for page in book.bible.pages if link.kind in ("", page.entry.kind))
    named = {page.id for page in pages if slug(link.target) in _names_of(page)}
    if named or link.kind not in ("", Character.kind):
        return named.pop() if len(named) == 1 else None
    # A surname alone, or with a title, is read as it would be in the prose.
    match = prose.names.match(link.target.title()) if link.target.strip(" .") else None
    return match.who if match and not match.skipped else None


def _names_of(page: EntryFile[Entry]) -> set[str]:
    aliases = page.entry.aliases if isinstance(page.entry, Character) else ()
    names = (page.name, page.id, page.id.removeprefix(f"{page.entry.kind}-"), *aliases)
    return set(map(slug, names)) - {""}


def with_ids(book: Book, chapter: Chapter, replacements: Replacements) -> bytes:
    """A chapter's file with these names replaced."""
    data = book.files.data(chapter.file) or b""
    for field, ids in replacements.items():
        if field == "pov":
            data = with_fields(data, chapter.file, {field: ids[chapter.pov]})
        else:
            data = with_items_replaced(data, chapter.file, field, partial(_id_for, ids))
    return data


def _id_for(ids: Mapping[str, str], item: Value) -> Value:
    return ids.get(as_name(item), item)
