"""Keeps a chapter that loses most of its words, and tells the author of each text that has."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.core.storage.journal import load_journal
from vellum.core.wording import sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.prose.kept_words import guts, loses_most, words_left
from vellum.desks.book.writing import own_texts, settled
from vellum.desks.book.writing.accepted import accepted_text, prose_in, settled_status
from vellum.desks.guard import Objection, Write
from vellum.desks.session import Session

AT_RISK = "texts at risk"
"""The session's key for a list of `_AtRisk`."""


class _AtRisk(NamedTuple):
    """A text that was kept before an agent's write, and may lose its words by it."""

    path: str
    copy: str
    """The name of its copy in the session's cache."""
    way_back: str
    since: str
    """The hash of the journal's last record then, from which a chapter is followed if it moves."""
    awaits_write: bool
    """The author was asked, and has yet to be shown what came of the write."""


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
    asked = not (objection.only_keeps or write.is_done)
    keep = partial(_keep_and_note, session, write.before, write.path, objection.keep, asked=asked)
    return objection._replace(keep=keep)


def _keep_and_note(
    session: Session, before: Files, path: str, keep: Callable[[], str], *, asked: bool = False
) -> str:
    way_back = keep()
    number = _chapter_at(path)
    accepted = None if number is None else accepted_text(before, path, number)
    text = accepted.prose if accepted else _text(before, path)
    records = load_journal(Files(before.root), layout.STREAM).records
    since = records[-1].hash if records else ""
    with suppress(OSError), session.locked():  # The lasting copy does not rest on the cache.
        copy = session.keep(text.encode(errors="replace"))
        others = [each for each in _at_risk(session) if (each.path, each.copy) != (path, copy)]
        session.put(AT_RISK, [*others, _AtRisk(path, copy, way_back, since, asked)])
    return way_back


def _at_risk(session: Session) -> list[_AtRisk]:
    return [_AtRisk(*each) for each in session.get(AT_RISK, [])]


def _has_lost(files: Files, path: str) -> str:
    number = _chapter_at(path)
    name = path if number is None else sentence_case(PrintedNumbers.of(files).name(number))
    return f"{name} has lost most of its words"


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
                yield f"{_has_lost(earlier, path)}. {_keep_and_note(session, earlier, path, keep)}"


def _kept_by_vellum(before: Files, path: str) -> bool:
    """Whether one of vellum's commands has since taken a snapshot with the file as it was."""
    from vellum.desks.book.revising.snapshots import AGENT_STEM, all_snapshots

    now = Files(before.root)
    since = all_snapshots(now)[len(all_snapshots(before)) :]
    by_command = (s for s in since if s.reason and not s.name.startswith(AGENT_STEM))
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


def just_lost(session: Session, files: Files, paths: Sequence[str]) -> Iterator[str]:
    """A line for each of these texts that has lost its words by a write that the author allowed.

    A host may show the question so that its reason cannot be seen.
    """

    def is_due(text: _AtRisk) -> bool:
        return text.awaits_write and text.path in paths

    if not any(map(is_due, _at_risk(session))):
        return
    with session.locked():
        texts = _at_risk(session)
        session.put(AT_RISK, [t._replace(awaits_write=False) if is_due(t) else t for t in texts])
    yield from filter(None, (_notice(session, files, text) for text in filter(is_due, texts)))


def notices(session: Session, files: Files) -> Iterator[str]:
    """A line for each kept text whose words have in fact gone. Each is given at one stop."""
    with session.locked():
        texts = _at_risk(session)
        session.pop(AT_RISK)
    yield from filter(None, (_notice(session, files, text) for text in texts))


def _notice(session: Session, files: Files, text: _AtRisk) -> str:
    """What has gone from a text, and how to bring it back. Empty if most of it is still there."""
    has_lost = guts if _chapter_at(text.path) is None else loses_most
    try:
        path = _path_now(files, text)
        if path is None:
            return ""  # The command that took it out of the book has said where it went.
        was, now = session.copy(text.copy).read_text(encoding="utf-8"), _text(files, path)
        if not has_lost(was, now):
            return ""
        left, total = words_left(was, now)
        return f"{_has_lost(files, path)}: {left:,} of {total:,} are left. {text.way_back}"
    except (OSError, VellumError):  # In doubt, the author is told where the copy is.
        return f"{text.path} may have lost most of its words. {text.way_back}"


def _path_now(files: Files, text: _AtRisk) -> str | None:
    """Where the text stands today. None for a chapter that a command has taken out of the book."""
    from vellum.desks.book.model.renumbered import numbers_since
    from vellum.desks.book.revising.snapshots import chapter_path

    number = _chapter_at(text.path)
    journal = load_journal(files, layout.STREAM)
    record = next((each for each in journal.records if each.hash == text.since), None)
    if number is None or record is None:
        return text.path
    now = numbers_since(journal, record, [number])[number]
    return None if now is None else chapter_path(files, now)
