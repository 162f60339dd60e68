"""Compares a sealed text with the present one.

A seal from before a Demolition Log was private holds the log too. Its reader saw all that goes
out today, so the log is no difference.
"""

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.demolition import split_off_logs
from vellum.desks.book.prose.text import fingerprint_of
from vellum.desks.book.reads.subject import Subject
from vellum.review.seal import Seal, SealedPart, seal_hash


def sealed_text(book: Book, part: SealedPart) -> str:
    """The story that the reader was given."""
    text = objects.fetch_text(book.files, part.object)
    story, logs = split_off_logs(text)
    return story.strip() if logs else text


def story_hash(book: Book, part: SealedPart) -> str:
    """The hash that this part would be sealed with today."""
    try:
        story, logs = split_off_logs(objects.fetch_text(book.files, part.object))
    except VellumError:
        return part.hash  # Without the text, only the very same hash can match.
    return fingerprint_of(story.strip()) if logs else part.hash


def is_same_story(book: Book, part: SealedPart, fingerprint: str) -> bool:
    """Whether a sealed part holds the prose with this fingerprint, apart from any log."""
    return part.hash == fingerprint or story_hash(book, part) == fingerprint


def is_present(book: Book, subject: Subject, seal: Seal) -> bool:
    """Whether the seal is of the text as it stands."""
    chapters = subject.chapters(book)
    return len(chapters) == len(seal.parts) and all(
        is_same_story(book, part, chapter.prose.fingerprint)
        for part, chapter in zip(seal.parts, chapters, strict=True)
    )


def present_hash_with_logs(book: Book, subject: Subject) -> str:
    """The hash that an older carry names for the text as it stands."""
    chapters = subject.chapters(book)
    return seal_hash(SealedPart("", c.prose.fingerprint_with_logs, "") for c in chapters)
