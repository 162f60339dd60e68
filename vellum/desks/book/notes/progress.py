"""How far the critics and the cold read have got, and what is left for them to do."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from posixpath import basename
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import NotDone
from vellum.core.wording import counted
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.cold_read import load_cold_read
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.looks import (
    LENSES,
    ColdReadRestarted,
    ColdReadSat,
    Critiqued,
    Lens,
    looks_journal,
    unseen,
    written,
)
from vellum.desks.book.reads.report import subject_of

_GET_CRITICS = (
    "Ask your agent to get the book read. Or go through it yourself, and run "
    "`vellum critique record both --all --nothing`."
)
_GET_A_COLD_READ = (
    "Ask your agent to get the book read, or give a friend what `vellum cold-read next` prints."
)


def findings_file(lens: Lens) -> str:
    """Where vellum keeps what a critic has handed in."""
    return f"{layout.REPORTS}/{lens}-findings.json"


def not_critiqued(book: Book, lens: Lens) -> list[Chapter]:
    """The written chapters that this critic has not looked at, as they now stand."""
    texts: list[str] = []
    with suppress(UnreadableError):  # Then nothing shows that anyone looked.
        looks = looks_journal(book).read(Critiqued)
        texts = [text for look in looks if look.lens == lens for text in look.texts]
    elsewhere = critiqued_elsewhere(book, lens)
    return [chapter for chapter in unseen(book, texts) if chapter.number not in elsewhere]


def is_from_elsewhere(path: str) -> bool:
    """Whether a file among the reports is neither a critic's nor a reader's that vellum keeps."""
    return path not in map(findings_file, LENSES) and not subject_of(basename(path))


def critiqued_elsewhere(book: Book, lens: Lens) -> set[int]:
    """The chapters that have findings of this kind in files which vellum did not write."""
    paths = filter(is_from_elsewhere, critique_paths(book.files))
    found = (each for path in paths for each in book.files.load(path, load_critique).findings)
    return covered_by(found, lens)


def covered_by(findings: Iterable[Finding], lens: Lens) -> set[int]:
    """The chapters on whose prose there are findings of this critic's kind."""
    numbers = set()
    for finding in findings:
        is_its_kind = (finding.audit == "continuity") == (lens == "continuity")
        is_on_prose = f"{layout.OUTLINES}/" not in finding.location.file
        if is_its_kind and is_on_prose and finding.scope is not None:
            numbers.add(finding.scope)
    return numbers


def critics_not_done(book: Book, among: Collection[int] = ()) -> NotDone | None:
    """What the critics have yet to look at, of these chapters or of all. None if nothing."""
    due = {chapter.number for chapter in written(book) if not among or chapter.number in among}
    left = {
        name: [chapter for chapter in not_critiqued(book, lens) if chapter.number in due]
        for lens, name in LENSES.items()
    }
    if all(len(chapters) == len(due) for chapters in left.values()):
        return NotDone("No critic has looked at this text.", _GET_CRITICS)
    said = [
        f"The {name} has yet to look at {_named(book, chapters)}."
        for name, chapters in left.items()
        if chapters
    ]
    return NotDone(" ".join(said), _GET_CRITICS) if said else None


class ColdProgress(NamedTuple):
    """The cold read that is in hand, or was the last."""

    sittings: list[ColdReadSat]
    left: list[Chapter]
    """The chapters that it has not read to their ends, as they now stand."""
    mark: str
    """The hash of its last record. It is empty if vellum has never run a cold read."""


def cold_progress(book: Book) -> ColdProgress:
    """Raises if the journal cannot be read."""
    sittings: list[ColdReadSat] = []
    mark = ""
    for record in looks_journal(book).of(ColdReadSat, ColdReadRestarted):
        mark = record.hash
        if record.is_a(ColdReadRestarted):
            sittings = []
        else:
            sittings.append(record.read(ColdReadSat))
    texts = (text for sitting in sittings for text in sitting.texts)
    return ColdProgress(sittings, unseen(book, texts), mark)


def cold_read_not_done(book: Book) -> NotDone | None:
    """What the cold read lacks. One that was written by hand is taken to be whole."""
    latest = load_cold_read(book.files)
    if latest is None or latest.document.file == layout.COLD_READS:
        return NotDone("Nobody has given the book a cold read.", _GET_A_COLD_READ)
    try:
        progress = cold_progress(book)
    except UnreadableError as problem:
        return NotDone(f"{problem.file}:{problem.line}: {problem.cause}", problem.fix)
    if not progress.mark or not progress.left:
        return None
    if not progress.sittings:
        return NotDone("The new cold read has not begun.", _GET_A_COLD_READ)
    if progress.sittings[-1].file != latest.document.file:
        return None
    sat = counted(len(progress.sittings), "sitting")
    issue = f"After {sat}, the cold read has yet to get through {_named(book, progress.left)}."
    return NotDone(issue, _GET_A_COLD_READ)


def cold_read_on_trust(book: Book) -> str:
    """The issues file that is taken for a whole cold read, with no sittings to show for it."""
    latest = load_cold_read(book.files)
    if latest is None or cold_read_not_done(book):
        return ""
    sittings = cold_progress(book).sittings
    is_vellums = any(sitting.file == latest.document.file for sitting in sittings[-1:])
    return "" if is_vellums else latest.document.file


def _named(book: Book, chapters: list[Chapter]) -> str:
    return book.printed.names(chapter.number for chapter in chapters)
