"""The one list of prose findings, for `prose check`, `dismiss`, the app and the hooks.

They are advice: no hard gate reads this list.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vellum.book.chapter import Chapter
from vellum.book.project import Book
from vellum.book.prose.scan import Scan
from vellum.book.reading import Reading
from vellum.book.rules import cast, prose, release, structure, style
from vellum.book.style.baseline import load_baseline
from vellum.book.style.lists import Phrase, load_phrases, load_vocabulary
from vellum.book.style.measures import measure
from vellum.core.finding import Finding, worst_first
from vellum.core.gate import Check

_ENGLISH_ONLY = (cast.dead_speaks, cast.cast_drift, cast.name_drift, prose.assistant_voice)


class Unchecked(NamedTuple):
    language: str
    chapters: list[int]
    checks: list[str]


def prose_findings(book: Book, numbers: Iterable[int]) -> tuple[Finding, ...]:
    """Dismissed ones included. Each has its chapter as its scope."""
    chapters = [book.chapters[number] for number in numbers if number in book.chapters]
    if not chapters:
        return ()
    reading, listed = Reading(book), load_phrases(book.files)
    rates = tuple(load_baseline(book.files).rates.items())
    english = [chapter for chapter in chapters if reading.is_english(chapter)]
    found = [*_placeholders(reading, chapters), *prose.repeated_passage(reading.scans, chapters)]
    for chapter in chapters:
        is_english = reading.is_english(chapter)
        phrases = listed.to_use(is_english=is_english)
        found += reading.scan(chapter).remember(_own_findings, chapter, phrases, rates, is_english)
    if reading.characters:
        found += cast.name_drift(reading, english)
        for chapter in english:
            found += cast.dead_speaks(reading, chapter) + cast.cast_drift(reading, chapter)
    return worst_first(found)


def _own_findings(
    scan: Scan,
    chapter: Chapter,
    phrases: tuple[Phrase, ...] | None,
    rates: tuple[tuple[str, float], ...],
    is_english: bool,
) -> list[Finding]:
    """Those that need no other chapter and no bible."""
    found = prose.truncated(chapter, scan) + prose.assistant_voice(chapter, scan)
    found += style.stock_phrase(chapter, scan, phrases or ())
    if rates:
        found += style.style_drift(chapter, measure(scan, phrases, is_english), dict(rates))
    return found


def _placeholders(reading: Reading, chapters: list[Chapter]) -> Iterator[Finding]:
    skipped = {chapter.number: reading.scan(chapter).skipped_lines for chapter in chapters}
    for finding in release.placeholder(reading.book):
        if finding.scope in skipped and finding.location.line not in skipped[finding.scope]:
            yield finding


def unchecked(book: Book, numbers: Iterable[int]) -> list[Unchecked]:
    reading, by_language = Reading(book), dict[str, list[int]]()
    for chapter in map(book.chapter, numbers):
        if chapter.has_prose and not reading.is_english(chapter):
            by_language.setdefault(reading.language(chapter), []).append(chapter.number)
    checks = [check.id for check in _ENGLISH_ONLY]
    checks += [style.stock_phrase.id] * load_phrases(book.files).is_default
    return [Unchecked(language, chapters, checks) for language, chapters in by_language.items()]


def gaps(book: Book, numbers: Iterable[int]) -> list[Finding]:
    """What kept the checks from reading everything: a damaged file, or a language."""
    chapters, files = list(map(book.chapter, numbers)), book.files
    documents = (
        book.story.document,
        load_phrases(files).document,
        load_vocabulary(files).document,
        *(chapter.document for chapter in chapters),
        *(page.document for page in Reading(book).characters.values()),
    )
    problems = (load_baseline(files).problem, *(document.problem for document in documents))
    left = unchecked(book, (chapter.number for chapter in chapters))
    notes = (note for each in left for note in style.prose_unchecked(*each))
    return [*structure.unreadable_file(problems), *notes]


def prose_check(book: Book, findings: Iterable[Finding]) -> Check:
    """Fails on a warning or worse that is not dismissed."""
    return Check("prose", "The prose is clean", worst_first(book.dismissals.open_among(findings)))
