"""The hand-off: the exports, and a manifest of what the gate rested on."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import source_hash
from vellum.desks.tokens.export.formats import FORMATS, Exports, refuse_unless_ours
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.handoff import MANIFEST, chosen_folder, manifest_of, stage_handoff
from vellum.review.rounds.lookup import working_on


def hand_off(
    root: Path, formats: Sequence[str] | None, out: Path | None = None, wanted: str | None = None
) -> Outcome:
    """Writes the exports and their manifest for the run `wanted` (default: the newest).

    Refuses unless the gate is open and the person has approved.
    """
    with working_on(Design, root, wanted) as (change, design):
        design.refuse_unless("Nothing was handed off.", *design.handoff_gate.checks)
        folder = chosen_folder(root, out) or f"{layout.HANDOFFS}/{design.name}"
        stamp = Stamp(source_hash(design.files, design.report.paths), reviewed=True)
        exports = Exports(design.report, stamp, design.name)
        # An export of an earlier hand-off must not outlive it beside the new manifest.
        earlier = [each for each in FORMATS if exports.present(change.files, folder, [each])]
        formats = list(dict.fromkeys((*(formats or design.usual_formats), *earlier)))
        design.refuse_unless("Nothing was handed off.", exports.check(formats))
        outputs = exports.files(formats, exports.present(change.files, folder, earlier))
        for name in (*outputs, MANIFEST):
            refuse_unless_ours(change.files, f"{folder}/{name}")
        done = stage_handoff(change, design, folder, outputs, _manifest(design, stamp, outputs))
    message = f"Handed off {design.name}."
    if not design.in_place:
        spec, tokens = design.path_of(layout.SPEC), design.path_of(layout.TOKENS)
        message += f" {design.to_plan} It lists {spec} and {tokens} as inputs."
    return done._replace(message=f"{message} {done.message}")


def _manifest(design: Design, stamp: Stamp, outputs: Mapping[str, bytes]) -> dict[str, object]:
    return {
        **stamp.to_json(),
        **manifest_of(design, outputs),
        "sources": dict(design.run.start.sources or ()),
        "profile": design.report.profile,
        **design.report.set_aside.to_json(),
        "tokens": design.report.token_count,
    }
