"""The notes in every answer that a reader, a model or a subagent has given, in any round."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.storage import objects
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.entry import Entry, identity_of
from vellum.desks.book.notes.free_text import Piece, pieces_of, quotes_in
from vellum.desks.book.notes.note import PUT_DOWN, Status
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.legend import NO_LABELS, Legend
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.places import chapters_named, has_reason, place_and_reason
from vellum.desks.book.reads.remarks import Remark, remarks_in
from vellum.desks.book.reads.reply import kept_assessment
from vellum.desks.book.reads.sealed import sealed_by
from vellum.desks.book.reads.subject import BETA, CHANGES, Subject, journaled_subject
from vellum.desks.book.reads.voices import answers_of
from vellum.review.recording import Completion, KnownBy

_TAKEN_BACK = "the reader took it back"
_PART_OF_A_NOTE = 10
"""Characters. Fewer may stand within another note by chance."""


def entries_of_reads(book: Book) -> tuple[list[Entry], list[UnreadableError]]:
    """Every note from a read, and the replies that could not be fetched.

    A verdict can be replaced, set aside or voided. What the reader noted stays.
    """
    roster = answers_of(book).roster
    by_packet: dict[tuple[str, str], list[tuple[Completion, str]]] = {}
    problems = []
    for done in book.reviews.by_run_id.values():
        try:
            reply = objects.fetch_text(book.files, done.reply)
        except UnreadableError as problem:
            problems.append(problem)
            continue
        name = roster.name_now(done.reader, done.dispatch.record)
        by_packet.setdefault((done.dispatch.id, reader_key(name)), []).append((done, reply))
    entries = []
    for answers in by_packet.values():
        entries += _Packet(book, answers[0][0]).entries(answers)
    return entries, problems


def pages_by_id(text: BookText, numbers: Sequence[int]) -> dict[str, int]:
    """The index of each page of a text, by the id that a packet gives it."""
    chapters = [at for at, page in enumerate(text.pages) if page.is_chapter]
    ids = dict(zip(map(layout.chapter_id, numbers), chapters, strict=False))
    for end in ("front", "back"):
        matter = (at for at, page in enumerate(text.pages) if page.division == f"{end}matter")
        ids |= {f"{end}-{count:02d}": at for count, at in enumerate(matter, 1)}
    return ids


def entry_of(piece: Piece, like: Entry, pages: dict[str, int]) -> Entry:
    """A piece of someone's running text as a note. `like` has all that their notes share."""
    page = pages.get(layout.chapter_id(piece.chapter), like.page) if piece.chapter else like.page
    return like._replace(
        identity=identity_of(like.identity, piece.text),
        remark=Remark(piece.kind, piece.text),
        page=page,
        other_quotes=piece.quotes,
    )


def put_down_pieces(said: Assessment, subject: Subject) -> Iterator[Piece]:
    """The places where a reader would have put the book down."""
    points = said.put_downs
    if said.stopped_at is not None:
        *ticked, _stopping = points  # vellum words that one, and their own reason says more.
        if any(said.stopped_at in chapters_named(point) for point in ticked):
            points = tuple(ticked)
    for point in points:
        if not subject.is_beta:
            yield Piece(point, PUT_DOWN, quotes_in(point), None)
            continue
        reason = place_and_reason(point)[1].strip() if has_reason(point) else point
        for chapter in chapters_named(point):
            yield Piece(reason, PUT_DOWN, quotes_in(reason), chapter)


