"""What every hand-off has: its folder, and a manifest of what the gate rested on."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from vellum import __version__
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_fields
from vellum.core.formats.jsonfile import load_data_file, to_json_bytes
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files, is_under, really_inside
from vellum.core.storage.journal import load_journal
from vellum.core.storage.outputs import KEPT, PRIVATE, record_folder, write_output
from vellum.core.system import times
from vellum.core.text.decoding import digest
from vellum.core.wording import listed
from vellum.review.rounds.deliveries import as_recorded, public_manifest
from vellum.review.rounds.events import Declined, HandedOff
from vellum.review.rounds.layout import FOLDER, MANIFEST
from vellum.review.rounds.streams import streams_of, successor
from vellum.review.rounds.work import Work


def is_record(path: str) -> bool:
    """Whether the path is in a folder where vellum keeps its records."""
    return any(is_under(path, records) for records in (".vellum", FOLDER))


def chosen_folder(root: Path, out: Path | None) -> str | None:
    """The folder that `--out` names: from the project's top if it is inside, or else in full."""
    if out is None:
        return None
    target = out.expanduser().resolve()
    own = "." if target == root.resolve() else really_inside(root, target)
    if own and is_record(own):
        raise VellumError(f"{own} holds vellum's records.", "Choose another `--out`.")
    return own or target.as_posix()


def manifest_of(work: Work, outputs: Mapping[str, bytes]) -> dict[str, object]:
    """The manifest's fields that every desk has."""
    run = work.run
    assert run.approval
    return {
        "vellum": __version__,
        "built_at": times.timestamp(times.build_time()),
        work.KIND.noun: work.target,
        "run": run.id,
        "request": run.request,
        "inputs": {work.path_of(name): sha for name, sha in work.hashes.items()},
        "outputs": {name: digest(data) for name, data in outputs.items()},
        "rounds": {
            stage.name: work.round_of(stage.name) for stage in work.KIND.stages if stage.judges
        },
        "receipts": [reviewer.to_json() for reviewer in work.reviewers.values()],
        "waived": work.waived,
        **work.past.to_json(),
        "approved_at": run.approval.time,
    }


def stage_handoff(
    change: Change,
    work: Work,
    folder: str,
    outputs: Mapping[str, bytes],
    manifest: Mapping[str, object],
) -> Outcome:
    """Stage the files and their manifest, and record the hand-off.

    A folder outside the project gets a manifest that says nothing of the request or the readers.
    The outcome's message says what may be sent.
    """
    known = _earlier_hashes(change.files, folder)
    told: list[Finding] = []
    for name, data in outputs.items():
        told += write_output(change, f"{folder}/{name}", data, [known.get(name)], keep_in=KEPT)
    private = to_json_bytes({"private": PRIVATE, **manifest})
    kept = objects.keep(change, private)
    record = record_folder(folder) if os.path.isabs(folder) else folder
    told += _write_manifest(change, record, private)
    if record != folder:
        told += _write_manifest(change, folder, public_manifest(manifest, kept))
    work.run.record(
        change, HandedOff(work.run.seal.hash, kept, as_recorded(change.files.root, folder))
    )
    message = f"The files to send: {listed(outputs)}. {record}/{MANIFEST} is private."
    return Outcome(message, tuple(f"{folder}/{name}" for name in (*outputs, MANIFEST)), tuple(told))


def _earlier_hashes(files: Files, folder: str) -> dict[str, object]:
    with suppress(VellumError):
        read = FieldReader(load_data_file(files, f"{folder}/{MANIFEST}"))
        return dict(read.get("outputs", as_fields, {}))
    return {}


def _write_manifest(change: Change, folder: str, manifest: bytes) -> list[Finding]:
    """Stages a manifest in a folder.

    Every manifest goes into the object store too, which is how an unchanged one is known.
    """
    known = change.files.names(objects.FOLDER)
    objects.keep(change, manifest)
    return write_output(change, f"{folder}/{MANIFEST}", manifest, known, keep_in=KEPT)


def manifests(files: Files, desk: str) -> Iterator[dict[str, Any]]:
    """The manifests of a desk's hand-offs, newest first, except of declined or replaced runs.

    This is how one desk builds on another's.
    """
    for stream in reversed(streams_of(files, desk)):
        journal = load_journal(files, stream)
        handoffs = journal.read(HandedOff)
        if handoffs and not journal.of(Declined) and not successor(files, stream):
            yield json.loads(objects.fetch(files, handoffs[-1].manifest))
