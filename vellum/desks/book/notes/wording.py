"""The words in which every face speaks of notes."""

from collections import Counter

from vellum.core.wording import counted, sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.note import Anchor, Group, Note, Place, Status
from vellum.desks.book.notes.printed import printed_now
from vellum.desks.book.reads.remarks import MARKS


def heading_of(book: Book, place: Place) -> str:
    """The chapter or page that a note is on, as the book names it."""
    if place.chapter is not None:
        title = book.chapters[place.chapter].title
        name = sentence_case(book.chapter_name(place.chapter))
        return f"{name}: {title}" if title and title.lower() not in name.lower() else name
    if place.page is not None:
        return next(iter(printed_now(book).text.pages[place.page].titles), place.file)
    if place.file:
        return place.file
    return "The whole book" if place.anchor is Anchor.EXACT else "Not in the book as it stands"


def in_quotes(words: str, width: int) -> str:
    """Words from the book on one line, in quotation marks unless they have their own."""
    line = shortened(words, width)
    return line if line.startswith(tuple('“"«„')) else f"“{line}”"


def summary_of(group: Group) -> str:
    """Who marked a passage and how, if several readers did: `3 readers: 2 confused, 1 loved.`"""
    if len(group.readers) < 2:
        return ""
    by_kind = Counter(kind for _, kind in {(note.reader, note.label) for note in group.notes})
    marks = ", ".join(f"{by_kind[kind]} {kind}" for kind in MARKS if by_kind[kind])
    summary = ": ".join(filter(None, (counted(len(group.readers), "reader"), marks)))
    return f"{summary}. They disagree." if group.is_disputed else f"{summary}."


def state_of(note: Note) -> str:
    """What the author should know of a note, besides its words. Most often there is nothing."""
    place = note.place
    if note.status is not Status.OPEN:
        return ": ".join(filter(None, (note.status, note.reason)))
    if place.is_misquoted:
        nearly = ", but the passage is much like it" if place.spans else ""
        return f"this quote is not in the text{nearly}"
    if place.anchor is Anchor.EXACT:
        return ""
    if place.anchor is Anchor.CHANGED:
        what = "the passage has changed" if note.quote else "the chapter has been revised"
    else:
        what = "the quote is not in the text now" if note.quote else "the chapter is gone"
    return f"perhaps done: {what}" if note.is_perhaps_done else what
