"""Keeps a chapter that loses most of its words, and tells the author of each text that has."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.core.wording import sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.writing import own_texts, settled
from vellum.desks.book.writing.accepted import accepted_text, prose_in, settled_status
from vellum.desks.book.writing.kept_words import guts, loses_most
from vellum.desks.guard import Objection, Write
from vellum.desks.session import Session

AT_RISK = "texts at risk"
"""For each path, the copies in the session's cache, each with what to say if its words go."""


def _chapter_at(path: str) -> int | None:
    folder, _, name = path.rpartition("/")
    return layout.number_in_name(name) if folder == layout.CHAPTERS else None


def _text(files: Files, path: str) -> str:
    return own_texts.text_in(files, path) if _chapter_at(path) is None else prose_in(files, path)


def precautions(write: Write) -> Iterator[Objection]:
    """Has a draft kept, with no question, before a write that may take most of its words."""
    number = _chapter_at(write.path)
    if number is None or write.is_done or settled_status(write.before, write.path):
        return
    if write.after is None and (write.is_slight or write.in_place):
        return  # Those are seldom losses, so the copy in the cache will do until it is known.
    now = prose_in(write.after, write.path) if write.after else ""
    if guts(prose_in(write.before, write.path), now):
        keep = partial(settled.keep, write.before, write.path, number)
        yield Objection("", asks=True, keep=keep, only_keeps=True)


def noting(session: Session, write: Write, objection: Objection) -> Objection:
    """The same objection, but the copy that it keeps is remembered for the agent's stop."""
    if objection.keep is None:
        return objection
    keep = partial(_keep_and_note, session, write.before, write.path, objection.keep)
    return objection._replace(keep=keep)


def _keep_and_note(session: Session, before: Files, path: str, keep: Callable[[], str]) -> str:
    way_back = keep()
    number = _chapter_at(path)
    accepted = None if number is None else accepted_text(before, path, number)
    text = accepted.prose if accepted else _text(before, path)
    with suppress(OSError), session.locked():  # The lasting copy does not rest on the cache.
        at_risk = session.get(AT_RISK, {})
        copy = session.keep(text.encode(errors="replace"))
        at_risk.setdefault(path, {})[copy] = f"{_has_lost(before, path)} {way_back}"
        session.put(AT_RISK, at_risk)
    return way_back


def _has_lost(files: Files, path: str) -> str:
    number = _chapter_at(path)
    name = path if number is None else sentence_case(PrintedNumbers.of(files).name(number))
    return f"{name} has lost most of its words."


def after_writes(session: Session, paths: Sequence[str], before: Files) -> Iterator[str]:
    """Keeps each chapter that has lost most of its words, at once or bit by bit, and says so."""
    now = Files(before.root)
    for path in paths:
        number = _chapter_at(path)
        if number is None or before.data(path) is None:
            continue
        prose = prose_in(now, path)
        first = before if settled_status(before, path) else _as_found(session, before, path)
        lost = [
            each for each in dict.fromkeys((first, before)) if guts(prose_in(each, path), prose)
        ]
        with suppress(OSError):
            found = now if lost else first
            session.put(f"found {path}", [session.keep(found.data(path) or b""), now.digest(path)])
        if lost and not _kept_by_vellum(before, path):
            for earlier in reversed(lost):  # The newest snapshot may already hold the later one.
                keep = partial(settled.keep, earlier, path, number)
                yield f"{_has_lost(earlier, path)} {_keep_and_note(session, earlier, path, keep)}"


def _kept_by_vellum(before: Files, path: str) -> bool:
    """Whether one of vellum's commands has since taken a snapshot with the file as it was."""
    from vellum.desks.book.revising.snapshots import all_snapshots

    now = Files(before.root)
    since = all_snapshots(now)[len(all_snapshots(before)) :]
    by_command = (s for s in since if s.reason and not s.name.startswith("before-agent"))
    with suppress(VellumError):  # A snapshot that cannot be read keeps nothing.
        return any(each.listing(now).get(path) == before.digest(path) for each in by_command)
    return False


def _as_found(session: Session, before: Files, path: str) -> Files:
    """The book with a draft as it was before the agent's unbroken run of changes to it."""
    copy, left_as = session.get(f"found {path}", ("", ""))
    if left_as == before.digest(path) and copy != left_as:
        with suppress(OSError):
            return before.overlaid({path: session.copy(copy).read_bytes()})
    return before


def notices(session: Session, files: Files) -> Iterator[str]:
    """A line for each kept text whose words have in fact gone. Each is given once."""
    with session.locked():
        at_risk = session.pop(AT_RISK, {})
    for path, copies in at_risk.items():
        has_lost = guts if _chapter_at(path) is None else loses_most
        for copy, notice in copies.items():
            try:
                was = session.copy(copy).read_text(encoding="utf-8")
                if has_lost(was, _text(files, path)):
                    yield notice
            except (OSError, VellumError):  # In doubt, the author is told where the copy is.
                yield notice
