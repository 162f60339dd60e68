"""The manifest: what went into an export, what came out, and what the gate rested on."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from vellum import __version__
from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.jsonfile import load_object, to_json_bytes
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import PRIVATE, UNSIGNED, signed
from vellum.core.system.times import timestamp
from vellum.core.text.decoding import digest
from vellum.desks.book.edition.edition import Edition
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.reads.summary import describe

SCHEMA_VERSION = 1


class ChapterEntry(BaseModel):
    """One chapter, as the manifest lists it."""

    number: int
    printed: str = ""
    """Its printed number, or its label if it has none."""
    file: str
    title: str
    status: str
    words: int
    outline_approved: bool
    pivotal: bool
    blind_verdict: str | None


class DismissalEntry(BaseModel):
    """One dismissal. It is `in_effect` if it covered a finding when the gate ran."""

    key: str
    chapter: int | None
    reason: str
    dismissed_at: str
    in_effect: bool


class ManifestBase(BaseModel):
    """What every manifest says. None of it is private."""

    schema_version: int = SCHEMA_VERSION
    vellum: str = __version__
    kind: Literal["final", "excerpt", "draft"]
    notice: str
    title: str
    built_at: str
    words: int
    ready: bool
    outputs: dict[str, str]
    leftovers: dict[str, str] = {}
    """The hashes of earlier exports' files that still lie in the folder, as they were written."""


class PublicManifest(ManifestBase):
    """The manifest in a folder outside the project."""

    record: str
    """The full manifest, in the project's object store."""


class ExportManifest(ManifestBase):
    """The full record, which stays in the project."""

    open_findings: list[str]
    beta_verdict: str | None
    chapters: list[ChapterEntry]
    reads: list[dict[str, Any]]
    dismissals: list[DismissalEntry]
    inputs: dict[str, str]


def load_manifest(path: Path) -> ExportManifest | PublicManifest:
    """Reads a `manifest.json` of either kind. Raises if it is missing or is not one."""
    members = load_object(Files(Path()), str(path), SCHEMA_VERSION)
    if members is None:
        raise VellumError(f"There is no {path}.", "Name a folder that `vellum export build` wrote.")
    try:
        return (PublicManifest if "record" in members else ExportManifest).model_validate(members)
    except ValidationError as invalid:
        field = ".".join(map(str, invalid.errors()[0]["loc"]))
        cause = f"It is not one of vellum's manifests: `{field}` is missing or wrong."
        raise UnreadableError(cause, "Run `vellum export build` again.", file=str(path)) from None


def manifest_json(manifest: ManifestBase) -> bytes:
    """The manifest as JSON, with a checksum by which an edit to it can be told."""
    opening = {"private": PRIVATE} if isinstance(manifest, ExportManifest) else {}
    return signed(to_json_bytes({**opening, **manifest.model_dump(), "checksum": UNSIGNED}))


def input_hashes(readiness: Readiness) -> dict[str, str]:
    """The hash of every file of the author's that the gate or the export has read."""
    read = readiness.book.files.read_so_far
    own = (path for path in sorted(read) if not path.startswith((".vellum/", f"{layout.STATE}/")))
    return {path: digest(read[path]) for path in own}


def make_manifest(
    readiness: Readiness,
    edition: Edition,
    chapters: Sequence[Chapter],
    outputs: Mapping[str, bytes],
) -> ExportManifest:
    """The full manifest for these chapters, and for the files that were made of them."""
    book, gate = readiness.book, readiness.gate
    verdicts = {read.subject.chapter: read.verdict or None for read in readiness.reads}
    covering = [book.dismissals.covering(finding) for finding in readiness.findings]
    return ExportManifest.model_validate(
        {
            "kind": edition.kind,
            "notice": edition.notice,
            "title": edition.title,
            "built_at": timestamp(edition.built),
            "words": sum(chapter.prose.words for chapter in chapters),
            "ready": gate.is_open,
            "open_findings": [finding.issue for finding in gate.failures],
            "beta_verdict": verdicts[None],
            "chapters": [_chapter_entry(book, c, verdicts.get(c.number)) for c in chapters],
            "reads": [describe(read) for read in readiness.reads],
            "dismissals": [
                DismissalEntry(
                    key=dismissal.key,
                    chapter=dismissal.chapter,
                    reason=dismissal.reason,
                    dismissed_at=str(dismissal.stored.get("dismissed_at") or ""),
                    in_effect=dismissal in covering,
                )
                for dismissal in book.dismissals.all
            ],
            "inputs": input_hashes(readiness),
            "outputs": {name: digest(data) for name, data in outputs.items()},
        }
    )


def _chapter_entry(book: Book, chapter: Chapter, blind_verdict: str | None) -> ChapterEntry:
    outline = book.outlines.get(chapter.number)
    return ChapterEntry(
        number=chapter.number,
        printed=book.printed.short(chapter.number),
        file=chapter.file,
        title=chapter.title,
        status=chapter.status,
        words=chapter.prose.words,
        outline_approved=bool(outline and outline.approved),
        pivotal=chapter.number in book.pivotal,
        blind_verdict=blind_verdict,
    )
