"""What a renumbering leaves for the author to decide."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule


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
