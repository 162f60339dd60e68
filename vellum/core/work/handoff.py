"""What every hand-off has: its folder, and a manifest of what the gate rested on."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from vellum import __version__, marks
from vellum.core import objects, runs, times
from vellum.core.change import Change
from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files, really_inside
from vellum.core.guard import is_under, rough_text
from vellum.core.journal import load_journal
from vellum.core.jsonfile import load_object
from vellum.core.work.work import Work

MANIFEST = "manifest.json"


def is_record(path: str) -> bool:
    return any(is_under(path, records) for records in (".vellum", marks.FOLDER))


def chosen_folder(root: Path, out: Path | None) -> str | None:
    if out is None:
        return None
    target = out.expanduser().resolve()
    own = "." if target == root.resolve() else really_inside(root, target)
    if own and is_record(own):
        raise VellumError(f"{own} holds vellum's records.", "Choose another `--out`.")
    return own or target.as_posix()


def manifest_of(work: Work, folder: str, outputs: Mapping[str, bytes]) -> dict[str, object]:
    """`folder` holds the sealed files."""
    run = work.run
    assert run.approval
    return {
        "vellum": __version__,
        "built_at": times.timestamp(times.build_time()),
        work.NOUN: work.target,
        "run": run.id,
        "request": run.request,
        "inputs": {f"{folder}/{name}".lstrip("/"): sha for name, sha in work.hashes.items()},
        "outputs": {name: digest(data) for name, data in outputs.items()},
        "rounds": {stage.name: run.rounds[stage.name] for stage in work.STAGES if stage.judges},
        "receipts": [seat.to_json() for seat in work.seats.values()],
        "continued": [{"time": r.time, **r.data} for r in run.events(runs.CONTINUED)],
        "approved_at": run.approval.time,
    }


def keep_edits(change: Change, folder: str, outputs: Mapping[str, bytes]) -> str:
    """Keeps each file that was edited since the folder's last hand-off, and says where."""
    hashes = None
    with suppress(VellumError):
        hashes = (load_object(change.files, f"{folder}/{MANIFEST}") or {}).get("outputs")
    remark = ""
    for name, new in outputs.items():
        there = change.files.data(f"{folder}/{name}")
        written = (digest(new), isinstance(hashes, dict) and hashes.get(name))
        if there and name != MANIFEST and digest(rough_text(there)) not in written:
            kept = f"{objects.FOLDER}/{objects.keep(change, there)}"
            remark += f"\n{name} had been edited, and was replaced; your text is in {kept}."
    return remark


def record_handoff(change: Change, work: Work, manifest: bytes) -> None:
    kept = objects.keep(change, manifest)
    work.run.record(change, runs.HANDED_OFF, seal=work.run.seal.hash, manifest=kept)


def manifests(files: Files, desk: str) -> Iterator[dict[str, Any]]:
    """Of a desk's hand-offs, newest first, less those of a run that was declined or replaced.

    This is how one desk builds on another's.
    """
    for stream in runs.streams_of(files, desk)[::-1]:
        last = {record.event: record for record in load_journal(files, stream).records}
        if runs.HANDED_OFF in last and not (runs.DECLINED in last or runs.successor(files, stream)):
            yield json.loads(objects.fetch(files, last[runs.HANDED_OFF].data["manifest"]))
