"""The gated export. The gate and the formats work from the very same bytes."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import changing
from vellum.core.system.times import build_time
from vellum.core.wording import counted, listed
from vellum.desks.book.edition.edition import DRAFT, Edition, make_edition
from vellum.desks.book.edition.paper import Setup
from vellum.desks.book.edition.pictures import PICTURE_PREFIX
from vellum.desks.book.export import checks
from vellum.desks.book.export.folder import ExportFolder
from vellum.desks.book.export.manifest import make_manifest
from vellum.desks.book.export.markdown import build_markdown, word_budget
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.writer import note_reports


def _loaded_when_used(name: str) -> Callable[[Edition], bytes]:
    def build(edition: Edition) -> bytes:
        module = import_module(f"vellum.desks.book.export.{name}")
        return bytes(getattr(module, f"build_{name}")(edition))

    return build


FORMATS: dict[str, Callable[[Edition], bytes]] = {
    "md": build_markdown,
    **{name: _loaded_when_used(name) for name in ("epub", "docx", "pdf")},
}
# A draft may be unfinished, but it may not lose a chapter or show a private note.
_STOPS_A_DRAFT = (
    "no-chapters",
    "unreadable-file",
    "garbled-text",
    "unclosed-comment",
    "unclear-brackets",
    "chapter-sequence",
)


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
        target = ExportFolder(change, folder)
        suffix = target.suffix_for(edition.kind)
        outputs = _outputs(edition, texts, suffix)
        budget = word_budget(book, chosen)
        manifest = make_manifest(readiness, edition, chosen, outputs)
        written = target.stage(outputs, budget, manifest, suffix)
        # `import --update` compares a returned file with these. An excerpt leaves no trace.
        for section in () if chapters else edition.sections:
            objects.keep(change, book.files.data(section.document.file) or b"")
    remarks = [
        *target.kept,
        *checks.control_character(edition),
        *checks.footnote_unmatched(edition),
        *checks.export_leftover(_left_behind(target, outputs)),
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
    return Outcome(f"{message} {_what_to_send(target, outputs)}", written, tuple(remarks))


def _draft_gate(readiness: Readiness) -> Gate:
    def stops(finding: Finding) -> bool:
        in_text = finding.location.file.startswith(("manuscript/", layout.STORY))
        passable = finding.technique == "chapter-sequence" and finding.dismissible
        return in_text and finding.technique in _STOPS_A_DRAFT and not passable

    faults = tuple(filter(stops, readiness.gate.failures))
    return Gate("draft", (Check("whole", "The text can be read whole", faults),))


def _outputs(edition: Edition, texts: dict[str, bytes], suffix: str) -> dict[str, bytes]:
    """The files that can be sent, by name."""
    stem = "manuscript-draft" if edition.kind == DRAFT else f"manuscript{suffix}"
    outputs = {f"{stem}.{name}": data for name, data in texts.items()}
    return outputs | {name: picture.data for name, picture in edition.pictures_by_name.items()}


def _left_behind(folder: ExportFolder, outputs: dict[str, bytes]) -> list[str]:
    """The manuscripts of earlier exports that lie beside these, in formats that were not made."""
    stem = next(iter(outputs)).rpartition(".")[0]
    earlier = (f"{stem}.{extension}" for extension in FORMATS)
    return [f"{folder.path}/{n}" for n in earlier if n in folder.present and n not in outputs]


def _what_to_send(folder: ExportFolder, outputs: dict[str, bytes]) -> str:
    manuscripts = [name for name in outputs if not name.startswith(PICTURE_PREFIX)]
    if len(manuscripts) < len(outputs):
        manuscripts[0] += " (with its pictures)"
    files = f"The files to send: {listed(manuscripts)}."
    if folder.is_outside:
        return f"{files} The private record is in {folder.record}/."
    return f"{files} The manifest and the word budget are private."
