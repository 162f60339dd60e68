"""An editor's tracked changes, as an author counts them, and what was decided about each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, listed
from vellum.desks.book.prose.diff import DiffPiece

PARAGRAPH_MARK = "¶"
"""Stands for the end of a paragraph in a change's text."""


class ChangeKind(StrEnum):
    REPLACEMENT = "replacement"
    INSERTION = "insertion"
    DELETION = "deletion"
    MOVE = "move"
    FORMATTING = "formatting change"


class TrackedChange(NamedTuple):
    """One change. A deletion with the insertion beside it is one, and so is a move."""

    kind: ChangeKind
    author: str
    old: str
    new: str
    """Like `old`, in whole words. For formatting, both name the formatting."""
    heading: str
    """The heading above it, if there is one."""
    passages: tuple[tuple[DiffPiece, ...], ...]
    """The change in its sentence. A move has two places."""

    @property
    def likenesses(self) -> tuple[str, ...]:
        """The kinds that it is one of, narrowest first, each in words that follow “the other”."""
        old, new = self.old.strip(), self.new.strip()
        same = f"changes of “{old}” to “{new}”"
        if self.kind is ChangeKind.MOVE:
            return ("moves",)
        if self.kind is ChangeKind.FORMATTING:
            return ("formatting changes",)
        if _letters(old) == _letters(new):
            if PARAGRAPH_MARK in old + new:
                return ("changes of paragraph breaks only",)
            return ("changes of punctuation only",)
        if _letters(old).casefold() == _letters(new).casefold():
            return same, "changes of capitals"
        if not (old and new):
            same = f"{self.kind}s of “{old or new}”"
        return same, f"{self.kind}s"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


class Decided(NamedTuple):
    change: TrackedChange
    is_accepted: bool


Decide = Callable[[str, Sequence[TrackedChange]], Sequence[bool]]
"""Given a file's name and its changes, says of each whether it is accepted."""


def accept_all(file: str, changes: Sequence[TrackedChange]) -> list[bool]:
    return [True] * len(changes)


def reject_all(file: str, changes: Sequence[TrackedChange]) -> list[bool]:
    return [False] * len(changes)


def tally(changes: Sequence[TrackedChange]) -> str:
    """Such as `3 tracked changes by Ann: 2 replacements and 1 move`."""
    authors = Counter(change.author for change in changes).most_common()
    kinds = Counter(change.kind for change in changes).most_common()
    who = listed(name if len(authors) == 1 else f"{name} ({count:,})" for name, count in authors)
    what = listed(counted(count, kind) for kind, count in kinds)
    return f"{counted(len(changes), 'tracked change')} by {who}: {what}"


def tracked_json(decided: Sequence[Decided]) -> dict[str, object]:
    """The `tracked_changes` of an import's JSON."""
    accepted = sum(each.is_accepted for each in decided)
    return {
        "total": len(decided),
        "accepted": accepted,
        "rejected": len(decided) - accepted,
        "kinds": dict(Counter(each.change.kind.name.lower() for each in decided)),
        "authors": dict(Counter(each.change.author for each in decided)),
    }


@rule("import-tracked-changes", "structure", Severity.NOTE, dismissible=False)
def import_tracked_changes(decided: Sequence[Decided], file: str) -> Iterator[Fault]:
    """The Word, OpenDocument or RTF file has tracked changes, and this says what became of them.

    In a terminal or the app, vellum asks what to do with them. A script that gives no `--changes`
    accepts them all. The file itself is never changed.
    """
    if not decided:
        return
    accepted = sum(each.is_accepted for each in decided)
    fate = f"Accepted {accepted:,} and rejected {len(decided) - accepted:,} of the"
    if accepted in (0, len(decided)):
        fate = "Accepted the" if accepted else "Rejected the"
    yield Fault(
        "structure:import-tracked-changes",
        Location(file),
        f"{fate} {tally([each.change for each in decided])}.",
        "`--changes` chooses: accept, reject or review.",
    )
