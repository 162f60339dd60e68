"""Does a chapter sound like its author? And which checks could not read it?"""

from collections.abc import Iterator, Mapping, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, listed, sentence_case, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.layout import AVOID, BASELINE
from vellum.desks.book.proofing.baseline import drifts
from vellum.desks.book.proofing.measures import Measures
from vellum.desks.book.proofing.word_lists import Phrase, stock_phrases
from vellum.desks.book.prose.language import UNKNOWN_LANGUAGE
from vellum.desks.book.prose.scan import Scan


@rule("stock-phrase", "voice", Severity.SUGGESTION)
def stock_phrase(chapter: Chapter, scan: Scan, phrases: tuple[Phrase, ...]) -> Iterator[Fault]:
    """A phrase from `kb/styles/avoid.txt` stands in the narration.

    The file has a phrase to a line, in which `*` is any one word. Without it, a short English
    list applies. Characters may say what they like.
    """
    for offset, words, entry in scan.remember(stock_phrases, phrases):
        yield Fault(
            f"craft:{chapter.id}-stock-phrase",
            scan.place(offset, words),
            f"“{words}” is a stock phrase.",
            f"Say it afresh, or keep a list of your own in {AVOID}.",
            scope=chapter.number,
            facts=slug(entry),
        )


@rule("style-drift", "voice", Severity.SUGGESTION, confidence="judgment")
def style_drift(
    chapter: Chapter, measures: Measures, rates: Mapping[str, float]
) -> Iterator[Fault]:
    """A chapter of 1,000 words or more measures far from `kb/styles/baseline.md`.

    `vellum style baseline` writes that file from chapters that sound like you, and `vellum style
    stats --baseline` shows every measure. A chapter that is meant to differ can be dismissed.
    """
    found = list(drifts(measures, rates))
    if found:
        yield Fault(
            f"craft:{chapter.id}-style-drift",
            Location(
                chapter.file, chapter.document.body_line, listed(d.metric.name for d in found)
            ),
            f"{sentence_case(chapter.name)} is far from your baseline: {listed(found)}.",
            f"Reread it for voice, or dismiss this; the rates are in {BASELINE}.",
            scope=chapter.number,
            facts=[(drift.metric.name, drift.value > drift.usual) for drift in found],
        )


@rule("prose-unchecked", "prose", Severity.NOTE, dismissible=False)
def prose_unchecked(
    book: Book, language: str, numbers: Sequence[int], checks: Sequence[str]
) -> Iterator[Fault]:
    """Chapters are in a language that some of the prose checks cannot read.

    Names, speakers, an assistant's phrases and the default stock phrases are known in English
    only. Such chapters are unchecked by those rules, not clean.
    """
    if len(numbers) == 1:
        which = f"{sentence_case(book.chapter_name(numbers[0]))} is"
    else:
        which = f"{counted(len(numbers), 'chapter')} are"
    where = "not in English" if language == UNKNOWN_LANGUAGE else f"in the language “{language}”"
    yield Fault(
        f"craft:unchecked-{language}",
        Location(layout.STORY, 1, language),
        f"{which} {where}, and so unchecked for {listed(checks)}.",
        "Read for those yourself; the other checks ran.",
    )
