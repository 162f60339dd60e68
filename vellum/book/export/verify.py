"""Rechecks an export against its manifest, and against the book as it is now."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from vellum.book.export.edition import DRAFT
from vellum.book.export.manifest import SCHEMA_VERSION, Manifest, input_hashes
from vellum.book.gates.readiness import Readiness
from vellum.core.decoding import digest
from vellum.core.errors import UnreadableError, VellumError
from vellum.core.files import Files, inside
from vellum.core.finding import Location, Severity
from vellum.core.gate import Check, Gate
from vellum.core.jsonfile import load_object
from vellum.core.rule import Fault, rule

_AGAIN = "Run `vellum export build` again."


class Verification(NamedTuple):
    manifest: Manifest
    gate: Gate


def load_manifest(path: Path) -> Manifest:
    members = load_object(Files(Path()), str(path), SCHEMA_VERSION)
    if members is None:
        raise VellumError(f"There is no {path}.", "Name a folder that `vellum export build` wrote.")
    try:
        return Manifest.model_validate(members)
    except ValidationError as invalid:
        field = ".".join(map(str, invalid.errors()[0]["loc"]))
        cause = f"It is not one of vellum's manifests: `{field}` is missing or wrong."
        raise UnreadableError(cause, _AGAIN, file=str(path)) from None


def verify(target: Path, readiness: Readiness | None) -> Verification:
    """`target` is an export's folder or its manifest. Without a book, only outputs are checked."""
    path = target if target.suffix == ".json" else target / "manifest.json"
    manifest = load_manifest(path)
    altered = tuple(export_altered(manifest, path.parent))
    checks = [Check("outputs", "The exported files are as they were written", altered)]
    if readiness:
        outdated = tuple(export_outdated(manifest, readiness))
        checks.append(Check("inputs", "The book has not changed since", outdated))
        if manifest.kind != DRAFT:
            checks.append(
                Check(
                    "gate",
                    "The book still passes readiness",
                    readiness.gate.failures,
                    Severity.NOTE,
                )
            )
    return Verification(manifest, Gate("verify", tuple(checks)))


def _difference(files: Files, name: str, expected: str) -> str:
    try:
        path = inside(files.root, name)
        data = files.data(path) if path else None
    except UnreadableError:
        return "cannot be read"
    return "is missing" if data is None else "" if digest(data) == expected else "has changed"


@rule("export-altered", "structure", Severity.BLOCKER, dismissible=False)
def export_altered(manifest: Manifest, folder: Path) -> Iterator[Fault]:
    """An exported file is missing, or differs from its hash in the manifest.

    It is no longer what passed the gate. Make changes in the chapters, then export again.
    """
    files = Files(folder)
    for name, expected in manifest.outputs.items():
        if difference := _difference(files, name, expected):
            where = Location((folder / name).as_posix())
            yield Fault(f"export:{name}", where, f"{name} {difference} since the export.", _AGAIN)


@rule("export-outdated", "structure", Severity.WARNING, dismissible=False)
def export_outdated(manifest: Manifest, readiness: Readiness) -> Iterator[Fault]:
    """A file of the book has been changed, added or removed since the export.

    The export is still what passed the gate then, but it is not the book as it is now.
    """
    _ = readiness.gate  # The inputs are the files that the gate reads.
    added = input_hashes(readiness).keys() - manifest.inputs.keys()
    differences = dict.fromkeys(sorted(added), "is new") | {
        path: _difference(readiness.book.files, path, expected)
        for path, expected in manifest.inputs.items()
    }
    for path, difference in differences.items():
        if difference:
            yield Fault(
                f"export:{path}", Location(path), f"{path} {difference} since the export.", _AGAIN
            )
