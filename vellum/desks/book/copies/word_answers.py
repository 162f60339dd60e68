"""Reads a Word document that a reader sends back: their comments, their edits and their answers."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.desks.book.copies.edition import LAST_PAGE
from vellum.desks.book.copies.kept_text import PACKET_PROPERTY, KeptText, kept_text
from vellum.desks.book.copies.lining_up import Edit, LinedUp
from vellum.desks.book.copies.suggestions import joined_cuts, new_look, suggestion, tracked_edits
from vellum.desks.book.export.docx_package import CUSTOM_PROPERTIES
from vellum.desks.book.importing.archive import Archive, unzipped
from vellum.desks.book.importing.word.changes import unbroken
from vellum.desks.book.importing.word.marked import Comment, MarkedDocument, person
from vellum.desks.book.importing.word.parts import Parts
from vellum.desks.book.importing.word.remarks import Quotable, furniture, kind_of
from vellum.desks.book.importing.word.styles import stated
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.matching import phrases_of, words_of
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.packet.message_form import CODE, CODE_LENGTH
from vellum.desks.book.reads.remarks import CHANGE, NOTE, Remark

_CODE = regex(rf"(?im)^\s*{CODE}:\s*([\da-f]{{{CODE_LENGTH}}})\b")
_TELLING_LINE = 18
"""Characters. A shorter line of the last page might stand in the story too."""
_OF_THE_BOOK = 0.3
"""The least share of a manuscript's phrases that are in the book. A letter has fewer."""
_UNTRACKED = (
    "This is not a packet, so words typed into it without tracking cannot be told from your own. "
    "`vellum import FILE --update --dry-run` shows how it differs from the book."
)
_PARTIAL = "Most of the text is missing from this copy. That was not taken as a cut."


def read_word_answers(data: bytes, file: str, book: Book, reader: str) -> Message:
    """Reads a Word copy, any other manuscript of the book, or a letter, from this reader."""
    with unzipped(BytesIO(data), file) as archive:
        _refuse_other_formats(archive)
        document = MarkedDocument.of(Parts(archive))
        named = archive.xml(CUSTOM_PROPERTIES).find(f"property[@name='{PACKET_PROPERTY}']")
    packet = "" if named is None else "".join(named.itertext()).strip()
    if not packet and (code := _CODE.search(document.as_sent.text)):
        packet = code[1].lower()
    kept = kept_text(book.files, packet) if packet else None
    if kept is None and not _is_manuscript(document.as_sent.text, book):
        return _letter(file, document, packet)
    returned = _Returned(document, kept)
    remarks = _credited(returned.remarks(), reader)
    return Message(file, returned.answers(), remarks, packet, caveats=returned.caveats)


def _credited(remarks: list[Remark], reader: str) -> tuple[Remark, ...]:
    """The remarks, each once, with a name only on those of someone besides the reader."""
    names = {person(remark.by) for remark in remarks} - {""}
    own = set(words_of(reader))
    alike = {name for name in names if own.intersection(words_of(name)[:1])}
    if len(names) == 1:
        names.clear()
    elif len(alike) == 1:
        names -= alike
    named = (each if each.by in names else each._replace(by="") for each in remarks)
    return tuple(dict.fromkeys(named))


def _refuse_other_formats(archive: Archive) -> None:
    kind = archive.data("mimetype") or b""
    if b"opendocument" in kind:
        cause = "It is an OpenDocument file (.odt)."
        fix = "Open it in LibreOffice or Word and save a copy as .docx, which keeps the comments."
    elif b"epub" in kind:
        cause = "It is an EPUB, which holds none of its reader's notes."
        fix = "Ask them to answer its last page in a message, and record that."
    elif archive.data("Index/Document.iwa") or archive.data("Index.zip"):
        cause = "It is a Pages file."
        fix = "In Pages, choose File, Export To, Word, which keeps the comments."
    elif archive.data("[Content_Types].xml") is None:
        cause, fix = "It is a zip file.", "Unpack it, and record the file that is inside."
    else:
        return
    raise UnreadableError(cause, fix, file=archive.file)


def _is_manuscript(text: str, book: Book) -> bool:
    phrases = set(phrases_of(words_of(text)))
    shared: set[tuple[str, str, str]] = set()
    for page in book.pages:
        shared |= phrases.intersection(phrases_of(words_of(page.prose.as_read)))
    return bool(phrases) and len(shared) >= len(phrases) * _OF_THE_BOOK


