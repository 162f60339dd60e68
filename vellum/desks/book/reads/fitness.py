"""Whether a text is fit to go out to a reader."""

from collections.abc import Collection, Iterable

from vellum.core.checks.errors import RefusedError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage.journal import journal_damaged
from vellum.desks.book.model import file_rules, placement_rules, text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import conflict_findings
from vellum.desks.book.model.garbling_rules import garbled_text
from vellum.desks.book.model.link_rules import unclear_brackets
from vellum.desks.book.model.markup_rules import may_be_private, unknown_markup
from vellum.desks.book.reads.subject import Subject


def refuse_unfit(book: Book, subject: Subject, only: Collection[str] | None = None) -> None:
    """Raises if the text is not whole, a private note might go out, or no verdict could count.

    `only` is the files that a packet of changes quotes. A slip in another draft does not stop it.
    """
    chapters = (
        subject.chapters(book) if subject.chapter is None else [book.chapter(subject.chapter)]
    )
    before = book.chapter_before(subject.chapter or 0)
    numbers = {chapter.number for chapter in (*chapters, before) if chapter}
    matter = (*book.front_matter, *book.back_matter) if subject.chapter is None else ()
    matter_files = {page.document.file for page in matter}
    documents = [chapter.document for chapter in chapters] + [page.document for page in matter]
    undismissed = book.dismissals.open_among

    def shown(findings: Iterable[Finding]) -> list[Finding]:
        return [f for f in findings if f.scope in numbers or f.location.file in matter_files]

    faults = [
        *journal_damaged(book.reviews.journal),
        *text_rules.no_chapters(book),
        *file_rules.unreadable_file(document.problem for document in documents),
    ]
    if not any(chapter.has_prose for chapter in chapters):
        faults += text_rules.chapter_empty(chapters)
    faults += (f for f in shown(placement_rules.chapter_sequence(book)) if not f.dismissible)
    markup = unknown_markup(text_rules.exported_texts(book))
    slips = [
        *shown(conflict_findings(book)),
        *undismissed(garbled_text(book, documents)),
        *undismissed(shown(text_rules.unclosed_comment(book))),
        *undismissed(shown(unclear_brackets(book))),
        *undismissed(shown(filter(may_be_private, markup))),
    ]
    faults += (slip for slip in slips if only is None or slip.location.file in only)
    if faults:
        gate = Gate("read", (Check("whole", "The text is fit to be read", tuple(faults)),))
        raise RefusedError("Nothing was sent to a reader.", gate)
