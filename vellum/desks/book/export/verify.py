"""Rechecks an export against its manifest, and against the book as it is now."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage import objects
from vellum.core.storage.files import Files, inside
from vellum.core.storage.outputs import has_hash
from vellum.desks.book.edition.edition import DRAFT
from vellum.desks.book.edition.pictures import picture_format
from vellum.desks.book.export.manifest import (
    ExportManifest,
    ManifestBase,
    PublicManifest,
    input_hashes,
    load_manifest,
)
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model.book import Book

_AGAIN = "Run `vellum export build` again."


class Verification(NamedTuple):
    """An export's manifest, and the checks of the export against it."""

    manifest: ExportManifest | PublicManifest
    gate: Gate


def verify(target: Path, book: Book | None) -> Verification:
    """Checks an export, given its folder or its manifest. Without a book, only its outputs."""
    path = target if target.suffix == ".json" else target / "manifest.json"
    manifest = load_manifest(path)
    altered = tuple(export_altered(manifest, path.parent))
    checks = [Check("outputs", "The exported files are as they were written", altered)]
    if book:
        readiness = Readiness(book, _excerpted(manifest, book.files))
        outdated = tuple(export_outdated(manifest, path, readiness))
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


def _in_full(manifest: ExportManifest | PublicManifest, files: Files) -> ExportManifest | None:
    """The private record of an export. None if this book does not have it."""
    if isinstance(manifest, ExportManifest):
        return manifest
    try:
        return ExportManifest.model_validate_json(objects.fetch(files, manifest.record))
    except (UnreadableError, ValidationError):
        return None


def _excerpted(manifest: ExportManifest | PublicManifest, files: Files) -> list[int]:
    """The chapters of an excerpt, which are all that had to be read. Empty for a whole book."""
    record = _in_full(manifest, files) if manifest.kind == "excerpt" else None
    return [chapter.number for chapter in record.chapters] if record else []


def _difference(files: Files, name: str, expected: str) -> str:
    """How a file differs from its hash, as words to follow its name. Empty if it does not."""
    try:
        path = inside(files.root, name)
        data = files.data(path, any_size=True) if path else None
    except UnreadableError:
        return "cannot be read"
    if data is None:
        return "is missing"
    return "" if has_hash(data, [expected]) else "has changed"


@rule("export-altered", "structure", Severity.BLOCKER, dismissible=False)
def export_altered(manifest: ManifestBase, folder: Path) -> Iterator[Fault]:
    """An exported file is missing, or differs from its hash in the manifest.

    It is no longer what passed the gate. Make changes in the chapters, then export again.
    """
    files = Files(folder)
    for name, expected in manifest.outputs.items():
        if difference := _difference(files, name, expected):
            where = Location((folder / name).as_posix())
            yield Fault(f"export:{name}", where, f"{name} {difference} since the export.", _AGAIN)


@rule("export-outdated", "structure", Severity.WARNING, dismissible=False)
def export_outdated(
    manifest: ExportManifest | PublicManifest, file: Path, readiness: Readiness
) -> Iterator[Fault]:
    """A file of the book has been changed, added or removed since the export.

    The export is still what passed the gate then, but it is not the book as it is now.
    """
    files = readiness.book.files
    record = _in_full(manifest, files)
    if record is None:
        issue = "This book has no record of that export, so they cannot be compared."
        fix = "Run this in the book that it came from, with its .vellum/ folder."
        yield Fault("export:record", Location(file.as_posix()), issue, fix)
        return
    _ = readiness.gate  # The inputs are the files that the gate reads.
    unlisted = input_hashes(readiness).keys() - record.inputs.keys()
    # An older excerpt lists only its own pictures. A new one shows as a change to its page.
    added = [path for path in unlisted if not picture_format(files.data(path) or b"")]
    differences = dict.fromkeys(sorted(added), "is new") | {
        path: _difference(files, path, expected) for path, expected in record.inputs.items()
    }
    for path, difference in differences.items():
        if difference:
            yield Fault(
                f"export:{path}", Location(path), f"{path} {difference} since the export.", _AGAIN
            )
