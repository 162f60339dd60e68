"""Which text the critics and the cold reader have looked at, so that silence is not a pass."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.storage.events import event
from vellum.core.storage.journal import Journal, load_journal
from vellum.core.text.decoding import digest
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter

STREAM = "looks"
Lens = Literal["critic", "continuity"]
LENSES: dict[Lens, str] = {"critic": "critic", "continuity": "continuity checker"}
"""What each is called in a sentence."""

_SENTENCE = regex(r"[^.!?。！？\n]+")


@event("critiqued")
class Critiqued(NamedTuple):
    """A critic went through some chapters, whether or not it found anything."""

    lens: str
    chapters: list[int]
    """The numbers that they had."""
    texts: list[str]
    """The object that holds each one's prose."""
    findings: int


@event("cold-read-sat")
class ColdReadSat(NamedTuple):
    """One sitting of a cold read."""

    file: str
    texts: list[str]
    """The objects that hold the chapters whose ends it reached."""
    begun: str
    """The object that holds what has been read of a chapter that it stopped in. Else empty."""
    notes: str
    """The object that holds the reader's notes."""
    issues: list[str]


@event("cold-read-restarted")
class ColdReadRestarted(NamedTuple):
    """The next sitting begins at the first page, with no notes."""

    sittings: int
    """How many the read before it had."""


def looks_journal(book: Book) -> Journal:
    return book.remembered(_loaded)


def _loaded(book: Book) -> Journal:
    return load_journal(book.files, STREAM)


def written(book: Book) -> list[Chapter]:
    """The chapters that have prose."""
    return [chapter for chapter in book.chapters.values() if chapter.has_prose]


def unseen(book: Book, texts: Iterable[str]) -> list[Chapter]:
    """The written chapters of which more than `revision_limit` is in none of these objects.

    Sentences are compared wherever they stand, so a look outlasts small edits, splits and moves.
    """
    kept = set(texts)
    changed = [chapter for chapter in written(book) if digest(chapter.prose.as_read) not in kept]
    if not changed or not kept:
        return changed
    seen: set[str] = set()
    for object_id in kept:
        with suppress(UnreadableError):  # A text that is lost counts as not seen.
            seen.update(_sentences(objects.fetch_text(book.files, object_id)))
    limit = book.config.revision_limit
    return [chapter for chapter in changed if _new_share(chapter, seen) > limit]


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text)]


def _new_share(chapter: Chapter, seen: set[str]) -> float:
    sentences = _sentences(chapter.prose.as_read)
    new = sum(len(sentence) for sentence in sentences if sentence not in seen)
    return new / max(sum(map(len, sentences)), 1)
