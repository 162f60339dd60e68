"""Is the bible well formed, and does every reference lead somewhere?"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.field_reader import BadField
from vellum.core.storage.files import inside
from vellum.core.wording import did_you_mean
from vellum.desks.book.bible.links import links
from vellum.desks.book.model.book import Book

_MOST_HINTS = 20  # Each compares with every id, and a lost folder breaks hundreds at once.


@rule("schema-violation", "structure", Severity.BLOCKER)
def schema_violation(book: Book) -> Iterator[Fault]:
    """A field has the wrong kind of value, or an entry's id is not its file's name or not unique.

    An id is the entry's type and a name in lower case with hyphens, such as `character-old-tom`,
    of at most 48 characters. The entry's other fields are still used.
    """
    yield from _faults("story", book.story.bad_fields)
    yield from _faults("clock", book.clock.bad_fields)
    for chapter in book.chapters.values():
        yield from _faults(chapter.id, chapter.bad_fields, chapter.number)
    for number, outline in book.outlines.items():
        yield from _faults(f"{outline.document.stem}-outline", outline.bad_fields, number)
    for matter in (*book.front_matter, *book.back_matter):
        yield from _faults(matter.document.stem, matter.bad_fields)
    for page in book.bible.pages:
        yield from _faults(page.id, page.bad_fields)
        first = book.bible.by_id[page.id]
        if first is not page and not page.bad_fields:
            expected = f"unique; {first.document.file} has it too"
            yield from _faults(page.id, [BadField("id", page.document.at("id"), expected)])


def _faults(name: str, fields: Iterable[BadField], chapter: int | None = None) -> Iterator[Fault]:
    for bad in fields:
        yield Fault(
            f"canon:{name}-schema",
            bad.location,
            f"In {bad.location.file.rpartition('/')[2]}, {bad.issue}",
            f"Correct `{bad.name}`.",
            scope=chapter,
            facts=(bad.name, bad.location.quote),
        )


@rule("broken-reference", "continuity", Severity.WARNING)
def broken_reference(book: Book) -> Iterator[Fault]:
    """An id names no bible entry of the right kind, or `approved-outline` names no file.

    Usually it is a slip in spelling, and vellum offers the nearest id. Otherwise add the entry
    with `vellum bible new`. In a chapter, `vellum chapter sync --write` turns an entry's name or
    alias into its id.
    """
    known = book.bible.by_id
    hints_given = count()

    @cache
    def hint(target: str, kind: str) -> str:
        ids = (page.id for page in known.values() if kind in ("", page.entry.kind))
        typed = target if target.startswith(kind) else f"{kind}-{target}"
        return did_you_mean(typed, ids) if next(hints_given) < _MOST_HINTS else ""

    for link in links(book):
        page = known.get(link.target)
        is_sound = page is not None and link.kind in ("", page.entry.kind)
        # A chapter's unknown prop is the custody rule's to report.
        if not is_sound and link.kind != "prop":
            kind = link.kind or "character"
            yield Fault(
                f"canon:{link.target}",
                link.location,
                f"`{link.field}` names {link.target}, but there is no such {link.kind or 'entry'}.",
                f"{hint(link.target, link.kind)}Correct it, or run `vellum bible new {kind} NAME`.",
                scope=link.chapter,
            )
    outlines = {outline.file for outline in book.outlines.values()}
    for chapter in book.chapters.values():
        typed = chapter.approved_outline
        if typed and typed not in outlines and not _exists(book, typed):
            yield Fault(
                f"canon:{chapter.id}-outline",
                chapter.document.at("approved-outline", quote=typed),
                f"The outline of {chapter.name}, {typed}, does not exist.",
                f"{did_you_mean(typed, outlines)}Correct or remove `approved-outline`.",
                scope=chapter.number,
                facts=typed,
            )


def _exists(book: Book, typed: str) -> bool:
    path = inside(book.files.root, typed)
    return path is not None and (book.files.root / path).is_file()
