"""The hand-off: the exports, and a manifest of what the gate rested on."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from vellum import __version__
from vellum.core import objects, runs, times
from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import inside
from vellum.core.finding import Location, Severity
from vellum.core.gate import Check, Gate
from vellum.core.guard import is_under
from vellum.core.jsonfile import to_json_bytes
from vellum.core.outcome import Outcome
from vellum.core.rule import Fault, rule
from vellum.tokens import layout
from vellum.tokens.contract import source_hash
from vellum.tokens.export.formats import FORMATS, Exports, opening_of, write_export
from vellum.tokens.export.sheet import MARK, Stamp
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.lookup import refuse_unless, working_on
from vellum.tokens.runs.roles import ASSAY, PANEL

MANIFEST = "manifest.json"


@rule("design.approval", layout.DESK, Severity.BLOCKER, dismissible=False)
def design_approval(design: Design) -> Iterator[Fault]:
    """The person has not approved the design as it stands, or has declined it.

    The judges open the gate; only you send the design through it, with `vellum tokens approve`.
    Any change to its files voids that approval.
    """
    where = Location(design.folder)
    if design.run.is_ended:
        fix = f"Open another with `vellum tokens start {design.folder} --request TEXT`."
        yield Fault("design.approval", where, "You declined this run.", fix)
    elif design.run.approval is None or not design.seal_check.passed:
        fix = "When the rest is done, run `vellum tokens approve`."
        yield Fault("design.approval", where, "You have not approved the design as it stands.", fix)


def handoff_gate(design: Design) -> Gate:
    approval = tuple(design_approval(design))
    check = Check("design.approval", "You have approved it", approval, Severity.BLOCKER)
    return Gate(layout.DESK, (*design.gate.checks, check))


def hand_off(
    root: Path, formats: Sequence[str], out: Path | None = None, wanted: str | None = None
) -> Outcome:
    with working_on(root, wanted) as (change, design):
        refuse_unless("Nothing was handed off.", *handoff_gate(design).checks)
        folder = _folder(root, out) or f"{layout.HANDOFFS}/{design.name}"
        stamp = Stamp(source_hash(design.files, design.report.paths), reviewed=True)
        exports = Exports(design.report, stamp, design.name)
        # An export of an earlier hand-off must not outlive it beside the new manifest.
        present = (
            name
            for name in FORMATS
            if any(
                MARK in (opening_of(change.files, f"{folder}/{f}") or "")
                for f in exports.names(name)
            )
        )
        outputs = exports.files(list(dict.fromkeys((*formats, *present))))
        manifest = to_json_bytes(_manifest(design, stamp, outputs))
        outputs[MANIFEST] = manifest
        for name, data in outputs.items():
            write_export(change, f"{folder}/{name}", data)
        kept = objects.keep(change, manifest)
        design.run.record(change, runs.HANDED_OFF, seal=design.run.seal.hash, manifest=kept)
    spec, tokens = (f"{design.folder}/{name}" for name in (layout.SPEC, layout.TOKENS))
    message = f"Handed off {design.name}. A plan for it lists {spec} and {tokens} as its inputs."
    return Outcome(message, tuple(f"{folder}/{name}" for name in outputs))


def _folder(root: Path, out: Path | None) -> str | None:
    if out is None:
        return None
    target = out.expanduser().resolve()
    own = "." if target == root.resolve() else inside(root.resolve(), str(target))
    if own and any(is_under(own, records) for records in (".vellum", ".glm-hammer")):
        raise VellumError(f"{own} holds vellum's records.", "Choose another `--out`.")
    return own or target.as_posix()


def _manifest(design: Design, stamp: Stamp, outputs: Mapping[str, bytes]) -> dict[str, object]:
    run = design.run
    assert run.approval
    return {
        **stamp.to_json(),
        "vellum": __version__,
        "built_at": times.timestamp(times.build_time()),
        "design": design.folder,
        "run": run.id,
        "request": run.request,
        "sources": dict(run.start["sources"]),
        "profile": design.report.profile,
        "tokens": design.report.token_count,
        "inputs": {f"{design.folder}/{name}": sha for name, sha in design.hashes.items()},
        "outputs": {name: digest(data) for name, data in outputs.items()},
        "rounds": {stage: run.rounds[stage] for stage in (ASSAY, PANEL)},
        "receipts": [seat.to_json() for seat in design.seats.values()],
        "continued": [{"time": r.time, **r.data} for r in run.events(runs.CONTINUED)],
        "approved_at": run.approval.time,
    }
