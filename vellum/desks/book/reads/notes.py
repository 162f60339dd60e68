"""Puts the notes of a reader whom no report quotes where the author will find them."""

from vellum.core.storage.change import Change
from vellum.core.wording import slug
from vellum.desks.book.model import layout
from vellum.desks.book.prose.markdown import one_line, quoted
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.history import day_of
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion


def leave_notes(change: Change, subject: Subject, done: Completion, said: Assessment) -> str:
    """Stages a file of a reader's notes, and returns its path. Empty if they made none."""
    if not said.notes:
        return ""
    day = day_of(done.record)
    name = "-".join(filter(None, ("notes", subject.stem, slug(done.reader)[:40], done.reply[:4])))
    path = f"{layout.REPORTS}/{name}.md"
    if change.staged(path) is None:
        heading = f"# {one_line(done.reader)}, {day}: {said.verdict or 'no verdict'}"
        change.create(path, f"{heading}\n\n{quoted(said.notes)}\n".encode(errors="replace"))
    return path
