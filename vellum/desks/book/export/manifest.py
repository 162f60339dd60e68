"""The manifest: what went into an export, what came out, and what the gate rested on."""

from collections.abc import Iterator, Mapping, Sequence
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
from vellum.desks.book.edition.edition import DRAFT, Edition
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.markdown import one_line, table
from vellum.desks.book.reads.summary import describe

SCHEMA_VERSION = 1


class ChapterEntry(BaseModel):
    number: int
    file: str
    title: str
    status: str
    words: int
    outline_approved: bool
    pivotal: bool
    blind_verdict: str | None


class DismissalEntry(BaseModel):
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
    opening = {"private": PRIVATE} if isinstance(manifest, ExportManifest) else {}
    return signed(to_json_bytes({**opening, **manifest.model_dump(), "checksum": UNSIGNED}))


def input_hashes(readiness: Readiness) -> dict[str, str]:
    """Every file of the author's that the gate or the export has read."""
    read = readiness.book.files.read_so_far
    own = (path for path in sorted(read) if not path.startswith((".vellum/", f"{layout.STATE}/")))
    return {path: digest(read[path]) for path in own}


def make_manifest(
    readiness: Readiness,
    edition: Edition,
    chapters: Sequence[Chapter],
    outputs: Mapping[str, bytes],
) -> ExportManifest:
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
            "chapters": [
                ChapterEntry(
                    number=chapter.number,
                    file=chapter.file,
                    title=chapter.title,
                    status=chapter.status,
                    words=chapter.prose.words,
                    outline_approved=bool(
                        (outline := book.outlines.get(chapter.number)) and outline.approved
                    ),
                    pivotal=chapter.number in book.pivotal,
                    blind_verdict=verdicts.get(chapter.number),
                )
                for chapter in chapters
            ],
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


def manifest_markdown(manifest: ManifestBase) -> bytes:
    passed = "The book passed readiness." if manifest.ready else "The book did not pass readiness."
    notice = f"**{manifest.notice}.** " if manifest.notice else ""
    pieces = [
        f"# Export manifest: {one_line(manifest.title)}",
        f"{notice}{'This copy is ungated. ' * (manifest.kind == DRAFT)}{passed} "
        f"{manifest.words:,} words, built {manifest.built_at} by vellum {manifest.vellum}.",
    ]
    if isinstance(manifest, ExportManifest):
        pieces.insert(0, f"**{PRIVATE}**")
        tables = list(_tables(manifest))
    else:
        tables = [("Outputs", ["file", "sha256"], list(manifest.outputs.items()))]
    for title, header, rows in tables:
        pieces += [f"## {title}", table(header, rows)] if rows else []
    return ("\n\n".join(pieces) + "\n").encode(errors="replace")


def _tables(
    manifest: ExportManifest,
) -> Iterator[tuple[str, Sequence[str], list[Sequence[object]]]]:
    def yes(flag: object) -> str:
        return "yes" if flag else "no"

    reads = {f"{r['kind']} {r['chapter'] or ''}".strip(): r for r in manifest.reads}

    def each(field: str) -> Iterator[tuple[str, dict[str, Any]]]:
        return ((name, item) for name, read in reads.items() for item in read[field])

    yield "Still open", ["finding"], [[issue] for issue in manifest.open_findings]
    yield (
        "Chapters",
        ["chapter", "title", "words", "status", "outline approved", "pivotal", "blind verdict"],
        [
            [
                c.number,
                c.title,
                c.words,
                c.status,
                yes(c.outline_approved),
                yes(c.pivotal),
                c.blind_verdict,
            ]
            for c in manifest.chapters
        ],
    )
    yield (
        "Reads",
        ["read", "verdict", "reader", "date", "records", "binding", "tries"],
        [
            [
                name,
                r["verdict"] or "no report",
                r["reader"],
                r["date"],
                ", ".join(r["records"]).replace("fallback", "fallback (weaker than a blind read)"),
                (r["binding"] or "") + " (adopted by the author)" * r["adopted"],
                ", ".join(t["verdict"] or t["known_by"] for t in r["tries"]),
            ]
            for name, r in reads.items()
        ],
    )
    yield (
        "Verdicts carried over a change",
        ["read", "date", "reason"],
        [[name, carry["date"], carry["reason"]] for name, carry in each("carried")],
    )
    yield (
        "Packets",
        ["read", "reader", "issued", "re-read", "answered"],
        [
            [n, p["reader"], p["date"], yes(p["reread"]), yes(p["answered"])]
            for n, p in each("packets")
        ],
    )
    yield (
        "Answers",
        ["read", "reader", "date", "verdict", "re-read", "binding", "counted"],
        [
            [
                n,
                a["reader"],
                a["date"],
                a["verdict"],
                yes(a["reread"]),
                a["binding"],
                yes(a["counted"]),
            ]
            for n, a in each("answers")
        ],
    )
    yield (
        "Dismissals",
        ["key", "chapter", "date", "in effect", "reason"],
        [
            [d.key, d.chapter, d.dismissed_at, yes(d.in_effect), d.reason]
            for d in manifest.dismissals
        ],
    )
    yield "Outputs", ["file", "sha256"], list(manifest.outputs.items())
    yield "Inputs", ["file", "sha256"], list(manifest.inputs.items())
