"""The hand-off: the exports, and a manifest of what the gate rested on."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.core.storage.outputs import KEPT, remove_output
from vellum.core.wording import listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.export.formats import FORMATS, refuse_unless_ours
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.deliveries import Delivery, as_recorded
from vellum.review.rounds.delivery_faults import of_delivery
from vellum.review.rounds.events import Forgotten
from vellum.review.rounds.handoff import chosen_folder, manifest_of, stage_handoff
from vellum.review.rounds.layout import MANIFEST
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.ownership import Claim, take_folder

_NOTHING = "Nothing was handed off."


def hand_off(
    root: Path,
    formats: Sequence[str] | None,
    out: Path | None = None,
    wanted: str | None = None,
    *,
    replace: bool = False,
) -> Outcome:
    """Writes the exports and their manifest for the run `wanted` (default: the newest).

    With no `out` it goes where it went last and, with no `formats` either, to every other folder
    that it has gone to. Refuses unless the gate is open and the person has approved, and
    refuses another design's folder unless it is to `replace` that design there.
    """
    with working_on(Design, root, wanted) as (change, design):
        design.refuse_unless(_NOTHING, *design.handoff_gate.checks)
        chosen = chosen_folder(root, out)
        folders = [chosen] if chosen else list(_usual_folders(design))
        if formats:
            folders = folders[-1:]
        taken = [take_folder(change, design, folder, replace=replace) for folder in folders]
        done = [
            _stage(change, design, folder, formats, claims)
            for folder, claims in zip(folders, taken, strict=True)
        ]
        if design.in_place and not design.refreshed(change.view()).seal_holds:
            cause = f"Exports in {listed(folders)} would be read as the design's own tokens."
            raise VellumError(cause, "Choose an `--out` that is not among its files.")
    said = [f"Handed off {design.name}."]
    said += _told_of_replaced([claim for claims in taken for claim in claims])
    if not design.in_place:
        spec, tokens = design.path_of(layout.SPEC), design.path_of(layout.TOKENS)
        said.append(f"{design.to_plan} It lists {spec} and {tokens} as inputs.")
    said += (each.message for each in done)
    written = tuple(path for each in done for path in each.written)
    told = [finding for each in done for finding in each.findings]
    return Outcome(" ".join(said), written, (*told, *_left_behind(design, folders)))


def forget(root: Path, folder: Path, wanted: str | None = None) -> Outcome:
    """Stops keeping a folder's hand-off up to date, and leaves its files as they are."""
    with working_on(Design, root, wanted) as (change, design):
        known = [delivery.folder for delivery in design.deliveries]
        own = as_recorded(root, chosen_folder(root, folder) or "")
        if own not in known:
            fix = f"It has gone to {listed(known)}." if known else "It has gone nowhere."
            raise VellumError(f"{design.name} has no hand-off in {folder}.", fix)
        design.run.record(change, Forgotten(own))
    return Outcome(f"Forgot {own}. Its files stay, and are no longer verified.", change.written)


def _told_of_replaced(claims: Sequence[Claim]) -> Iterator[str]:
    """Yields what was replaced, and what to do about a design that is left with no folder."""
    yield from (claim.replaced for claim in claims)
    for other in {claim.work.key: claim.work for claim in claims}.values():
        lost = [claim for claim in claims if claim.work.key == other.key]
        if not other.is_over and len(lost) == len(other.deliveries):
            yield (
                f"{other.name} now has no folder, so `vellum tokens verify` fails until you run "
                f"{other.command('handoff --out DIR')}, or retire it with "
                f"{other.command('decline')}."
            )


def _usual_folders(design: Design) -> Iterator[str]:
    """Yields the folders of the earlier hand-offs, the last one last, or else the default."""
    if not design.deliveries:
        yield design.usual_folder
        return
    reachable = [delivery for delivery in design.deliveries if _is_reachable(design, delivery)]
    if not reachable:
        issue = design.handoff_faults[-1].issue
        raise VellumError(f"{_NOTHING} {issue}", "Name the folder with `--out`.")
    for delivery in reachable:
        root, folder = design.files.root, delivery.folder
        yield (root / folder).resolve().as_posix() if delivery.is_outside else folder


def _is_reachable(design: Design, delivery: Delivery) -> bool:
    """Whether it may be written unasked. Outside the project, it must have been here before."""
    if not delivery.is_outside:
        return not delivery.is_unplaced
    return any((design.files.root / path).is_file() for path in design.delivered(delivery))


def _left_behind(design: Design, folders: Sequence[str]) -> Iterator[Finding]:
    """Yields a warning for each folder that was not written, and is not as it should be."""
    for delivery in design.deliveries:
        if delivery.folder not in (as_recorded(design.files.root, each) for each in folders):
            for finding in of_delivery(design, delivery)[:1]:
                yield finding._replace(severity=Severity.WARNING)


def _earlier_manifest(design: Design, folder: str, taken: Sequence[Claim]) -> dict[str, Any]:
    """The manifest of its last hand-off to a folder, or of the one that it replaces. Or empty."""
    recorded = as_recorded(design.files.root, folder)
    with suppress(UnreadableError):
        for delivery in (*(claim.delivery for claim in taken), *design.deliveries):
            if delivery.folder == recorded:
                return delivery.manifest(design.files)
    return {}


def _stage(
    change: Change, design: Design, folder: str, asked: Sequence[str] | None, taken: Sequence[Claim]
) -> Outcome:
    """Stages one folder's files, and the removal of those that an earlier version alone had."""
    files, exports = change.files, design.exports
    earlier = _earlier_manifest(design, folder, taken)
    before: dict[str, str] = earlier.get("outputs", {})
    there = [name for name in before if (files.root / folder / name).exists()]
    # An export of an earlier hand-off must not outlive it beside the new manifest.
    present = {*exports.present(files, folder, FORMATS), *(there if asked else before)}
    kept = [each for each in FORMATS if not present.isdisjoint(exports.names(each))]
    wanted = asked or earlier.get("formats") or (kept if before else ()) or design.usual_formats
    formats = [each for each in dict.fromkeys((*wanted, *kept)) if each in FORMATS]
    design.refuse_unless(_NOTHING, exports.check(formats))
    outputs = exports.files(formats, present)
    own = (*before, MANIFEST) if earlier else ()
    for name in (*outputs, MANIFEST):
        path = f"{folder}/{name}"
        if os.path.normpath(path) in map(os.path.normpath, design.paths):
            raise VellumError(
                "It is one of the design's own files.", "Choose another `--out`.", file=path
            )
        if name not in own:  # One that has been edited is kept as a copy.
            refuse_unless_ours(files, path)
    done = stage_handoff(change, design, folder, outputs, _manifest(design, formats, outputs))
    gone = [name for name in there if name not in outputs]
    told: list[Finding] = []
    for name in gone:
        told += remove_output(change, f"{folder}/{name}", [before[name]], keep_in=KEPT)
    removed = f" Removed {listed(gone)}, which these tokens no longer make." if gone else ""
    return done._replace(message=done.message + removed, findings=(*done.findings, *told))


def _manifest(
    design: Design, formats: Sequence[str], outputs: dict[str, bytes]
) -> dict[str, object]:
    return {
        **design.stamp.to_json(),
        **manifest_of(design, outputs),
        "layout_only": design.layout_only,
        "name": design.name,
        "in_place": design.run.start.in_place,
        "formats": formats,
        "sources": dict(design.run.start.sources or ()),
        "profile": design.report.profile,
        **design.report.set_aside.to_json(),
        "tokens": design.report.token_count,
    }
