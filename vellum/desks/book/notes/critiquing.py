"""Takes in a critic's findings: checks their form and their quotes, and records the look."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.formats.document import Document
from vellum.core.formats.jsonfile import parse_json, to_json_bytes
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.critic_parts import lack_of_proof, prose_of
from vellum.desks.book.notes.critic_schema import to_finding
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.handing_in import clear_away
from vellum.desks.book.notes.keeping import keep_files_of_notes
from vellum.desks.book.notes.looks import STREAM, Critiqued, Lens
from vellum.desks.book.notes.mending import is_reworked_since_seen
from vellum.desks.book.notes.note_rules import still_standing
from vellum.desks.book.notes.progress import findings_file
from vellum.desks.book.notes.verifying import Verifier


class Critiquing(NamedTuple):
    """What came of handing findings in."""

    kept: list[Finding]
    refused: list[str]
    """Each finding that was not kept, and why. With any, the chapters do not count as looked at."""
    unproved: list[str]
    """A line on each chapter that nothing shows was read."""
    seen: list[int]
    """The chapters that now count as looked at."""
    standing: list[Finding]
    """Earlier blockers on these chapters that were not given again, and still stand."""
    written: tuple[str, ...]


def record_critique(
    root: Path,
    lenses: Sequence[Lens],
    numbers: Sequence[int],
    given: Document | None,
    *,
    is_vouched_for: bool,
) -> Critiquing:
    """Keeps what these critics found, and records their look at each chapter that they read.

    Check words must show that, unless the author vouches for it.
    """
    with changing(root) as change:
        book = Book(change.files)
        texts = {number: prose_of(book.chapter(number)) for number in numbers}
        values, listed = _parted(given) if given else ([], {})
        kept, refused = _checked(book, values, given.file) if given else ([], [])
        due = () if is_vouched_for else texts
        lacks = {number: lack_of_proof(book.chapter(number), listed) for number in due}
        unproved = list(filter(None, lacks.values()))
        seen = [] if refused else [number for number in texts if not lacks.get(number)]
        keep_files_of_notes(change)  # What this replaces stays among the notes.
        standing = []
        for lens in lenses:
            own = [finding for finding in kept if _lens_of(finding, lenses) == lens]
            standing += _stage_findings(change, book, lens, own, seen)
            if seen:
                ids = [objects.keep(change, texts[number]) for number in seen]
                Recorder(change, STREAM).add(Critiqued(lens, seen, ids, len(own)))
        keep_files_of_notes(change)
        written = change.written
        if given and not refused and not unproved:
            clear_away(change, given.file)
    return Critiquing(kept, refused, unproved, seen, standing, written)


def _lens_of(finding: Finding, lenses: Sequence[Lens]) -> Lens:
    if len(lenses) == 1:
        return lenses[0]
    return "continuity" if finding.audit == "continuity" else "critic"


def _parted(given: Document) -> tuple[list[object], dict[str, object]]:
    """What a file gives as findings, and its check words by part."""
    values = parse_json(given.body, given.file)
    listed: object = {}
    if isinstance(values, dict):
        listed = values.get("check_words", {})
        values = values.get("findings", [values])
    if not isinstance(values, list):
        fix = "Give a list of findings, or `[]` if there are none."
        raise VellumError("This is not a list.", fix, file=given.file)
    if not isinstance(listed, dict):
        fix = "Between braces, give the line that ends each part of `vellum critique read`."
        raise VellumError("`check_words` does not name its parts.", fix, file=given.file)
    return values, listed


def _checked(book: Book, values: list[object], file: str) -> tuple[list[Finding], list[str]]:
    """The findings that are sound, and a line on each that is not."""
    verifier = Verifier(book)
    kept, refused = [], []
    for place, value in enumerate(values, 1):
        try:
            kept.append(_verified(book, verifier, value, file))
        except VellumError as fault:
            issue = value.get("issue") if isinstance(value, dict) else None
            about = f" (“{shortened(str(issue), 50)}”)" if issue else ""
            refused.append(f"Finding {place}{about} was not kept. {fault.cause} {fault.fix}")
    return list(dict.fromkeys(kept)), refused


def _verified(book: Book, verifier: Verifier, value: object, file: str) -> Finding:
    """The finding with its true file, line and words. Raises if it is malformed or misquoted."""
    finding = to_finding(value, file, 1)
    where = finding.location
    chapter = book.chapters.get(finding.scope) if finding.scope is not None else None
    if chapter is None or f"{layout.OUTLINES}/" in where.file:
        fix = f"Name a chapter's file, such as {layout.chapter_path(1)}."
        raise VellumError(f"{shortened(where.file)} is not a chapter of this book.", fix)
    quoted = verifier.verified(where.quote, [chapter.number], where.line)
    placed = finding._replace(location=Location(chapter.file, quoted.line, quoted.words))
    # The key is made afresh, so that a finding cannot borrow the key of one that was dismissed.
    return to_finding({**placed.to_json(), "key": None, "confidence": "judgment"}, file, 1)


def _stage_findings(
    change: Change, book: Book, lens: Lens, new: list[Finding], replacing: Sequence[int]
) -> list[Finding]:
    """Writes a critic's file, and returns the earlier blockers that the new ones leave standing."""
    path = findings_file(lens)
    earlier = list(_earlier(book, path))
    given = {(finding.key, finding.severity) for finding in new}
    others = [finding for finding in earlier if (finding.key, finding.severity) not in given]
    blockers = (f for f in others if f.scope in replacing and f.severity is Severity.BLOCKER)
    standing = [
        f for f in still_standing(book, blockers) if not is_reworked_since_seen(book, f, lens)
    ]
    findings = [*(f for f in others if f.scope not in replacing), *standing, *new]
    if set(findings) != set(earlier):
        findings.sort(key=lambda finding: finding.location)
        change.edit(path, to_json_bytes([finding.to_json() for finding in findings]))
    return list(book.dismissals.open_among(standing))


def _earlier(book: Book, path: str) -> Iterator[Finding]:
    if not book.files.has(path):
        return
    critique = book.files.load(path, load_critique)
    if critique.problems:
        problem = critique.problems[0]
        fix = f"{problem.fix} Nothing was recorded, since that file may hold a blocker."
        raise UnreadableError(problem.cause, fix, file=problem.file, line=problem.line)
    yield from critique.findings