def _letter(file: str, document: MarkedDocument, packet: str) -> Message:
    text = document.as_changed.text
    if len(text.encode()) > limits.REPLY_BYTES:
        cause = "It is not this book, and is too long to be a reader's letter."
        raise UnreadableError(cause, "Check that it is the right file.", file=file)
    remarks = tuple(Remark(kind_of(each.text), each.text) for each in document.comments)
    return Message(file, text, remarks, packet)


class _Returned:
    """A manuscript as it came back. Without the `kept` text, it is taken to be as it was sent."""

    def __init__(self, document: MarkedDocument, kept: KeptText | None) -> None:
        self._document = document
        self._view = view = document.as_sent
        self._last_page = _last_page(document, kept.last_page if kept else [])
        self._text = kept.text if kept else Quotable(view.text, furniture(document, view))
        self._lined_up = None
        self.caveats: tuple[str, ...] = (_UNTRACKED,)
        if kept:
            self._lined_up = LinedUp(kept.text.text, view.text, view.span(self._last_page))
            self.caveats = (_PARTIAL,) if self._lined_up.is_partial else ()

    def answers(self) -> str:
        """The last page as the reader left it, with each comment on it at the end of its line."""
        view = self._document.as_changed
        page = view.span(self._last_page)
        text = view.text[page.start : page.stop]
        lines = text.split("\n")
        comments = [
            (view.offsets[stretches[-1] if stretches else stretches.start] - page.start, said)
            for _, said, stretches in self._document.comments
            if stretches is not None and stretches.start in self._last_page
        ]
        for at, said in comments:
            line = text.count("\n", 0, at)
            lines[line] += (" " if lines[line].rstrip().endswith(":") else "\n") + said
        return "\n".join(lines).strip().removeprefix(LAST_PAGE).strip()

    def remarks(self) -> list[Remark]:
        comments = self._document.comments
        edits = (*self._tracked(), *self._untracked())
        return [*self._comments(comments), *edits, *self._highlights(comments)]

    def _as_sent(self, span: range) -> range:
        return self._lined_up.as_sent(span) if self._lined_up else span

    def _remark(self, kind: str, text: str, stretches: range, by: str = "") -> Remark:
        return self._text.remark(kind, text, self._as_sent(self._view.span(stretches)), by)

    def _comments(self, comments: list[Comment]) -> Iterator[Remark]:
        for author, said, stretches in comments:
            if stretches is None:
                yield Remark(kind_of(said), said, by=author)
            elif stretches.start not in self._last_page:
                yield self._remark(kind_of(said), said, stretches, author)

    def _tracked(self) -> Iterator[Remark]:
        for revision in self._document.revisions:
            if not revision.stretches or min(revision.stretches) in self._last_page:
                continue
            if look := new_look(revision):
                stretches = range(min(revision.stretches), max(revision.stretches) + 1)
                yield self._remark(CHANGE, look, stretches, revision.author)
            for old, new, by, to in tracked_edits(self._document, revision):
                moved_to = None if to is None else self._as_sent(range(to, to)).start
                yield suggestion(self._text, Edit(self._as_sent(old), new, by, moved_to))

    def _untracked(self) -> Iterator[Remark]:
        if self._lined_up:
            edits = (*self._lined_up.edits, *joined_cuts(self._text, self._lined_up.cuts))
            yield from (suggestion(self._text, edit) for edit in edits)

    def _highlights(self, comments: list[Comment]) -> Iterator[Remark]:
        """Yields what was highlighted with no comment. Only a packet is known to have had none."""
        marked: list[int] = []
        for run, _ in self._document.each("r") if self._lined_up else ():
            if stated(run.find("rPr")).get("highlight", "none") not in ("none", "white"):
                marked += self._document.stretches_of(run)
        explained = {at for each in comments for at in each.stretches or ()}
        for stretches in unbroken(marked):
            if explained.isdisjoint(stretches) and stretches.start not in self._last_page:
                yield self._remark(NOTE, "Highlighted.", stretches)


def _last_page(document: MarkedDocument, printed: list[str]) -> range:
    """The stretches of the last page, known by the first of its lines that is still there."""
    lines = (line.strip() for line in printed)
    openings = (f"{CODE}:", *(line for line in lines if len(line) >= _TELLING_LINE))
    view = document.as_sent
    end = min(document.note_starts, default=len(document.stretches))
    starts = [at for _, at in document.each("p") if at < end]
    heading = None
    for at, stop in pairwise((*starts, end)):
        line = view.text[view.offsets[at] : view.offsets[stop]].strip()
        if line.startswith(openings):
            return range(at if heading is None else heading, end)
        if line:
            heading = at if line.startswith(LAST_PAGE) else None
    return range(end, end)
