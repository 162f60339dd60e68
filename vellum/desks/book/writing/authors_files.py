"""The files, and the parts of files, that hold the author's own decisions about a book."""

from collections.abc import Iterator
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import load_document
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.files import Files
from vellum.core.wording import as_typed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.guard import Objection, Write, ask

_HOLDS = {
    layout.CONFIG: "the book's settings",
    layout.EXEMPTIONS: "the findings that you have dismissed",
    layout.VOICE_DEBT: "the voice debt, which only you may clear",
    layout.GENRES: "your own genres",
    layout.BASELINE: "the measures of your voice, to which the prose is held",
}


def objections(write: Write) -> Iterator[Objection]:
    """Yields a question if the write is to one of those files or parts."""
    path = write.path.lower()
    if path == layout.STORY:
        yield from _to_story(write)
    elif write.is_done and write.after and path == layout.VOICE_DEBT:
        # vellum itself clears what is mended, so only the loss of what is still owed counts.
        if _debt_cleared(write.before, write.after):
            yield ask("This clears voice debt that has not been mended.")
    elif about := _HOLDS.get(path):
        yield ask(f"{write.path} holds {about}.", _same_effect(write))


def _same_effect(write: Write) -> str:
    """The author's command that does what this write would. Empty if there is none."""
    with suppress(VellumError):  # A file that cannot be read is for the author to edit.
        if write.after and write.path == layout.VOICE_DEBT:
            ids = _debt_cleared(write.before, write.after)
            return f"vellum debt clear {' '.join(map(as_typed, ids))}" if ids else ""
        if write.after and write.path == layout.EXEMPTIONS:
            return _dismissal(write.before, write.after)
    return ""


def _debt_cleared(before: Files, after: Files) -> list[str]:
    """The ids of the debt that is still owed, and that the write takes off the list."""
    from vellum.desks.book.proofing.debt import Debt

    untouched = after.overlaid({layout.VOICE_DEBT: before.data(layout.VOICE_DEBT)})

    def open_ids(files: Files) -> set[str]:
        return {str(item.get("id")) for item in Debt(Book(files)).open}

    return sorted(open_ids(untouched) - open_ids(after))


def _dismissal(before: Files, after: Files) -> str:
    """The command that adds the same dismissal, if the write adds just one."""
    then, now = _dismissals(before), _dismissals(after)
    added = [entry for entry in now if entry not in then]
    if len(added) != 1 or len(now) != len(then) + 1 or not isinstance(added[0], dict):
        return ""
    key, reason = (str(added[0].get(name) or "") for name in ("key", "reason"))
    if not key or not reason or added[0].get("chapter") is not None:
        return ""
    return f"vellum dismiss {as_typed(key)} --reason {as_typed(reason)}"


def _dismissals(files: Files) -> list[object]:
    entries = (load_object(files, layout.EXEMPTIONS) or {}).get("exemptions")
    return entries if isinstance(entries, list) else []


def _to_story(write: Write) -> Iterator[Objection]:
    """Asks about a change of genre. The rest of the story's page is anyone's to write."""
    if write.after is None:
        if "genre" in write.hint.lower():
            yield ask("This may change the book's genre.")
        return
    then, now = (_genre(files, write.path) for files in (write.before, write.after))
    if then is not None and then.casefold() != (now or "").casefold():
        command = f"vellum genre set {as_typed(now)}" if now else ""
        yield ask("This changes the book's genre, by which its lengths are judged.", command)


def _genre(files: Files, path: str) -> str | None:
    """The genre that the page states, or empty. None if the page cannot be read."""
    if files.data(path) is None:
        return ""
    document = load_document(files, path)
    return None if document.problem else str(document.fields.get("genre") or "").strip()
