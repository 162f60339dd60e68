"""The gated export. The gate and the formats work from the very same bytes."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.system.times import build_time
from vellum.core.wording import counted, listed
from vellum.desks.book.edition.edition import DRAFT, Edition, make_edition
from vellum.desks.book.edition.pictures import PICTURE_PREFIX
from vellum.desks.book.export import checks
from vellum.desks.book.export.folder import ExportFolder
from vellum.desks.book.export.format import Format
from vellum.desks.book.export.manifest import make_manifest
from vellum.desks.book.export.registry import all_formats
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.markup_rules import may_be_private, unknown_markup
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.versions import note_sent

# A draft may be unfinished, but it may not lose a chapter, show a note or say things twice.
_STOPS_A_DRAFT = (
    "no-chapters",
    "unreadable-file",
    "garbled-text",
    "unclosed-comment",
    "unclear-brackets",
    "chapter-sequence",
    "conflict-open",
    "conflict-marker",
)


def export(
    root: Path,
    *,
    out: Path | None = None,
    formats: Sequence[str] = (),
    draft: bool = False,
    chapters: Sequence[int] = (),
    options: Mapping[str, object] | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Outcome:
    """Writes the book in the formats that are always made and in those named, if it is ready.

    `options` holds the formats' own options, by name. `chapters`, by file number, makes an excerpt.
    """
    wanted = _wanted(formats, options or {})
    folder = layout.output_folder(root, out, layout.EXPORT)
    progress("Checking the book")
    with changing(root) as change:
        if not draft and not chapters:
            note_reports(change)  # Written only if the gate opens, like everything else here.
        readiness = Readiness(Book(change.view()), chapters)
        book = readiness.book
        gate = _draft_gate(readiness) if draft else readiness.gate
        if not gate.is_open:
            raise RefusedError("Nothing was exported.", gate)
        chosen = [book.chapter(number) for number in chapters or book.chapters]
        edition = make_edition(
            book, chosen, draft=draft, excerpt=bool(chapters), built=build_time()
        )
        if not any(chapter.has_prose for chapter in chosen):
            raise VellumError("There is no prose to export.", "Write a chapter first.")
        made = _make_files(edition, wanted, progress)
        target = ExportFolder(change, folder)
        suffix = target.suffix_for(edition.kind)
        # A draft that is sent says so in its name, even with no finished book beside it.
        sent_suffix = f"-{DRAFT}" if draft else suffix
        names = {each: each.file_name(sent_suffix if each.is_to_send else suffix) for each in made}
        outputs = {names[each]: data for each, data in made.items() if each.is_to_send}
        outputs |= {name: picture.data for name, picture in edition.pictures_by_name.items()}
        private = {names[each]: data for each, data in made.items() if not each.is_to_send}
        manifest = make_manifest(readiness, edition, chosen, outputs)
        written = target.stage(outputs, private, manifest, suffix)
        note_sent(change, edition.sections, is_excerpt=bool(chapters))
    remarks = [
        *target.kept,
        *checks.control_character(edition),
        *checks.footnote_unmatched(edition),
        *checks.export_leftover(_left_behind(target, outputs, sent_suffix)),
        *(finding for finding in gate.remarks if finding.technique == "read-fallback"),
        *(finding for finding in readiness.gate.findings if finding.technique == "stray-file"),
        *(
            finding
            for finding in readiness.gate.failures
            if finding.technique == unknown_markup.id and finding.location.file in edition.hashes
        ),
    ]
    for each, data in made.items():
        place = folder if each.is_to_send else target.record
        remarks += each.check(edition, f"{place}/{names[each]}", data)
    words = sum(chapter.prose.words for chapter in chosen)
    size = f"{counted(len(chosen), 'chapter')}, {counted(words, 'word')}"
    notice = f": {edition.notice}" if edition.notice else ""
    message = f"Exported {edition.title} ({size}){notice}."
    return Outcome(f"{message} {_what_to_send(target, outputs)}", written, tuple(remarks))


def _wanted(
    names: Sequence[str], options: Mapping[str, object]
) -> list[tuple[Format, dict[str, object]]]:
    """The formats to make, each with those of its options that were given."""
    wanted = []
    for each in all_formats():
        given = {own.name: options[own.name] for own in each.options if options.get(own.name)}
        if each.name in names or not each.is_optional:
            wanted.append((each, given))
        elif given:
            cause = f"--{next(iter(given))} is for the {each.name.upper()}."
            raise VellumError(cause, f"Add `--{each.name}`.")
    return wanted


def _make_files(
    edition: Edition,
    wanted: list[tuple[Format, dict[str, object]]],
    progress: Callable[[str], None],
) -> dict[Format, bytes]:
    made = {}
    for each, options in wanted:
        if each.is_to_send:
            progress(f"Making the {each.name.upper()} file")
        made[each] = each.make(edition, **options)
    return made


def _draft_gate(readiness: Readiness) -> Gate:
    """The part of the readiness gate that even a draft must pass."""

    def stops(finding: Finding) -> bool:
        in_text = finding.location.file.startswith(("manuscript/", layout.STORY))
        passable = finding.technique == "chapter-sequence" and finding.dismissible
        is_unfit = finding.technique in _STOPS_A_DRAFT or may_be_private(finding)
        return in_text and is_unfit and not passable

    faults = tuple(filter(stops, readiness.gate.failures))
    return Gate("draft", (Check("whole", "The text can be read whole", faults),))


def _left_behind(folder: ExportFolder, outputs: dict[str, bytes], suffix: str) -> list[str]:
    """The manuscripts of earlier exports that lie beside these, in formats that were not made."""
    earlier = (each.file_name(suffix) for each in all_formats() if each.is_to_send)
    return [f"{folder.path}/{n}" for n in earlier if n in folder.present and n not in outputs]


def _what_to_send(folder: ExportFolder, outputs: dict[str, bytes]) -> str:
    manuscripts = [name for name in outputs if not name.startswith(PICTURE_PREFIX)]
    if len(manuscripts) < len(outputs):
        manuscripts[0] += " (with its pictures)"
    files = f"The files to send: {listed(manuscripts)}."
    if folder.is_outside:
        return f"{files} The private record is in {folder.record}/."
    return f"{files} The manifest and the word budget are private."
