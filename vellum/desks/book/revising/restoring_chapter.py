"""Puts back one chapter of a snapshot, wherever in the book it stands today."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.editing import with_fields
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import sentence_case
from vellum.desks.book.model import folders, layout
from vellum.desks.book.model.chapter import Chapter, load_chapter, load_outline
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.prose.kept_words import loses_most
from vellum.desks.book.revising.renumbering.files import DRAFTS, renumbered_chapter
from vellum.desks.book.revising.renumbering.labels import label_on_return
from vellum.desks.book.revising.revision import body_of, with_body
from vellum.desks.book.revising.snapshots import (
    AGENT_STEM,
    Snapshot,
    Then,
    chapter_in,
    chapter_path,
    chapter_then,
    restore_command,
)


class Restored(NamedTuple):
    """What the author is told of a restore."""

    what: str
    """The subject of a sentence: the book, a chapter, or a file in work/drafts/."""
    remarks: list[str]


def restore_chapter(change: Change, snapshot: Snapshot, chapter: int | Then) -> Restored:
    """Stages a chapter, which is named by today's number or by the one that it had."""
    if isinstance(chapter, Then):
        return _by_earlier_number(change, snapshot, chapter)
    return _by_todays_number(change, snapshot, chapter)


def _by_earlier_number(change: Change, snapshot: Snapshot, then: Then) -> Restored:
    files = change.files
    old_path, data = chapter_in(files, snapshot, then)
    number = snapshot.number_now(files, then)
    if number is None:
        return _set_aside(change, then, data, "That chapter has since left the book.")
    if other := _other_text_at(files, snapshot, number, data):
        why = f"Its place now holds the only copy of what was {other}, which stays."
        return _set_aside(change, then, data, why)
    path = chapter_path(files, number)
    if number != then.number:
        data = _as_numbered_now(files, old_path, data, number)
    change.edit(path, data)
    name = PrintedNumbers.of(change.view()).name(number)
    moved = [f"It was {layout.chapter_id(then.number)}.md then."] if number != then.number else []
    return Restored(sentence_case(name), moved)


def _by_todays_number(change: Change, snapshot: Snapshot, number: int) -> Restored:
    files = change.files
    then, old_path, data = chapter_then(files, snapshot, number)
    name = sentence_case(PrintedNumbers.of(files).name(number))
    remarks = []
    if then.number != number:
        doubt = f"{name} was {layout.chapter_id(then.number)}.md in {snapshot.name}."
        if number in snapshot.chapters(files):
            doubt += (
                f" For what was {layout.chapter_id(number)}.md then, "
                f"run `{restore_command(snapshot.name, Then(number))}`."
            )
            if snapshot.name.startswith(AGENT_STEM) and snapshot.reason:
                # It was taken for one chapter, which the author may know only by its old number.
                fix = f"For the one that has that number now, give {then}. Nothing was restored."
                raise VellumError(doubt, fix)
        remarks.append(doubt)
    if other := _other_text_at(files, snapshot, number, data):
        remarks.append(f"It held the only copy of what was {other}, which is now out of the book.")
    path = chapter_path(files, number)
    present = files.data(path)
    if then.number != number:
        data = _as_numbered_now(files, old_path, data, number)
    if old_path != path and present is not None:
        data = with_body(present, path, body_of(data, old_path))
    change.edit(path, data)
    return Restored(name, remarks)


def _chapters(files: Files) -> dict[int, Chapter]:
    return dict(folders.numbered(files, layout.CHAPTERS, load_chapter).by_number)


def _as_numbered_now(files: Files, old_path: str, data: bytes, number: int) -> bytes:
    """A chapter's earlier file, with the number, label, part and outline of its place today."""
    old = files.overlaid({old_path: data}).load(old_path, load_chapter)
    if old.document.problem:
        return data
    outline = folders.numbered(files, layout.OUTLINES, load_outline).by_number.get(number)
    data = renumbered_chapter(data, old, number, outline.file if outline else "")
    chapters = _chapters(files)
    present = chapters.get(number)
    fields: dict[str, object] = {}
    if (label := label_on_return(chapters, number, old.label)) != old.label:
        fields["label"] = label
    if present and present.document.fields and present.part != old.part:
        fields["part"] = present.part
    return with_fields(data, old_path, fields) if old.document.has_frontmatter else data


def _other_text_at(files: Files, snapshot: Snapshot, number: int, restored: bytes) -> str:
    """The file name of another of the snapshot's chapters, if only this place now holds its text.

    That is so after a join, and after a renumbering by hand, of which the journal knows nothing.
    """
    today = {n: _words(files.data(each.file), each.file) for n, each in _chapters(files).items()}
    present = today.pop(number, "")
    staying = [_words(restored, ""), *today.values()]
    for other, text in _texts_in(files, snapshot):
        is_only_here = not loses_most(text, present) and all(loses_most(text, t) for t in staying)
        if is_only_here:
            return f"{layout.chapter_id(other)}.md"
    return ""


def _texts_in(files: Files, snapshot: Snapshot) -> Iterator[tuple[int, str]]:
    for number, (path, kept) in snapshot.chapters(files).items():
        with suppress(UnreadableError):  # One lost copy must not keep another from coming back.
            yield number, _words(objects.fetch(files, kept), path)


def _words(data: bytes | None, path: str) -> str:
    """A chapter's body, or all that its file holds if that does not parse."""
    try:
        return body_of(data or b"", path)
    except UnreadableError:
        return decode_roughly(data)


def _set_aside(change: Change, then: Then, data: bytes, why: str) -> Restored:
    """Stages the chapter in work/drafts/, since it has no place of its own in the book."""
    stem = f"{DRAFTS}/restored-{then.number:02d}"
    paths = (f"{stem}.md" if copy == 1 else f"{stem}-{copy}.md" for copy in count(1))
    path = next(path for path in paths if change.files.data(path) in (None, data))
    change.edit(path, data)
    advice = "To have it in the book, make a place with `vellum chapter insert N` and copy it in."
    return Restored(f"The file {path}", [why, advice])
