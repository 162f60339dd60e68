"""What a NOT-OK keeps unread, and for how long."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.desks.book.reads.passages import EDGE, BookText
from vellum.desks.book.reads.readings import Join, Reading
from vellum.desks.book.reads.voices import Answers, Tier, Voice


class Objection(NamedTuple):
    """One NOT-OK, with the reads that came after it."""

    shown: Reading
    approvals: list[Reading]
    """The same reader's OKs to later packets. Each lifts it from what that packet held."""
    later: list[Reading]
    """Everyone's later reads."""

    def refuses(self, index: int) -> bool:
        """Whether a passage stands as it was objected to, so that no other reader closes it."""
        is_lifted = any(approval.has_read(index) for approval in self.approvals)
        return self.shown.has_read(index) and not is_lifted

    def refuses_join(self, join: Join) -> bool:
        """Whether a join stands as it was objected to, with both its paragraphs unchanged."""
        if not self.needs_reader_for_join(join):
            return False
        comparison = self.shown.comparison
        sides = [at for at in join if at != EDGE]
        # If a side was in question itself, the objection is to that passage.
        if any(at not in comparison.same or self.shown.has_read(at) for at in sides):
            return False
        then = [comparison.same[at] for at in sides]
        return _stretch(comparison.new, sides) == _stretch(comparison.old, then)

    def needs_reader_for(self, index: int) -> bool:
        """Whether nobody has read a passage in any wording but the one that was objected to."""
        if not self.shown.knows(index) or any(each.knows(index) for each in self.approvals):
            return False
        refused = _wording(self.shown, index)
        return all(_wording(each, index) == refused for each in self.later if each.knows(index))

    def needs_reader_for_join(self, join: Join) -> bool:
        return self.shown.has_seen(join) and not any(a.has_seen(join) for a in self.approvals)


def find_objections(
    answers: Answers, changes: Sequence[tuple[Voice, Reading]], readings: Sequence[Reading]
) -> list[Objection]:
    """The objections among these reads of changes. `readings` is all whose reading counts."""
    return [
        Objection(
            shown,
            [approval for other, approval in changes if _lifts(answers, other, voice)],
            [each for each in readings if answers.follows(each.record, voice.record)],
        )
        for voice, shown in changes
        if not voice.opens
    ]


def _lifts(answers: Answers, later: Voice, objector: Voice) -> bool:
    """A model that is only asked again, about the very same text, lifts nothing."""
    if not later.opens or later.key != objector.key:
        return False
    is_asked_again = later.tier is not Tier.PERSON and later.text == objector.text
    return not is_asked_again and answers.follows(later.asked, objector.asked)


def _wording(reading: Reading, index: int) -> list[str]:
    """A present passage as a reader had it."""
    comparison = reading.comparison
    return [comparison.old.keys[at] for at in comparison.olds_of(index)]


def _stretch(text: BookText, sides: Sequence[int]) -> list[str]:
    return text.keys[sides[0] : sides[-1] + 1]
