"""Keeps what a Word copy printed, so that whatever its reader typed into it can be told apart.

The seal cannot serve: it has no labels, lead-in or struck words, and is not typeset.
"""

import json
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder, load_journal
from vellum.desks.book.copies.edition import LEAD_IN
from vellum.desks.book.importing.archive import unzipped
from vellum.desks.book.importing.word.marked import MarkedDocument
from vellum.desks.book.importing.word.parts import Parts
from vellum.desks.book.importing.word.remarks import Quotable
from vellum.desks.book.importing.word.styles import stated
from vellum.desks.book.model import layout
from vellum.review.recording import Dispatch

PACKET_PROPERTY = "vellum-packet"
ANSWERS = "answers"
"""The id of the last page."""

_COVER = "cover"
_BOOKMARK = "_page_"
_UNQUOTED_STYLES = ("ChapterLabel", "Aside", "OldWords", "FootnoteReference", "SceneBreak")


@event("word-copy")
class WordCopy(NamedTuple):
    """A packet went out as a Word document."""

    dispatch: str
    text: str
    """The listing of what it printed."""


class KeptText(NamedTuple):
    """What a Word copy printed."""

    text: Quotable
    """All but the last page."""
    last_page: list[str]


def page_bookmark(number: int, page_id: str) -> str:
    """A hidden bookmark for the start of a page."""
    name = _BOOKMARK + page_id.replace("-", "_")
    return f'<w:bookmarkStart w:id="{number}" w:name="{name}"/><w:bookmarkEnd w:id="{number}"/>'


def keep_printed(change: Change, sent: Dispatch, copy: bytes) -> None:
    """Reads a new copy just as it will be read when it comes back, and keeps its text."""
    with unzipped(BytesIO(copy), "the Word copy") as archive:
        document = MarkedDocument.of(Parts(archive))
    view = document.as_sent
    unquoted = [view.span(stretches) for stretches in _unquoted(document)]
    pages = []
    for (start, name), (stop, _) in pairwise((*_pages(document), (len(view.text), ""))):
        own = [[s.start - start, s.stop - start] for s in unquoted if start <= s.start < stop]
        # One object to a page, so that copies share the chapters that have not changed.
        text = objects.keep(change, view.text[start:stop])
        spans = [[0, stop - start]] if name == _COVER else own
        pages.append({"id": name, "object": text, "unquoted": spans})
    listing = objects.keep(change, json.dumps({"schema_version": 1, "pages": pages}))
    Recorder(change, layout.STREAM).add(WordCopy(sent.id, listing))


def _unquoted(document: MarkedDocument) -> Iterator[range]:
    for holder, _ in document.each("p", "r"):
        style = stated(holder.find(f"{holder.tag}Pr")).get(f"{holder.tag}Style")
        if style in _UNQUOTED_STYLES and (stretches := document.stretches_of(holder)):
            yield stretches


def _pages(document: MarkedDocument) -> list[tuple[int, str]]:
    """Where each page starts, and its id. A footnote is a page, with its chapter's id."""
    pages = [(0, _COVER)]
    for bookmark, at in document.each("bookmarkStart"):
        pages.append((at, bookmark.get("name", "").removeprefix(_BOOKMARK).replace("_", "-")))
    for at, cited in sorted(document.note_starts.items()):
        pages.append((at, next(name for start, name in reversed(pages) if start <= cited)))
    return [(document.as_sent.offsets[at], name) for at, name in pages]


def kept_text(files: Files, packet: str) -> KeptText | None:
    """What the Word copy with this id or code printed. None if the book made no such copy."""
    copies = load_journal(files, layout.STREAM).read(WordCopy)
    listing = next((copy.text for copy in copies if copy.dispatch.startswith(packet)), None)
    if listing is None:
        return None
    stored: dict[str, Any] = json.loads(objects.fetch(files, listing))
    refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{listing}")
    text = last_page = ""
    unquoted: list[range] = []
    pages = []
    for page in stored["pages"]:
        printed = objects.fetch_text(files, page["object"])
        if page["id"] == ANSWERS:
            last_page = printed
            continue
        pages.append((len(text), "" if page["id"] in (_COVER, LEAD_IN) else page["id"]))
        unquoted += (range(len(text) + start, len(text) + stop) for start, stop in page["unquoted"])
        text += printed
    return KeptText(Quotable(text, unquoted, pages), last_page.split("\n"))
