"""Finds the review for a subject, for a journal's record, or for a subagent that is starting."""

from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.book_review import BookReview
from vellum.desks.book.reads.changes_review import ChangesReview
from vellum.desks.book.reads.chapter_meant import chapter_meant
from vellum.desks.book.reads.subject import BETA, CHANGES, Subject
from vellum.review.launch import dispatches_named

_READERS = {subject.role: subject for subject in (Subject(0), BETA, CHANGES)}


def review_on(
    book: Book, subject: Subject, *, since: bool = False, questions: Sequence[str] = ()
) -> BookReview:
    """With `since`, a returning beta reader is given only what is new to them."""
    if since and not subject.is_beta:
        fix = "Use `beta --since --reader NAME`."
        raise VellumError("`--since` is for a returning beta reader.", fix)
    kind = ChangesReview if subject.is_changes else BookReview
    return kind(book, subject, since=since, questions=questions)


def review_of(book: Book, subject: str) -> BookReview:
    """The read that the journal files under this subject."""
    whole = {BETA.id: BETA, CHANGES.id: CHANGES}
    return review_on(book, whole[subject] if subject in whole else Subject(int(subject.split()[1])))


def review_for(book: Book, agent_type: str, prompt: str) -> BookReview | None:
    """The read that a subagent is being started for, if it is a reader."""
    named = dispatches_named(book.reviews, prompt)
    if named:
        role = named[0].role
        if agent_type in _READERS and agent_type != role:
            raise VellumError(f"That prompt is for the {role}.", f"Give it to the {role}.")
        return review_of(book, named[0].subject)
    if agent_type not in _READERS:
        return None
    subject = _READERS[agent_type]
    if subject.chapter is None:
        return review_on(book, subject)
    chapter = chapter_meant(book, prompt)
    if chapter is None:
        raise VellumError(
            "The prompt does not say which one of the book's chapters the blind reader is for.",
            "Run `vellum read dispatch blind N`, and pass on the prompt that it prints.",
        )
    return review_on(book, Subject(chapter))
