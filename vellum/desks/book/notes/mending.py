"""Whether the text has been mended where a cold reader or a critic pointed."""

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.storage import objects
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.cold_read import Issue
from vellum.desks.book.notes.entry import Entry
from vellum.desks.book.notes.from_files import entries_of_files, finding_identity, issue_identity
from vellum.desks.book.notes.looks import Critiqued, Lens, looks_journal
from vellum.desks.book.notes.note_rules import is_echoed, quote_of
from vellum.desks.book.notes.placing import Placer
from vellum.desks.book.prose.text import Prose


def is_mended(book: Book, issue: Issue) -> bool:
    """Whether the words that a cold read's issue quotes are gone, or their paragraph is changed."""
    quote = quote_of(issue)
    chapters = book.chapters.values()
    if not quote or any(chapter.document.problem for chapter in chapters):
        return False
    is_gone = not any(is_echoed(chapter.prose, quote) for chapter in chapters)
    return is_gone or _is_reworked(book, issue_identity(issue))


def is_reworked_since_seen(book: Book, finding: Finding, lens: Lens) -> bool:
    """Whether the paragraph that a finding quotes has changed since its critic last stood by it."""
    if finding.scope not in book.chapters or not _is_reworked(book, finding_identity(finding)):
        return False
    # The critic may have given it again after that change, which then was no mend.
    chapter = book.chapters[finding.scope]
    paragraphs = chapter.prose.as_read.split("\n\n")
    quoted = [each for each in paragraphs if is_echoed(Prose(each), finding.location.quote)]
    try:
        seen = _last_seen(book, lens, chapter.number)
    except UnreadableError:
        return False
    return not set(quoted or paragraphs) <= set(seen.split("\n\n"))


def is_reworked_and_seen(book: Book, finding: Finding, lens: Lens) -> bool:
    """Whether a finding's paragraph has changed, and its critic has read the chapter as it is."""
    if finding.scope not in book.chapters or not _is_reworked(book, finding_identity(finding)):
        return False
    chapter = book.chapters[finding.scope]
    try:
        return _last_seen(book, lens, chapter.number) == chapter.prose.as_read
    except UnreadableError:
        return False


def _last_seen(book: Book, lens: Lens, number: int) -> str:
    """A chapter's prose at a critic's latest look. Empty if there has been none."""
    looks = (look for look in looks_journal(book).read(Critiqued) if look.lens == lens)
    latest = {n: text for look in looks for n, text in zip(look.chapters, look.texts, strict=False)}
    return objects.fetch_text(book.files, latest[number]) if number in latest else ""


def _is_reworked(book: Book, identity: str) -> bool:
    entry = book.remembered(_entries).get(identity)
    return entry is not None and book.remembered(Placer).is_reworked(entry)


def _entries(book: Book) -> dict[str, Entry]:
    return {entry.identity: entry for entry in entries_of_files(book)[0]}
