"""What a renumbering leaves for the author to decide."""

from collections.abc import Iterable, Iterator, Mapping

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.revising.renumbering.references import chapters_named


@rule("reference-removed", "continuity", Severity.WARNING, dismissible=False)
def reference_removed(places: Iterable[Location]) -> Iterator[Fault]:
    """The bible placed something in a chapter that `vellum chapter remove` has taken out.

    The reference is cleared, since its number now belongs to another chapter. Only the author
    knows where that death, clue or answer happens now.
    """
    for place in places:
        yield Fault(
            "continuity:reference-removed",
            place,
            "This named the chapter that is removed, and now names none.",
            "Give the chapter in which it happens now.",
        )


@rule("note-not-renumbered", "structure", Severity.NOTE, dismissible=False)
def note_not_renumbered(problems: Iterable[UnreadableError]) -> Iterator[Fault]:
    """A free note in `kb/` cannot be read, so a renumbering leaves it as it is.

    An id such as `chapter-07` in it still has the old number.
    """
    for problem in problems:
        yield Fault(
            "structure:note-not-renumbered",
            Location(problem.file, problem.line),
            f"This note cannot be read, and is left as it is. {problem.cause}",
            "If it names chapters, change their numbers by hand.",
        )


@rule("fact-may-have-moved", "continuity", Severity.NOTE, dismissible=False)
def fact_may_have_moved(book: Book, moved_to: Mapping[int, int]) -> Iterator[Fault]:
    """The bible places something in a chapter that is split, or that gives up a scene.

    The field still names that chapter. Only the author knows whether the death, clue or answer
    went with the prose that moved.
    """
    for page in book.bible.pages if moved_to else ():
        for trail, number in chapters_named(page.document):
            if number in moved_to:
                field = trail[0]
                new = moved_to[number]
                yield Fault(
                    f"continuity:{page.id}-fact-may-have-moved",
                    page.document.at(*trail),
                    f"{page.name}: `{field}` names {book.printed.name(number)}, "
                    f"part of which goes to {book.printed.name(new)}.",
                    f"If it happens in that part, change it to {layout.chapter_id(new)}.",
                )
