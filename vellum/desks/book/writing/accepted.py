"""The text of a chapter as the author accepted it, from an agent's first cut onward."""

import re
from contextlib import suppress
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.journal import load_journal
from vellum.core.text.decoding import decode_roughly
from vellum.desks.book.model import layout
from vellum.desks.book.model.chapter import load_chapter
from vellum.desks.book.prose.kept_words import loses_most


@event("accepted-text")
class AcceptedText(NamedTuple):
    """The journal's event for the text against which an agent's cuts to a chapter add up."""

    chapter: int
    snapshot: str = ""
    """The snapshot that holds it. Empty once the author has accepted the chapter anew."""
    text: str = ""
    """The id of the object that is the chapter's file in that snapshot."""


class Accepted(NamedTuple):
    """A chapter's accepted prose, and the snapshot that brings it back."""

    prose: str
    snapshot: str
    number: int
    """The chapter's number in that snapshot."""


def prose_in(files: Files, path: str) -> str:
    """A chapter's prose, or all that its file holds if that does not parse."""
    if files.data(path) is None:
        return ""
    chapter = files.load(path, load_chapter)
    return decode_roughly(files.data(path)) if chapter.document.problem else chapter.prose.as_read


def settled_status(files: Files, path: str) -> str:
    """`accepted` or `final`, if a chapter says so or, being damaged, seems to. Otherwise empty."""
    if files.data(path) is None:
        return ""
    chapter = files.load(path, load_chapter)
    if not chapter.document.problem:
        return chapter.status if chapter.is_settled else ""
    said = re.search(r"(?im)^status\s*:\W*(accepted|final)\b", decode_roughly(files.data(path)))
    return said[1].lower() if said else ""


def last_noted(files: Files, number: int) -> AcceptedText | None:
    """The event that stands for the chapter that now has this number, if it names a text."""
    journal = load_journal(files, layout.STREAM)
    for record in reversed(journal.of(AcceptedText)):
        from vellum.desks.book.model.renumbered import moves_since  # Few books get this far.

        noted = record.read(AcceptedText)
        then = str(noted.chapter)
        if moves_since(journal, record).get(then, then) == str(number):
            return noted if noted.snapshot else None
    return None


def accepted_text(files: Files, path: str, number: int) -> Accepted | None:
    """What the chapter was before an agent began to cut it. None if none has.

    Also None once most of that has gone, by the author's hand or with their leave: the chapter as
    it stands then takes its place.
    """
    if noted := last_noted(files, number):
        with suppress(UnreadableError):  # A copy that is lost is made again.
            prose = prose_in(files.overlaid({path: objects.fetch(files, noted.text)}), path)
            if not loses_most(prose, prose_in(files, path)):
                return Accepted(prose, noted.snapshot, noted.chapter)
    return None
