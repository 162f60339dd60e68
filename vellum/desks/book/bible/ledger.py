"""The ledger: the bible and the chapters, checked against each other."""

from collections.abc import Iterable

from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.formats.document import Document
from vellum.desks.book.bible import canon_rules, continuity_rules, name_rules
from vellum.desks.book.model import file_rules, garbling_rules, placement_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.misnamed import misnamed

_STORY_RULES = (
    continuity_rules.dead_character,
    continuity_rules.promise_ordering,
    continuity_rules.promise_overdue,
    continuity_rules.promise_dormant,
    continuity_rules.question_state,
    continuity_rules.pov_not_in_cast,
    continuity_rules.prop_custody,
    continuity_rules.knowledge_learned_in,
    continuity_rules.clock_non_monotonic,
    continuity_rules.outline_verbatim_missing,
    name_rules.old_name,
    file_rules.chapter_number_mismatch,
    placement_rules.chapter_sequence,
)


def documents(book: Book) -> list[Document]:
    """Every file that the ledger reads."""
    return [
        book.story.document,
        book.clock.document,
        *(chapter.document for chapter in book.chapters.values()),
        *(outline.document for outline in book.outlines.values()),
        *(matter.document for matter in (*book.front_matter, *book.back_matter)),
        *(page.document for page in book.bible.pages),
    ]


def bible_findings(book: Book) -> list[Finding]:
    """Finds unreadable files, wrong fields and broken references.

    Dismissed findings are included, as in every function here that is named `*_findings`.
    """
    read = documents(book)
    return [
        *file_rules.unreadable_file(document.problem for document in read),
        *canon_rules.schema_violation(book),
        *canon_rules.broken_reference(book),
        *file_rules.legacy_encoding(read),
    ]


def ledger_findings(book: Book) -> list[Finding]:
    """Runs all of the ledger's rules: on the bible, on continuity and on the book's files."""
    return [
        *bible_findings(book),
        *(finding for judge in _STORY_RULES for finding in judge(book)),
        *garbling_rules.garbled_text(book, documents(book)),
        *placement_rules.misnamed_file(misnamed(book.files)),
        *placement_rules.stray_file(placement_rules.strays(book)),
        *file_rules.frontmatter_incomplete(book.chapters.values(), for_export=False),
    ]


def ledger_check(book: Book, findings: Iterable[Finding]) -> Check:
    """The ledger's check, which fails on anything more than a note that is not dismissed."""
    undismissed = worst_first(book.dismissals.open_among(findings))
    return Check("ledger", "The bible and the ledger are clean", undismissed, Severity.SUGGESTION)
