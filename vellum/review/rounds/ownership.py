"""A folder holds the hand-off of one piece of work. Another takes it only on the person's word."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.wording import as_typed
from vellum.review.rounds.deliveries import Delivery, as_recorded, deliveries
from vellum.review.rounds.events import Forgotten
from vellum.review.rounds.lookup import all_of
from vellum.review.rounds.work import Work


class Claim(NamedTuple):
    """Another piece of work, and its hand-off to a folder."""

    work: Work
    delivery: Delivery

    @property
    def replaced(self) -> str:
        return f"It replaces {self.work.name} in {self.delivery.folder}."


def take_folder(change: Change, work: Work, folder: str, *, replace: bool) -> list[Claim]:
    """Ends the claims of other work on a folder, and returns them. Raises unless `replace`."""
    claims = list(_claims(work, as_recorded(change.files.root, folder)))
    if claims and not replace:
        other, held = claims[0]
        take = work.command(f"handoff --out {as_typed(held.folder)} --replace")
        fix = f"Choose another `--out` or, to put {work.name} in its place, run {take}."
        if any(own.folder == held.folder for own in work.deliveries) and _keeps_folders(work):
            leave = work.command(f"handoff --forget {as_typed(held.folder)}")
            fix += f" To leave the folder to {other.name}, run {leave}."
        cause = f"{held.folder} belongs to the {work.KIND.noun} {other.name}"
        raise VellumError(f"Nothing was handed off. {cause} (run {other.run.number}).", fix)
    for _, delivery in claims:
        delivery.run.record(change, Forgotten(delivery.folder))
    return claims


def _claims(work: Work, folder: str) -> Iterator[Claim]:
    files = work.files
    runs = list(work.runs(files))[::-1]
    for other in all_of(type(work), files):
        if other.key == work.key:
            continue
        own = [run for run in runs if run.key == other.key]
        for delivery in deliveries(files, own, other.usual_folder):
            if delivery.folder == folder and (_keeps_folders(other) or _is_there(other, delivery)):
                yield Claim(other, delivery)


def _keeps_folders(work: Work) -> bool:
    """Whether its next hand-off would go back to its folders, even to one that has been emptied."""
    return work.KIND.remembers_folders and not work.is_over


def _is_there(work: Work, delivery: Delivery) -> bool:
    with suppress(VellumError):
        return delivery.is_in_place(work.files)
    return True
