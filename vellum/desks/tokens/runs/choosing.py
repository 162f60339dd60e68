"""Which design a command means when none is named.

Each function takes the project's designs, the newest first, and returns at least one. If it
returns several, the person must say which.
"""

from collections.abc import Sequence

from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.changes import baselines


def newest(designs: Sequence[Design]) -> Sequence[Design]:
    return designs[:1]


def changed(designs: Sequence[Design]) -> Sequence[Design]:
    """Those that have changed since their hand-off."""
    return _with_a_change(designs) or newest(designs)


def to_review(designs: Sequence[Design]) -> Sequence[Design]:
    """The newest while it is on its way to a first hand-off, and after that the changed ones."""
    return _in_first_review(designs) or changed(designs)


def to_show(designs: Sequence[Design]) -> Sequence[Design]:
    """Like `to_review`, for a command that decides nothing, and so need not ask."""
    return to_review(designs)[:1]


def to_approve(designs: Sequence[Design]) -> Sequence[Design]:
    ready = [each for each in _pending(designs) if each.gate.is_open and not each.run.approval]
    return ready or to_review(designs)


def to_hand_off(designs: Sequence[Design]) -> Sequence[Design]:
    return [each for each in _pending(designs) if each.handoff_gate.is_open] or newest(designs)


def to_decline(designs: Sequence[Design]) -> Sequence[Design]:
    return _pending(designs) or (newest(designs) if designs[0].is_over else to_end(designs))


def to_end(designs: Sequence[Design]) -> Sequence[Design]:
    """Any that could be declined as a whole, which is never left to a guess."""
    return [each for each in designs if each.is_opened and not each.is_over] or newest(designs)


def _with_a_change(designs: Sequence[Design]) -> list[Design]:
    return [design for design in designs if design.has_change_to_ship]


def _in_first_review(designs: Sequence[Design]) -> list[Design]:
    return [each for each in newest(designs) if not (each.is_over or baselines(each.run))]


def _pending(designs: Sequence[Design]) -> list[Design]:
    return _in_first_review(designs) + _with_a_change(designs)
