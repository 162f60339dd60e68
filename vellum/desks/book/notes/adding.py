"""Notes that come with no read: those that the author adds, and an editor's comments."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Record, Recorder
from vellum.core.wording import shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.entry import Entry, identity_of
from vellum.desks.book.notes.events import STREAM, NotesAdded, notes_journal
from vellum.desks.book.notes.from_reads import pages_by_id
from vellum.desks.book.notes.note import Span
from vellum.desks.book.notes.printed import Printed, printed_now
from vellum.desks.book.notes.quotes import Letters, Searcher, letters_of
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.remarks import CONTEXT, Remark, remark_lines, remarks_in
from vellum.desks.book.reads.sealed import Sealed, keep_text
from vellum.desks.book.reads.voices import answers_of
from vellum.review.seal import Seal

AUTHOR = "author"
"""The reader's name on the author's own notes."""
BY_HAND = "added"
"""The source of what `notes add` adds."""


def keep_notes(change: Change, remarks: Iterable[Remark], *, reader: str, source: str) -> int:
    """Stages notes on the text as the change leaves it. Returns how many were not there already."""
    book = Book(change.view())
    known = {entry.identity for entry in added_entries(book)[0]}
    new = {_identity(remark, reader, source): remark for remark in remarks}
    kept = [remark for identity, remark in new.items() if identity not in known]
    if kept:
        lines = objects.keep(change, remark_lines(kept))
        text = keep_text(change, answers_of(book).texts.present)
        Recorder(change, STREAM).add(NotesAdded(reader, source, lines, text, list(book.chapters)))
    return len(kept)


def _identity(remark: Remark, reader: str, source: str) -> str:
    """An editor's comment comes back in later files too, when the words around it have changed."""
    who = reader_key(remark.by or reader)
    if source == BY_HAND:
        return identity_of(who, *remark)
    is_telling = len(remark.text) > 40
    place = "" if is_telling else f"{remark.quote} {letters_of(remark.before)[-12:]}"
    return identity_of(who, remark.kind, remark.text, letters_of(remark.quote)[:12], place)


def added_entries(book: Book) -> tuple[list[Entry], list[UnreadableError]]:
    """Every note that was added, and what the object store has lost of them."""
    entries: list[Entry] = []
    problems = []
    for record in notes_journal(book).of(NotesAdded):
        try:
            entries += _entries_of(book, record)
        except UnreadableError as problem:
            problems.append(problem)
    return entries, problems


def _entries_of(book: Book, record: Record) -> Iterator[Entry]:
    added, answers = record.read(NotesAdded), answers_of(book)
    lines = objects.fetch_text(book.files, added.remarks)
    text = answers.texts.load(Sealed(Seal(()), added.text))
    pages = pages_by_id(text, added.chapters) if text else {}
    for remark in remarks_in(lines, f"{objects.FOLDER}/{added.remarks}"):
        name = answers.roster.name_since(remark.by or added.reader, record.time)
        identity = _identity(remark, added.reader, added.source)
        page = pages.get(remark.page)
        yield Entry(identity, name, remark, added.source, record.time, text, page=page)


def add_note(root: Path, remark: Remark, reader: str, chapter: int | None, line: int | None) -> str:
    """Adds one note: on its quote, on a line's paragraph, on a chapter or on the book.

    Returns its identity.
    """
    with changing(root) as change:
        book = Book(change.files)
        if chapter is not None:
            remark = remark._replace(page=layout.chapter_id(chapter))
        if remark.quote or line is not None:
            printed = printed_now(book)
            spans = _spans_meant(book, printed, remark.quote, chapter, line)
            remark = _on(remark, printed, spans)
        keep_notes(change, [remark], reader=reader, source=BY_HAND)
    return _identity(remark, reader, BY_HAND)


def _spans_meant(
    book: Book, printed: Printed, quote: str, chapter: int | None, line: int | None
) -> tuple[Span, ...]:
    """The words that the author means. Raises unless that is plain."""
    text, searcher = printed.text, Searcher(printed)
    page = None if chapter is None else text.page_of(chapter)
    where = "the book" if chapter is None else book.chapter_name(chapter)
    places = [found.spans for found in searcher.letters(page).places_of(quote)]
    if line is not None and page is not None:
        own = [at for at in text.by_page[page] if at in text.prose]
        above = [at for at in own if text.passages[at].line <= line]
        typed = book.files.text(text.pages[page].file)
        if not above or not typed or line > len(typed.content.splitlines()):
            raise VellumError(f"There is no prose at line {line} of {where}.", "Check the number.")
        passage = max(above, key=lambda at: text.passages[at].line)
        if not quote:
            return (Span(passage, 0, len(printed.words(passage))),)
        places = [found.spans for found in Letters(printed, [passage]).places_of(quote)][:1]
        where = f"the paragraph at line {line} of {where}"
    if len(places) > 1:
        cause = f"“{shortened(quote)}” is in {where} more than once."
        raise VellumError(cause, "Quote more of it, or add `--chapter N` and `--line N`.")
    if not places:
        likest = searcher.letters().likest(quote)
        nearest = (
            f" The nearest is “{shortened(printed.words_at(likest.spans))}”." if likest else ""
        )
        cause = f"“{shortened(quote)}” is not in {where}.{nearest}"
        raise VellumError(cause, "Copy the words as they stand, or leave out `--quote`.")
    return places[0]


def _on(remark: Remark, printed: Printed, spans: tuple[Span, ...]) -> Remark:
    """A remark with the quote and the context that a reader's selection would have."""
    first, last = spans[0], spans[-1]
    page = printed.text.passages[first.passage].page
    order = printed.reading_order(page)
    above = order[: order.index(first.passage)][-5:]
    below = order[order.index(last.passage) + 1 :][:5] if last.passage in order else []
    before = "\n".join((*map(printed.words, above), printed.words(first.passage)[: first.start]))
    after = "\n".join((printed.words(last.passage)[last.end :], *map(printed.words, below)))
    return remark._replace(
        quote=printed.words_at(spans), before=before[-CONTEXT:], after=after[:CONTEXT]
    )
