"""Leaves it to the author when an agent's write would clear a blocker or a cold-read issue."""

from collections.abc import Iterator

from vellum.core.checks.finding import Finding, Severity
from vellum.core.storage.files import Files, is_under
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import listed, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.cold_read import issues_in, load_cold_read
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.looks import LENSES
from vellum.desks.book.notes.note_rules import quote_of, still_standing
from vellum.desks.book.notes.progress import findings_file
from vellum.desks.book.writing import ticks_guard
from vellum.desks.guard import Objection, Write, ask


def objections(write: Write) -> Iterator[Objection]:
    """Yields a question for each thing that holds the book up, and that this write would clear.

    It also asks about a file that would turn a check from not done to done.
    """
    if is_under(write.path, layout.COLD_READS):
        yield from _to_cold_read(write)
    elif write.path in critique_paths(write.before):
        yield from _to_critique(write)
    yield from ticks_guard.objections(write)


def _blockers(book: Book, files: Files, paths: list[str]) -> list[Finding]:
    """The blockers in these files that stand against the book's text."""
    found = (each for path in paths for each in files.load(path, load_critique).findings)
    blockers = (finding for finding in found if finding.severity is Severity.BLOCKER)
    return list(book.dismissals.open_among(still_standing(book, blockers)))


def _to_critique(write: Write) -> Iterator[Objection]:
    before, after, path = write.before, write.after, write.path
    book = Book(after or before)
    standing = _blockers(book, before, [path])
    is_damaged = bool(before.load(path, load_critique).problems)
    if after is None:
        if standing or is_damaged:
            yield ask(f"This may clear a critic's blocker in {path}.")
        return
    if is_damaged and _mentions(after, path) < _mentions(before, path):
        yield ask(f"This drops what seems to be a blocker from {path}, which cannot be read.")
    if not standing:
        return
    kept = {(f.location, f.issue) for f in _blockers(book, after, list(critique_paths(after)))}
    still_quoted = {(place.file, place.quote) for place, _ in kept if place.quote}
    for finding in standing:
        place = finding.location
        if (place.file, place.quote) not in still_quoted and (place, finding.issue) not in kept:
            if write.is_done and _was_let_go(book, finding, path):
                continue
            yield ask(f"This clears a critic's blocker: “{shortened(finding.issue)}”")


def _was_let_go(book: Book, finding: Finding, path: str) -> bool:
    """Whether `critique record` dropped it, when its critic had read the mended paragraph."""
    from vellum.desks.book.notes.mending import is_reworked_and_seen

    lenses = (lens for lens in LENSES if findings_file(lens) == path)
    return any(is_reworked_and_seen(book, finding, lens) for lens in lenses)


def _mentions(files: Files, path: str) -> int:
    return decode_roughly(files.data(path)).lower().count("blocker")


def _to_cold_read(write: Write) -> Iterator[Objection]:
    old = load_cold_read(write.before)
    if old is None:
        return
    if old.document.problem and write.path == old.document.file:
        yield ask(f"This changes {write.path}, which cannot be read and may hold open issues.")
    if not old.open_issues:
        return
    if write.after is None:
        if write.path.lower().endswith("/issues.md"):
            yield ask("This may triage or hide open issues of the cold read.")
        return
    from vellum.desks.book.notes.mending import is_mended

    new = load_cold_read(write.after)
    book = Book(write.after)
    still_open = {(issue.id, quote_of(issue)) for issue in (new.open_issues if new else ())}
    issues = issues_in(new.document) if new else ()
    fixed = {issue.id for issue in issues if issue.triage and issue.triage[0] == "fixed"}
    cleared = [
        issue.id
        for issue in old.open_issues
        if (issue.id, quote_of(issue)) not in still_open
        and not (issue.id in fixed and is_mended(book, issue))
    ]
    if cleared:
        yield ask(f"This closes {listed(cleared)} of the cold read, with no sign of a mend.")
