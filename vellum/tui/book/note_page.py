"""What the Notes tab says of a row: the passage in its context, and the notes on it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual.content import Content

from vellum.core.wording import counted, sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.kinds import most_marked_words, most_shared
from vellum.desks.book.notes.note import Anchor, Note, Span, Status
from vellum.desks.book.notes.printed import Printed, printed_now
from vellum.desks.book.notes.wording import state_of
from vellum.tui import text
from vellum.tui.book.note_rows import NoteRow, kind_mark, quoted, summary, tally
from vellum.tui.text import BLANK, GOOD, QUIET, WARN, Block, Hanging, dotted, joined, plain

_MARKED = "underline on $primary 28%"
_MARKED_BY_OTHERS = "on $primary 12%"
_INDENT = plain("  ")
_CONTEXT, _ROOMY_CONTEXT = 70, 420
"""How many characters are shown on either side of the marked words."""
_PASSAGES_LISTED = 5


def note_page(book: Book, row: NoteRow, *, is_roomy: bool) -> Iterator[Block]:
    """The page of a passage, or of one note with the others on its passage after it."""
    printed, group, place = printed_now(book), row.groups[0], row.notes[0].place
    where = f"line {place.line}" if place.line else ""
    yield joined(text.heading(sentence_case(row.heading)), plain(f"  {where}", QUIET))
    gap = [BLANK] if is_roomy else []
    yield from gap
    own = [span for note in row.notes for span in note.place.spans]
    others = [note for note in group.notes if note not in row.notes]
    if row.level == "note" and _has_lost_its_words(row.notes[0]):
        yield from _then_and_now(printed, row.notes[0], is_roomy)
        yield BLANK
    elif own:
        theirs = {span for note in others for span in note.place.spans}
        yield from _in_context(printed, own, sorted(theirs), is_roomy)
        yield BLANK
    if row.level == "passage" and is_roomy:
        yield from (summary(group), BLANK)
    for note in row.notes:
        yield from (*_said(note, is_explained=row.level == "note"), *gap)
    if others:
        yield from (joined(plain("On this passage: ", QUIET), summary(group)), *gap)
    for note in others:
        yield from (*_said(note, is_explained=False), *gap)


def chapter_page(book: Book, row: NoteRow) -> Iterator[Block]:
    """A chapter's notes in sum, and the passages that most readers marked."""
    yield joined(text.heading(sentence_case(row.heading)), plain(f"  {tally(row.notes)}", QUIET))
    yield BLANK
    for label, names in (
        ("Kinds", Counter(note.label for note in row.notes)),
        ("Readers", Counter(note.reader for note in row.notes)),
    ):
        counts = (f"{name} {count:,}" for name, count in names.most_common())
        yield text.labelled(label, text.line(dotted(*counts)))
    shared = most_shared(row.groups)
    for group in shared[:_PASSAGES_LISTED]:
        words = printed_now(book).words_at(most_marked_words(group))
        yield from (
            BLANK,
            summary(group),
            Hanging(_INDENT, text.line(quoted(words))),
        )
    if len(shared) > _PASSAGES_LISTED:
        yield from (BLANK, plain(f"And {counted(len(shared) - _PASSAGES_LISTED, 'other')}.", QUIET))


def _has_lost_its_words(note: Note) -> bool:
    return note.place.is_misquoted or (note.place.anchor is not Anchor.EXACT and bool(note.quote))


def _then_and_now(printed: Printed, note: Note, is_roomy: bool) -> Iterator[Block]:
    """The words that the reader quoted, above those that stand there now."""
    quote = text.line(note.quote if is_roomy else shortened(note.quote, 2 * _CONTEXT))
    then, now = ("Quoted", "Nearest") if note.place.is_misquoted else ("Was", "Now")
    width, spans = len(now) + 2, note.place.spans
    yield text.labelled(then, quote, width)
    if not spans and not note.place.is_misquoted:
        yield text.labelled(now, plain("The passage is gone.", f"italic {QUIET}"), width)
    for at, words in enumerate(_passages(printed, spans, (), is_roomy)):
        yield text.labelled("" if at else now, words, width)


def _in_context(
    printed: Printed, own: Sequence[Span], theirs: Sequence[Span], is_roomy: bool
) -> Iterator[Block]:
    """The marked paragraphs and, if there is room, the ends of those on either side."""
    first, last = min(own).passage, max(own).passage
    paragraphs = list(_passages(printed, own, theirs, is_roomy))
    if is_roomy and printed.text.shares_page(first - 1, first):
        above = printed.words(first - 1)
        paragraphs.insert(0, _cut(plain(above, QUIET), len(above), len(above), 2 * _CONTEXT))
    if is_roomy and printed.text.shares_page(last, last + 1):
        paragraphs.append(_cut(plain(printed.words(last + 1), QUIET), 0, 0, 2 * _CONTEXT))
    for at, paragraph in enumerate(paragraphs):
        if at and is_roomy:
            yield BLANK
        yield Hanging(_INDENT, paragraph)


def _passages(
    printed: Printed, own: Sequence[Span], theirs: Sequence[Span], is_roomy: bool
) -> Iterator[Content]:
    for passage in sorted({span.passage for span in own}):
        words = plain(printed.words(passage))
        here = [span for span in own if span.passage == passage]
        for span in (span for span in theirs if span.passage == passage):
            words = words.stylize(_MARKED_BY_OTHERS, span.start, span.end)
        for span in set(here):
            words = words.stylize(_MARKED, span.start, span.end)
        start, end = min(span.start for span in here), max(span.end for span in here)
        yield _cut(words, start, end, _ROOMY_CONTEXT if is_roomy else _CONTEXT)


def _cut(words: Content, start: int, end: int, context: int) -> Content:
    """A stretch of a paragraph with some context on either side, cut between words if it can be."""
    whole, dots = words.plain, plain("…", QUIET)
    left, right = max(start - context, 0), min(end + context, len(whole))
    if left:
        left = max(whole.find(" ", left, start) + 1, left)
    if right < len(whole) and (space := whole.rfind(" ", end, right)) >= 0:
        right = space
    return joined(dots if left else "", words[left:right], dots if right < len(whole) else "")


def _said(note: Note, *, is_explained: bool) -> Iterator[Block]:
    """One note. If it `is_explained`, its old quote is on the page already."""
    about = text.line(dotted(note.source, note.date, note.id), QUIET)
    yield joined(kind_mark(note), "  ", text.line(note.reader, "bold"), "  ", about)
    if note.question:
        yield Hanging(_INDENT, text.line(f"You asked: {note.question}", f"italic {QUIET}"))
    if note.text:
        yield Hanging(_INDENT, plain(note.text))
    for earlier in note.earlier:
        yield Hanging(_INDENT, plain(f"Earlier: {earlier}", QUIET))
    if not is_explained and _has_lost_its_words(note):
        yield Hanging(_INDENT, text.line(f"On {quoted(note.quote)}", QUIET))
    if state := state_of(note):
        style = GOOD if note.is_perhaps_done or note.status is Status.DONE else QUIET
        shown = plain(sentence_case(state), f"italic {style}")
        if is_explained and note.is_perhaps_done:
            shown = joined(shown, text.sentence(". If it is done, press `d`.", QUIET))
        yield Hanging(_INDENT, shown)
    if note.blocker:
        yield Hanging(_INDENT, text.sentence(f"It shuts the export. {note.blocker}", WARN))
