"""A packet as an edition, so that the export's writers can set it. It holds nothing more."""

from collections.abc import Iterator, Sequence
from uuid import NAMESPACE_URL, uuid5

from vellum.core.system import times
from vellum.desks.book.edition.edition import DRAFT, FRONT, Edition, Section
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.diff import DELETED, INSERTED, SAME
from vellum.desks.book.prose.inline import TextRun, plain, without_controls
from vellum.desks.book.prose.page import Page, Paragraph
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.excerpt import Excerpt, Line, Remark, Shown
from vellum.desks.book.reads.packet.page import length_of
from vellum.desks.book.reads.packet.plain import request
from vellum.review.recording import Dispatch

LEAD_IN = "before"
"""The id of the page that shows how the chapter before ended."""
LAST_PAGE = "Your answers"

_KEY = "What is struck out is gone, and what is underlined is new."
_MARKED_AS = {SAME: (), DELETED: ("del",), INSERTED: ("ins",)}


def as_edition(contents: Contents, sent: Dispatch) -> Edition:
    """What the packet shows, with no cover, contact details or identifier of the book's."""
    sections = [section for _, section in contents.pages()]
    pictures = contents.pictures
    if contents.excerpts:
        sections = [_changes(each, contents.excerpts[each.page.id]) for each in sections]
        lines = (line for excerpt in contents.every_excerpt for line in excerpt.lines)
        shown = {line.picture.name: line.picture for line in lines if isinstance(line, Shown)}
        pictures = {section.page.id: shown for section in sections}
    if contents.lead_in:
        sections.insert(0, _lead_in(sections[0], contents.lead_in))
        pictures = pictures | {LEAD_IN: {}}
    return Edition(
        kind=DRAFT,
        title=contents.title or "A chapter",
        author=contents.author,
        year="",
        language=contents.language,
        identifier=uuid5(NAMESPACE_URL, sent.id).urn,
        notice="Changes" if contents.excerpts else "Reading copy",
        built=times.now(),
        cover=None,
        sections=tuple(sections),
        pictures=pictures,
        contact=(),
        book_words=contents.words,
        lengths=(),
        hashes={},
    )


def opening_lines(contents: Contents, sent: Dispatch, how: str) -> list[str]:
    """What the first page says under the title. `how` tells the reader how to answer."""
    greeting = f"A reading copy for {sent.reader}" if sent.reader else "A reading copy"
    key = [_KEY] if contents.excerpts else []
    return [" · ".join((greeting, *length_of(contents))), request(contents), *key, how]


def _with_text(section: Section, page_id: str, paragraphs: Sequence[Paragraph]) -> Section:
    words = count_words("\n".join(plain(paragraph.runs) for paragraph in paragraphs))
    page = Page(page_id, tuple(paragraphs), (), ())
    return section._replace(page=page, words=words, subtitle="", part="")


def _lead_in(chapter: Section, ending: Page) -> Section:
    paragraphs = [
        paragraph._replace(runs=tuple(run for run in paragraph.runs if not run.image))
        for paragraph in ending.paragraphs
    ]
    section = _with_text(chapter, LEAD_IN, paragraphs)
    return section._replace(division=FRONT, label="How the chapter before ended", title="")


def _changes(section: Section, excerpts: Sequence[Excerpt]) -> Section:
    paragraphs = [paragraph for excerpt in excerpts for paragraph in _paragraphs(excerpt)]
    return _with_text(section, section.page.id, paragraphs)


def _paragraphs(excerpt: Excerpt) -> Iterator[Paragraph]:
    yield Paragraph(Kind.HEADING, _aside(f"Change {excerpt.number}: {excerpt.what}"), 2)
    yield from (Paragraph(Kind.PARAGRAPH, _runs(line)) for line in excerpt.lines)


def _runs(line: Line) -> tuple[TextRun, ...]:
    if isinstance(line, Remark):
        return _aside(line.text)
    if isinstance(line, Shown):
        return (TextRun("", image=line.picture.name, alt=line.alt),)
    return tuple(TextRun(run.text, (*_MARKED_AS[kind], *run.styles)) for kind, run in line)


def _aside(text: str) -> tuple[TextRun]:
    """vellum's own words among the author's."""
    return (TextRun(without_controls(text), ("small",)),)
