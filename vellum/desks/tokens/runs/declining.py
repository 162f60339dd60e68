"""The person's no: to a change since a hand-off, or else to the whole design."""

from collections.abc import Callable
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.changes import baselines
from vellum.review.rounds.events import ChangeDeclined, Declined
from vellum.review.rounds.lookup import find, working_on
from vellum.review.seal import seal


def decline(
    root: Path,
    wanted: str | None = None,
    *,
    whole: bool = False,
    confirm: Callable[[str], bool] | None = None,
) -> Outcome:
    """Declines the change that is pending, sealed or not. With none, or `whole`, it ends the run.

    A run that has handed off is ended only with `whole`, or if the person will `confirm` it.
    """
    if confirm and not whole:  # The project is not kept locked while the person thinks.
        design = find(Design, Files(root), wanted)
        if _needs_a_word(design):
            if not confirm(f"{_stakes(design)} Decline all of it?"):
                return Outcome("Nothing was declined.", (), ok=False)
            wanted, whole = design.handle, True
    with working_on(Design, root, wanted) as (change, design):
        if not whole and _needs_a_word(design):
            fix = f"If you mean that, run {design.command('decline --whole')}."
            raise VellumError(f"Nothing was declined. {_stakes(design)}", fix)
        act = _decline_change if design.has_change_to_decline and not whole else _end_run
        message = act(change, design)
    return Outcome(message, change.written)


def _needs_a_word(design: Design) -> bool:
    return design.has_hand_off_to_lose and not design.has_change_to_decline


def _stakes(design: Design) -> str:
    return (
        f"{design.name} has been handed off, and has no change to decline. Declining the whole "
        "design ends its run, and only a full new review brings it back."
    )


def _decline_change(change: Change, design: Design) -> str:
    if not design.is_declined:
        design.reseal(change)
        says_the_same = design.past.holds(design.run, baselines(design.run)[-1].seal)
        parts = list(seal(change, design.parts).parts)
        design.run.record(change, ChangeDeclined(parts, says_the_same, design.meaning() or None))
    design = design.refreshed(change.view())
    return f"{design.next_step} `vellum tokens verify` fails while the files hold it."


def _end_run(change: Change, design: Design) -> str:
    if not design.run.is_ended:
        design.run.record(change, Declined())
    said = f"Run {design.run.number} is over. Its files stay as they are."
    if not design.deliveries:
        return said
    forget = design.command(f"handoff --forget {design.deliveries[-1].folder}")
    return (
        f"{said} This declines all of {design.name}, which has been handed off, so "
        "`vellum tokens verify` now fails while its exports are in place. To retire it, delete "
        f"them or run {forget}. To keep it, have it reviewed afresh with {design.again}."
    )
