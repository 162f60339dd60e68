"""The ledger: the bible and the chapters, checked against each other."""

from collections.abc import Iterable

from vellum.book.misnamed import misnamed
from vellum.book.project import Book
from vellum.book.rules import canon, continuity, garbling, structure
from vellum.core.document import Document
from vellum.core.finding import Finding, Severity, worst_first
from vellum.core.gate import Check

_STORY_RULES = (
    continuity.dead_character,
    continuity.promise_ordering,
    continuity.promise_overdue,
    continuity.promise_dormant,
    continuity.question_state,
    continuity.pov_not_in_cast,
    continuity.prop_custody,
    continuity.knowledge_learned_in,
    continuity.clock_non_monotonic,
    continuity.outline_verbatim_missing,
    structure.chapter_number_mismatch,
    structure.chapter_sequence,
)


def documents(book: Book) -> list[Document]:
    return [
        book.story.document,
        book.clock.document,
        *(chapter.document for chapter in book.chapters.values()),
        *(outline.document for outline in book.outlines.values()),
        *(matter.document for matter in (*book.front_matter, *book.back_matter)),
        *(page.document for page in book.bible.pages),
    ]


def bible_findings(book: Book) -> list[Finding]:
    """Dismissed ones included, as in every function here that is named `*_findings`."""
    read = documents(book)
    return [
        *structure.unreadable_file(document.problem for document in read),
        *canon.schema_violation(book),
        *canon.broken_reference(book),
        *structure.legacy_encoding(read),
    ]


def ledger_findings(book: Book) -> list[Finding]:
    return [
        *bible_findings(book),
        *(finding for judge in _STORY_RULES for finding in judge(book)),
        *garbling.garbled_text(book, documents(book)),
        *structure.misnamed_file(misnamed(book.files)),
        *structure.stray_file(structure.strays(book)),
        *structure.frontmatter_incomplete(book.chapters.values(), for_export=False),
    ]


def ledger_check(book: Book, findings: Iterable[Finding]) -> Check:
    """Fails on anything more than a note that is not dismissed."""
    undismissed = worst_first(book.dismissals.open_among(findings))
    return Check("ledger", "The bible and the ledger are clean", undismissed, Severity.SUGGESTION)
