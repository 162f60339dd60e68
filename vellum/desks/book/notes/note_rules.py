"""Have the critics' findings and the cold read's issues been dealt with?"""

import re
from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import listed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.notes.cold_read import TRIAGE_WORDS, ColdRead, Issue
from vellum.desks.book.prose.text import Prose


@rule("cold-read-open", "reader", Severity.BLOCKER)
def cold_read_open(cold_read: ColdRead) -> Iterator[Fault]:
    """A BLOCKER, MAJOR or MODERATE issue in the latest cold read has not been triaged.

    Run `vellum cold-read triage`, or add a line with the issue's own id, such as
    `CR-005 | triage | fixed | what you did`. In place of `fixed`, write
    `deferred-with-author-signoff` or `accepted-limitation`.
    """
    for issue in cold_read.open_issues:
        yield Fault(
            f"reader:{issue.id.lower()}",
            issue.location,
            f"Cold-read issue {issue.id} ({issue.grade}) has no triage line.",
            f"Deal with it, then run {triage_command(issue)} "
            f"(or {listed(TRIAGE_WORDS[1:], 'or')}).",
            facts=issue.location.quote,
        )


def triage_command(issue: Issue) -> str:
    return f"`vellum cold-read triage {issue.id} fixed --reason TEXT`"


def still_standing(book: Book, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yields the critics' findings whose quote is still in the text, or that quote nothing."""
    for finding in findings:
        # An outline's file has its chapter's name, but not its words.
        number = None if f"{layout.OUTLINES}/" in finding.location.file else finding.scope
        chapter = book.chapters.get(number) if number is not None else None
        if chapter:
            finding = finding._replace(location=finding.location._replace(file=chapter.file))
        texts = _texts_of(chapter) if chapter else _quoted_texts(book, finding.location.file)
        if not texts or any(is_echoed(prose, finding.location.quote) for prose in texts):
            yield finding


def is_echoed(prose: Prose, quote: str) -> bool:
    """Whether a quote stands in a text, case and punctuation aside."""
    return all(map(prose.echoes, _pieces(quote)))


def _pieces(quote: str) -> list[str]:
    return re.split(r"\[?(?:…|\.\.\.)\]?", quote)


def quote_of(issue: Issue) -> str:
    """The words that a cold read's issue quotes. Empty if it has no such cell."""
    quoted = (cell for cell in issue.cells if cell.startswith(('"', "“")))
    return next(quoted, "").strip('"“”')


def _texts_of(chapter: Chapter) -> list[Prose]:
    fields = (f"{name}: {value}" for name, value in chapter.document.fields.items())
    return [] if chapter.document.problem else [chapter.prose, Prose("\n".join(fields))]


def _quoted_texts(book: Book, path: str) -> list[Prose]:
    """The texts in which a quote from this file may be.

    Empty if vellum cannot tell, so that the finding stays.
    """
    documents = [page.document for page in (*book.front_matter, *book.back_matter)]
    documents += [outline.document for outline in book.outlines.values()]
    documents += [page.document for page in book.bible.pages]
    own = next((d for d in documents if d.file == path and not d.problem), None)
    text = book.files.text(path) if own else None
    return [Prose(text.content)] if text else []
