"""What a renumbering leaves for the author to decide."""

from collections.abc import Iterable, Iterator

from vellum.core.finding import Location, Severity
from vellum.core.rule import Fault, rule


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
