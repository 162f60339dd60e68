"""The one list of prose findings, for `prose check`, `dismiss`, the app and the hooks.

They are advice: no hard gate reads this list.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vellum.core.checks.finding import Finding, worst_first
from vellum.core.checks.gate import Check
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model import file_rules, text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.proofing import cast_rules, prose_rules, style_rules
from vellum.desks.book.proofing.baseline import load_baseline
from vellum.desks.book.proofing.measures import measure
from vellum.desks.book.proofing.word_lists import Phrase, load_phrases, load_vocabulary
from vellum.desks.book.prose.scan import Scan

_ENGLISH_ONLY = (
    cast_rules.dead_speaks,
    cast_rules.cast_drift,
    cast_rules.name_drift,
    prose_rules.assistant_voice,
)


class Unchecked(NamedTuple):
    """Chapters in one language, and the ids of the rules that cannot read it."""

    language: str
    chapters: list[int]
    checks: list[str]


def prose_findings(book: Book, numbers: Iterable[int]) -> tuple[Finding, ...]:
    """Runs the prose rules on these chapters. Dismissed findings are included.

    Each has its chapter as its scope.
    """
    chapters = [book.chapters[number] for number in numbers if number in book.chapters]
    if not chapters:
        return ()
    reading = ProseScans(book)
    listed = load_phrases(book.files)
    rates = tuple(load_baseline(book.files).rates.items())
    english = [chapter for chapter in chapters if reading.is_english(chapter)]
    found = [
        *_placeholders(reading, chapters),
        *prose_rules.repeated_passage(book, reading.scans, chapters),
    ]
    for chapter in chapters:
        is_english = reading.is_english(chapter)
        phrases = listed.to_use(is_english=is_english)
        found += reading.scan(chapter).remember(_own_findings, chapter, phrases, rates, is_english)
    if reading.characters:
        found += cast_rules.name_drift(reading, english)
        for chapter in english:
            found += cast_rules.dead_speaks(reading, chapter)
            found += cast_rules.cast_drift(reading, chapter)
    return worst_first(found)


def _own_findings(
    scan: Scan,
    chapter: Chapter,
    phrases: tuple[Phrase, ...] | None,
    rates: tuple[tuple[str, float], ...],
    is_english: bool,
) -> list[Finding]:
    """The findings that need no other chapter and no bible."""
    found = prose_rules.truncated(chapter, scan) + prose_rules.assistant_voice(chapter, scan)
    found += style_rules.stock_phrase(chapter, scan, phrases or ())
    if rates:
        found += style_rules.style_drift(chapter, measure(scan, phrases, is_english), dict(rates))
    return found


def _placeholders(reading: ProseScans, chapters: list[Chapter]) -> Iterator[Finding]:
    skipped = {chapter.number: reading.scan(chapter).skipped_lines for chapter in chapters}
    for finding in text_rules.placeholder(reading.book):
        if finding.scope in skipped and finding.location.line not in skipped[finding.scope]:
            yield finding


def unchecked(book: Book, numbers: Iterable[int]) -> list[Unchecked]:
    """Groups the chapters that are not in English by language, with the rules that skip them."""
    reading = ProseScans(book)
    by_language: dict[str, list[int]] = {}
    for chapter in map(book.chapter, numbers):
        if chapter.has_prose and not reading.is_english(chapter):
            by_language.setdefault(reading.language(chapter), []).append(chapter.number)
    checks = [check.id for check in _ENGLISH_ONLY]
    if load_phrases(book.files).is_default:
        checks.append(style_rules.stock_phrase.id)
    return [Unchecked(language, chapters, checks) for language, chapters in by_language.items()]


def gaps(book: Book, numbers: Iterable[int]) -> list[Finding]:
    """Findings for what kept the checks from reading everything: a damaged file, or a language."""
    chapters = list(map(book.chapter, numbers))
    files = book.files
    documents = (
        book.story.document,
        load_phrases(files).document,
        load_vocabulary(files).document,
        *(chapter.document for chapter in chapters),
        *(page.document for page in ProseScans(book).characters.values()),
    )
    problems = (load_baseline(files).problem, *(document.problem for document in documents))
    left = unchecked(book, (chapter.number for chapter in chapters))
    notes = (note for each in left for note in style_rules.prose_unchecked(book, *each))
    return [*file_rules.unreadable_file(problems), *notes]


def prose_check(book: Book, findings: Iterable[Finding]) -> Check:
    """The prose check, which fails on a warning or worse that is not dismissed."""
    return Check("prose", "The prose is clean", worst_first(book.dismissals.open_among(findings)))