class _Packet:
    """What one reader has said of one text, perhaps in several instalments."""

    def __init__(self, book: Book, first: Completion) -> None:
        self._book, sent = book, first.dispatch
        answers = answers_of(book)
        known = CHANGES if sent.subject == CHANGES.id else journaled_subject(sent.subject)
        self._subject = known or Subject(0)  # A blind read of a chapter that was removed.
        is_blind = self._subject.chapter is not None
        text = answers.texts.load(sealed_by(sent))
        self._legend = NO_LABELS if is_blind else Legend.of(sent)
        self._pages = {}
        if text and not is_blind:
            self._pages = pages_by_id(text, [int(part.name) for part in sent.seal.parts])
        self._like = Entry(
            # The name is the one that was first recorded, so that no rename changes an id.
            identity=identity_of(sent.id, reader_key(first.reader)),
            reader=answers.roster.name_now(first.reader, sent.record),
            remark=Remark(),
            source="beta read" if self._subject == BETA else f"{self._subject.kind} read",
            text=text,
            blind_on=self._subject.chapter,
            page=0 if is_blind and text else None,
        )

    def entries(self, answers: Sequence[tuple[Completion, str]]) -> list[Entry]:
        """Each note once, in its last wording."""
        latest: dict[str, Entry] = {}
        browsers: dict[str, str] = {}
        for done, reply in sorted(answers, key=_when_saved):
            earlier, browser = dict(latest), _field("copy", reply)
            for entry in self._entries_in(done, reply):
                key = entry.remark.id or _continued(entry, earlier) or entry.identity
                latest[key] = _reworded(latest[key], entry) if key in latest else entry
                earlier.pop(key, None)
                browsers[key] = browser
            # A page's file holds all that its reader still means.
            for key in (key for key in earlier if browser and browsers[key] == browser):
                latest[key] = latest[key]._replace(settled=(Status.DONE, _TAKEN_BACK))
        return list(latest.values())

    def _entries_in(self, done: Completion, reply: str) -> Iterator[Entry]:
        like = self._like._replace(time=done.record.time)
        if done.known_by is KnownBy.ATTESTED:
            for remark in remarks_in(reply, f"{objects.FOLDER}/{done.reply}"):
                yield like._replace(
                    identity=identity_of(like.identity, *remark),
                    reader=remark.by or like.reader,
                    remark=remark,
                    page=self._pages.get(remark.page, like.page),
                )
        said = Assessment("", {}, None, (), reply)
        with suppress(VellumError):  # Its words are still worth more than nothing.
            said = kept_assessment(self._book.files, done, self._subject)
        for piece in put_down_pieces(said, self._subject):
            there = like._replace(identity=identity_of(like.identity, str(piece.chapter)))
            yield entry_of(piece, there, self._pages)
        for piece in pieces_of(said.notes, self._legend):
            yield entry_of(piece, like, self._pages)


def _when_saved(answer: tuple[Completion, str]) -> str:
    """Files may be recorded out of order, so the page's own time counts where there is one."""
    done, reply = answer
    return _field("saved", reply) or done.record.time


def _field(name: str, reply: str) -> str:
    """A field that a program wrote in an answer file. Empty if there is none."""
    found = re.search(rf'(?m)^{name}: "(.*)"$', reply.partition("\n---\n")[0])
    return found[1] if found else ""


def _continued(entry: Entry, earlier: dict[str, Entry]) -> str | None:
    """The key of the note that an earlier instalment held, if this one only goes on from it."""
    if entry.identity in earlier:
        return entry.identity
    text = entry.remark.text
    for key, each in earlier.items():
        begun = each.remark.text.rstrip(".!… ")
        goes_on = len(begun) >= _PART_OF_A_NOTE and text.startswith(begun)
        is_part = len(text) >= _PART_OF_A_NOTE and text in each.remark.text
        if (goes_on or is_part) and not each.remark.id and _where(each) == _where(entry):
            return key
    return None


def _where(entry: Entry) -> object:
    return entry.reader, entry.page, entry.remark.quote, entry.remark.before


def _reworded(earlier: Entry, later: Entry) -> Entry:
    """A note that has come again. In new words it is a new note, which shows the old ones."""
    words = earlier.remark.text
    is_only_shorter = not later.remark.id and later.remark.text in words
    if later.identity == earlier.identity or is_only_shorter:
        return earlier._replace(settled=None)
    is_still_there = words in later.remark.text
    return later._replace(earlier=earlier.earlier if is_still_there else (*earlier.earlier, words))
