"""What several of the book's tabs show, or point at."""

from collections.abc import Hashable

from vellum.core.checks.finding import Finding
from vellum.desks.book.gates.status import Status
from vellum.desks.book.model import text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.labels import count_in
from vellum.desks.book.proofing import length_rules
from vellum.desks.book.reads.subject import Subject
from vellum.tui.book.charts import Length


def on_an_axis(book: Book, number: int) -> str:
    """A chapter in a character or three: its printed number, or `P` for `Prologue`."""
    short = book.printed.short(number)
    if short.isdecimal():
        return short
    count = count_in(short)
    return f"{short[:1]}{count.number if count else ''}"


def lengths(status: Status) -> list[Length]:
    """The length of each chapter, in order."""
    book = status.book
    off_band = {
        f.scope for f in status.readiness.gate.failures if f.technique == length_rules.word_band.id
    }
    return [
        Length(
            on_an_axis(book, number),
            chapter.prose.words,
            book.word_band(chapter),
            number in off_band,
        )
        for number, chapter in book.chapters.items()
    ]


def finding_identity(finding: Finding) -> Hashable:
    """What tells a finding from others. Its line and wording move as the author types."""
    return finding.key, finding.technique, finding.scope, finding.location.quote


def cause_of(finding: Finding) -> tuple[str, object]:
    """The tab where a finding is mended, and the row there."""
    if finding.key.startswith(("reader:blind-", "reader:beta-")):
        return "reads", Subject(finding.scope)
    on_chapters = (text_rules.no_chapters, text_rules.chapter_empty, text_rules.chapter_not_final)
    if finding.technique in (rule.id for rule in on_chapters):
        return "chapters", finding.scope
    return "ledger", finding_identity(finding)
