"""Is a name that the author has changed still in the text?"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.wording import as_typed, counted, slug
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character, Entry
from vellum.desks.book.prose.comments import blanked
from vellum.desks.book.prose.private import private_spans

if TYPE_CHECKING:
    from vellum.desks.book.bible.name_places import NamePlace

_PRINTED_FIELDS = ("title", "part")


@rule("old-name", "continuity", Severity.WARNING)
def old_name(book: Book) -> Iterator[Fault]:
    """A chapter or a page still has a name, or a part of one, that `vellum bible rename` changed.

    The rename was without `--prose`, or vellum was not sure who is meant here, or the old name
    has been typed since. Change it, or dismiss it if it means someone or something else. The old
    names are the entry's `former-names`.
    """
    renamed = [page for page in book.bible.pages if page.entry.former_names]
    if not renamed:
        return
    chapters = {chapter.file: chapter for chapter in book.chapters.values()}
    documents = [chapter.document for chapter in chapters.values()]
    documents += (matter.document for matter in (*book.front_matter, *book.back_matter))
    texts = {document.file: _as_printed(document) for document in documents}
    for page in renamed:
        alike: dict[tuple[str, str, bool], list[NamePlace]] = {}
        for place in _places(book, page, texts):
            alike.setdefault((place.file, slug(place.phrase), bool(place.doubt)), []).append(place)
        for (file, phrase, is_unsure), places in alike.items():
            first, chapter = places[0], chapters.get(file)
            where = chapter.name if chapter else file.rpartition("/")[2]
            command = f"vellum bible rename {page.id} {as_typed(page.name)} --prose"
            fix = f"Change it, or run `{command}`."
            if is_unsure:
                also = f"`{command} --also {as_typed(first.phrase)}`"
                fix = f"Look at it, as {first.doubt}. Dismiss this, or change it with {also}."
            yield Fault(
                f"continuity:{page.id}-was-{phrase}",
                Location(file, texts[file].count("\n", 0, first.start) + 1, first.phrase),
                f"“{first.phrase}” is still in {where}, {counted(len(places), 'time')}, "
                f"though the name is now {page.name}.",
                fix,
                scope=chapter.number if chapter else None,
                facts=(phrase, is_unsure),
            )


def _as_printed(document: Document) -> str:
    """What a reader sees of a file, with each line where it is in the file."""
    head = [""] * (document.body_line - 1)
    for name in _PRINTED_FIELDS:
        value = document.fields.get(name)
        if isinstance(value, str):
            head[document.at(name).line - 1] = f"{name}: {' '.join(value.split())}."
    return "\n".join((*head, blanked(document.body, private_spans(document.body))))


def _places(book: Book, page: EntryFile[Entry], texts: dict[str, str]) -> list["NamePlace"]:
    from vellum.desks.book.bible.name_places import OldName, without_overlaps

    own, others = names_of(page), names_of_others(book, page.id)
    is_person = isinstance(page.entry, Character)
    names = (
        OldName(old, page.name, own, others, is_person=is_person) for old in page.entry.former_names
    )
    return without_overlaps(
        [place for name in names for place in name.places(texts, is_rerun=True)]
    )


def names_of(page: EntryFile[Entry]) -> list[str]:
    """An entry's name, and a character's aliases."""
    return [page.name, *(page.entry.aliases if isinstance(page.entry, Character) else ())]


def names_of_others(book: Book, entry_id: str) -> list[str]:
    """The names and aliases of every character but this one."""
    others = (page for page in book.bible.pages if isinstance(page.entry, Character))
    return [name for page in others if page.id != entry_id for name in names_of(page)]
