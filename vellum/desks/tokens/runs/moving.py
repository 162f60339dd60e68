"""A handed-off design whose files have moved. Its run goes on, so that its reviews still count."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.core.storage.files import Files
from vellum.core.text.decoding import digest
from vellum.core.wording import listed
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.in_place import InPlace
from vellum.review.rounds.events import Moved
from vellum.review.rounds.lookup import all_of, working_on


def moved_design(files: Files, name: str, place: InPlace) -> Design | None:
    """The design of this name, if its run has handed off and a path that it had is gone."""
    design = next((each for each in all_of(Design, files) if each.key == name), None)
    if not (design and design.in_place and design.run.handed) or design.run.journal.damage:
        return None
    sealed = {part.name for part in design.run.seal.parts}
    paths = {*design.in_place.paths, *sealed.intersection([design.in_place.config])}
    left = paths - {*place.paths, place.config}
    return design if any(not (files.root / path).exists() for path in left) else None


def news_to_judges(
    design: Design, request: str, sources: Sequence[str], waiver: str | None
) -> list[str]:
    """What `start` was given that the design's judges were not. What it omits stays as it was."""
    known = [source.object for source in design.run.start.sources or ()]
    differs = {
        "the request": request.split() != design.run.request.split(),
        "the sources": bool(sources) and sorted(map(digest, sources)) != sorted(known),
        "the waiver": waiver is not None and waiver.strip() != design.waiver,
    }
    return [what for what, is_new in differs.items() if is_new]


def move(root: Path, design: Design, place: InPlace) -> Outcome:
    """Records where its files are now, and seals them there."""
    with working_on(Design, root, design.handle) as (change, design):
        design.run.record(change, Moved(list(place.paths), place.config))
        design.refreshed(change.view()).reseal(change)
    design = design.refreshed(change.view())
    said = f"{design.name} is now at {listed(place.paths)}, and run {design.run.number} goes on."
    return Outcome(f"{said} {design.next_step}", change.written)
