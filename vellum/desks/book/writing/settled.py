"""The questions for the author when an agent's write gives or takes a chapter's acceptance."""

import re
from collections.abc import Iterator
from functools import partial

from vellum.core.storage.files import Files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import STATUSES, load_chapter
from vellum.desks.book.prose.kept_words import loses_most, share_kept
from vellum.desks.book.writing.accepted import accepted_text, prose_in, settled_status
from vellum.desks.guard import Objection, Write, ask

_COMMANDS = {"accepted": "vellum chapter accept", "final": "vellum chapter finalize"}
# A command that seems to set a status. It stays as text, so that few hooks compile it.
_ANY = "|".join(STATUSES)
_SETS_STATUS = rf"""(?ix)
      status \W .{{0,200}} \b ({_ANY}) \b (?!\.\w)    # status: accepted, but not draft.md
    | \b (?:{_ANY}) [/|#] ({_ANY}) \b                 # sed s/draft/final/
"""


def status_in(command: str) -> str:
    """The status that a command seems to give a chapter. Empty if it names none."""
    found = re.search(_SETS_STATUS, command)
    return (found[1] or found[2]).lower() if found else ""


def gives_status(book: Book, number: int, status: str, verb: str = "makes") -> Objection:
    """The question about making a chapter accepted or final."""
    command = f"{_COMMANDS[status]} {book.printed.argument(number)}"
    return ask(f"This {verb} {book.chapter_name(number)} {status}.", command)


def losses(write: Write, book: Book, number: int) -> Iterator[Objection]:
    """Yields a question if an accepted or final chapter would lose its status or most words."""
    status = settled_status(write.before, write.path)
    loss = _loss(write, number, status) if status else ""
    if loss:
        yield Objection(
            f"This {loss} {book.chapter_name(number)}, which is {status}.",
            asks=True,
            command=f"vellum chapter reopen {book.printed.argument(number)}",
            keep=partial(keep, write.before, write.path, number),
        )


def keep(before: Files, path: str, number: int) -> str:
    """Keeps a chapter in a snapshot, and says how to bring it back."""
    from vellum.desks.book.writing.accepted_copies import keep_chapter  # Only a question needs it.

    return keep_chapter(before, path, number)


def _loss(write: Write, number: int, status: str) -> str:
    """What the write takes, worded to come before the chapter's name. Empty if it takes little."""
    if write.after is None:
        if status_in(write.hint) not in ("", status, "final"):
            return "may take the status from"
        return "" if write.is_slight else "cannot be foreseen, and may take most of the words of"
    was, now = prose_in(write.before, write.path), prose_in(write.after, write.path)
    if loses_most(was, now):
        return f"keeps only {int(share_kept(was, now) * 100)}% of the words of"
    if settled_status(write.after, write.path) not in (status, "final"):
        stated = write.after.load(write.path, load_chapter).status
        return f"sets `status: {stated}` on" if stated else "takes the status from"
    accepted = None if was in now else accepted_text(write.before, write.path, number)
    if accepted and loses_most(accepted.prose, now):
        share = int(share_kept(accepted.prose, now) * 100)
        return f"and the agent's earlier changes keep only {share}% of the words of"
    return ""
