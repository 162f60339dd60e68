"""`vellum conflict pick`: settles conflicts as the author chose."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.document import parse_document
from vellum.core.formats.editing import with_fields
from vellum.core.storage.change import Change, changing
from vellum.core.text.decoding import decode
from vellum.core.wording import counted
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import OpenConflict, conflict_marker, open_conflicts
from vellum.desks.book.prose.conflicts import find_conflicts
from vellum.desks.book.prose.settling import Keep, settled
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.revision import body_of
from vellum.desks.book.revising.snapshots import stage_snapshot

Picks = Sequence[tuple[OpenConflict, Keep]]


def pick(root: Path, picks: Picks, *, dry_run: bool = False) -> Outcome:
    """Settles these conflicts, after a snapshot. Raises if one is no longer as it was shown."""
    size = counted(len(picks), "conflict")
    if dry_run:
        _stage(Change(root), picks)
        return Outcome(f"This would settle {size}. Nothing was written.")
    with changing(root) as change:
        note_reports(change)  # A report from elsewhere is about the prose as it stands.
        _stage(change, picks)
        stage_snapshot(change, "before-pick", f"settling {size}")
        book = Book(change.view())
        left, remains = len(open_conflicts(book)), conflict_marker(book)
    rest = f"{left:,} left, now numbered from 1." if left else "None is left."
    message = f"Settled {size}. {rest} `vellum undo` takes it back."
    return Outcome(message, change.written, tuple(remains))


def _stage(change: Change, picks: Picks) -> None:
    by_file: dict[str, list[tuple[OpenConflict, Keep]]] = {}
    for each, keep in picks:
        by_file.setdefault(each.location.file, []).append((each, keep))
    for file, own in by_file.items():
        change.edit(file, _settled_file(change.files.data(file) or b"", file, own))


def _settled_file(data: bytes, file: str, picks: Picks) -> bytes:
    text = decode(data, file)
    document = parse_document(text, file)
    shown = picks[0][0].page.document
    if document.body != shown.body:
        cause = "It has changed since its conflicts were shown, so nothing was written."
        raise VellumError(cause, "Run `vellum conflict pick` again.", file=file)
    # The conflicts are found again in the text as typed, so that its line ends stay as they are.
    head = "".join(text.lines[: document.body_line - 1])
    body = text.typed[len(head) :]
    as_typed = dict(zip(find_conflicts(shown.body).whole, find_conflicts(body).whole, strict=True))
    body = settled(body, [(as_typed[each.conflict], keep) for each, keep in picks], text.newline)
    data = text.encode(head + body)
    fields: dict[str, object] = {
        each.conflict.field: each.conflict.theirs
        for each, keep in picks
        if each.conflict.field and keep is Keep.THEIRS
    }
    if "word-count" in document.fields:
        fields["word-count"] = Prose(body_of(data, file)).words
    return with_fields(data, file, fields)
