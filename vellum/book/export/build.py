"""The gated export. The gate and the formats work from the very same bytes."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from vellum.book import layout
from vellum.book.chapter import Chapter
from vellum.book.export import checks
from vellum.book.export.edition import DRAFT, FINAL, Edition, make_edition
from vellum.book.export.manifest import make_manifest, manifest_markdown
from vellum.book.export.markdown import build_markdown, word_budget
from vellum.book.export.paper import Setup
from vellum.book.export.verify import load_manifest
from vellum.book.gates.readiness import Readiness
from vellum.book.project import Book
from vellum.book.reads.writer import note_reports
from vellum.core import objects
from vellum.core.change import Change, changing
from vellum.core.decoding import digest
from vellum.core.errors import RefusedError, VellumError
from vellum.core.files import Files
from vellum.core.finding import Finding
from vellum.core.gate import Check, Gate
from vellum.core.jsonfile import to_json_bytes
from vellum.core.outcome import Outcome
from vellum.core.times import build_time
from vellum.core.wording import counted


def _loaded_when_used(name: str) -> Callable[[Edition], bytes]:
    def build(edition: Edition) -> bytes:
        module = import_module(f"vellum.book.export.{name}")
        return bytes(getattr(module, f"build_{name}")(edition))

    return build


FORMATS: dict[str, Callable[[Edition], bytes]] = {
    "md": build_markdown,
    **{name: _loaded_when_used(name) for name in ("epub", "docx", "pdf")},
}
# A draft may be unfinished, but it may not lose a chapter or show a private note.
_STOPS_A_DRAFT = ("no-chapters", "unreadable-file", "unclosed-comment", "chapter-sequence")


def export(
    root: Path,
    *,
    out: Path | None = None,
    formats: Sequence[str] = (),
    draft: bool = False,
    chapters: Sequence[str] = (),
    setup: Setup | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Outcome:
    """`formats` are those wanted beside Markdown. `chapters`, such as `1-3`, makes an excerpt."""
    folder = layout.output_folder(root, out, layout.EXPORT)
    progress("Checking the book")
    with changing(root) as change:
        if not draft and not chapters:
            note_reports(change)  # Written only if the gate opens, like everything else here.
        readiness = Readiness(Book(change.view()))
        book = readiness.book
        gate = _draft_gate(readiness) if draft else readiness.gate
        if not gate.is_open:
            raise RefusedError("Nothing was exported.", gate)
        numbers = layout.select(chapters, book.chapters) if chapters else book.chapters
        chosen = [book.chapters[number] for number in numbers]
        edition = make_edition(
            book,
            chosen,
            draft=draft,
            excerpt=bool(chapters),
            built=build_time(),
            setup=setup or Setup(),
        )
        if not any(chapter.has_prose for chapter in chosen):
            raise VellumError("There is no prose to export.", "Write a chapter first.")
        texts = {}
        for name in dict.fromkeys(("md", *formats)):
            progress(f"Making the {name.upper()} file")
            texts[name] = FORMATS[name](edition)
        outputs = _outputs(readiness, edition, chosen, texts, _suffix(root / folder, edition))
        leftovers = _write(change, folder, outputs)
        # `import --update` compares a returned file with these. An excerpt leaves no trace.
        for section in () if chapters else edition.sections:
            objects.keep(change, book.files.data(section.document.file) or b"")
    remarks = [
        *checks.control_character(edition),
        *checks.footnote_unmatched(edition),
        *checks.export_leftover(leftovers),
        *(finding for finding in gate.remarks if finding.technique == "read-fallback"),
        *(finding for finding in readiness.gate.findings if finding.technique == "stray-file"),
    ]
    for name, data in outputs.items():
        if name.endswith(".docx"):
            remarks += checks.contact_missing(edition)
        elif name.endswith(".pdf"):
            remarks += checks.print_length(edition, f"{folder}/{name}", data)
    size = (
        f"{counted(len(chosen), 'chapter')}, {counted(sum(c.prose.words for c in chosen), 'word')}"
    )
    message = f"Exported {edition.title} ({size}){f': {edition.notice}' if edition.notice else ''}."
    return Outcome(message, tuple(f"{folder}/{name}" for name in outputs), tuple(remarks))


def _draft_gate(readiness: Readiness) -> Gate:
    def stops(finding: Finding) -> bool:
        in_text = finding.location.file.startswith(("manuscript/", layout.STORY))
        passable = finding.technique == "chapter-sequence" and finding.dismissible
        return in_text and finding.technique in _STOPS_A_DRAFT and not passable

    faults = tuple(filter(stops, readiness.gate.failures))
    return Gate("draft", (Check("whole", "The text can be read whole", faults),))


def _suffix(folder: Path, edition: Edition) -> str:
    """A draft or an excerpt never replaces the files of a finished book."""
    try:
        earlier = load_manifest(folder / "manifest.json")
    except VellumError:
        return ""
    return f"-{edition.kind}" if earlier.kind == FINAL != edition.kind else ""


def _outputs(
    readiness: Readiness,
    edition: Edition,
    chapters: Sequence[Chapter],
    texts: dict[str, bytes],
    suffix: str,
) -> dict[str, bytes]:
    stem = "manuscript-draft" if edition.kind == DRAFT else f"manuscript{suffix}"
    outputs = {f"{stem}.{name}": data for name, data in texts.items()}
    outputs |= {name: picture.data for name, picture in edition.pictures_by_name.items()}
    outputs[f"word-budget{suffix}.md"] = word_budget(readiness.book, chapters)
    manifest = make_manifest(readiness, edition, chapters, outputs)
    outputs[f"manifest{suffix}.md"] = summary = manifest_markdown(manifest)
    manifest.outputs[f"manifest{suffix}.md"] = digest(summary)
    return outputs | {f"manifest{suffix}.json": to_json_bytes(manifest.model_dump())}


def _write(change: Change, folder: str, outputs: dict[str, bytes]) -> list[str]:
    """Stage the outputs, and name the manuscripts of earlier exports that are left beside them."""
    present = Files(change.files.root).names(folder)
    is_export_folder = folder == layout.EXPORT or "manifest.md" in present
    for name, data in outputs.items():
        if name in present and not is_export_folder:
            cause = "It is in the way, and is not from an export."
            raise VellumError(cause, "Choose another folder with --out.", file=f"{folder}/{name}")
        change.write(f"{folder}/{name}", data)
    stem = next(iter(outputs)).rpartition(".")[0]
    earlier = (f"{stem}.{extension}" for extension in FORMATS)
    return [f"{folder}/{name}" for name in earlier if name in present and name not in outputs]
