"""`vellum import --update`: brings a revised manuscript back into its book."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document
from vellum.core.storage.change import Change, changing
from vellum.core.text.decoding import digest
from vellum.core.wording import counted, slug
from vellum.desks.book.importing import rules as rules
from vellum.desks.book.importing.action import pictures_of, remarks
from vellum.desks.book.importing.combining import combined
from vellum.desks.book.importing.manuscript import Manuscript
from vellum.desks.book.importing.matching import BookPage, matched, run_together
from vellum.desks.book.importing.merging import merged
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.sent import Sent, note_import
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.source_file import remember_source
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.renumbering.files import DRAFTS
from vellum.desks.book.revising.revision import Revision, compare, with_body
from vellum.desks.book.revising.snapshots import stage_snapshot


class Updated(NamedTuple):
    """The result of an update: how each file changed, and what was read."""

    outcome: Outcome
    revisions: list[Revision]
    manuscript: Manuscript


def update_book(
    manuscript: Manuscript,
    source: Path,
    root: Path,
    *,
    dry_run: bool = False,
    progress: Callable[[str], None] = lambda step: None,
) -> Updated:
    """Lays a revised manuscript over the book, after a snapshot.

    It replaces prose only. Chapters that the source lacks are left as they are.
    """
    progress("Comparing it with the book")
    if dry_run:
        return _stage(Change(root), manuscript, source, dry_run=True)
    with changing(root) as change:
        remember_source(change, source, manuscript.options)
        return _stage(change, manuscript, source, dry_run=False)


def _stage(change: Change, manuscript: Manuscript, source: Path, *, dry_run: bool) -> Updated:
    book = Book(change.files)
    pages: list[BookPage] = [*book.front_matter, *book.chapters.values(), *book.back_matter]
    for page in pages:
        if page.document.problem:
            raise page.document.problem
    pieces = [piece for piece in manuscript.pieces if piece.body.strip()]
    pairs = matched(pieces, pages)
    joined = list(run_together(pieces, pages, pairs))
    for whole, parts in joined:
        place = next(index for index, piece in enumerate(pieces) if piece is whole)
        pieces[place : place + 1] = [share for share, _ in parts]
        pairs = [pair for pair in pairs if pair[0] is not whole] + parts
    places = {id(piece): place for place, piece in enumerate(pieces)}
    pairs.sort(key=lambda pair: places[id(pair[0])])
    if not pairs:
        cause = "Nothing in it matches a chapter of this book, so nothing was changed."
        fix = "Check that it is the right file, or import it with `--into` a new folder."
        raise VellumError(cause, fix, file=str(source))
    named = [start for each in manuscript.sources for start in each.exported_from]
    reviser = _Reviser(book, Sent(change.files, named, source))
    edits = {page.document.file: reviser.revised(piece, page) for piece, page in pairs}
    if any(edits.values()):
        note_reports(change)  # A report from elsewhere is about the prose as it stands.
    revisions = []
    for file, data in edits.items():
        if data:
            change.edit(file, data)
            revisions.append(compare(file, change.files.data(file), data))
    paired = {id(piece) for piece, _ in pairs}
    strays = {_stage_draft(change, p): p.name for p in pieces if id(p) not in paired}
    _stage_pictures(change, manuscript)
    findings = (
        *remarks(manuscript, source),
        *rules.update_unmatched(strays),
        *rules.update_overwrites(reviser.overwritten),
        *rules.update_joined([[page.document.file for _, page in parts] for _, parts in joined]),
        *rules.update_not_applied(book, pairs, str(source)),
    )
    size = f"{len(revisions)} of the {counted(len(pairs), 'matching file')}"
    if not change.written:
        message = "It has no changes that the book lacks; nothing was changed."
    elif dry_run:
        message = f"This would update {size}. Nothing was written."
    else:
        undo = stage_snapshot(change, "before-update", f"update from {source.name}")
        if not named:
            note_import(change, source, pieces)
        message = f"Updated {size}. `vellum snapshot restore {undo}` undoes it."
    message += manuscript.encoding_remark
    outcome = Outcome(message, () if dry_run else change.written, findings)
    return Updated(outcome, revisions, manuscript)


class _Reviser:
    def __init__(self, book: Book, sent: Sent) -> None:
        self._files, self._language, self._sent = book.files, book.story.language, sent
        self.overwritten: list[str] = []
        """The files in which the returned prose replaces what was written since the export."""

    def revised(self, piece: Piece, page: BookPage) -> bytes | None:
        """The page's file with the piece's prose in it, or None if that changes nothing."""
        file, old = page.document.file, page.document.body
        data = self._files.data(file) or b""
        body = merged(old, piece.body, self._language)
        if body != old and self._sent.lacks(data):
            body = self._keeping_later_work(piece, page, body)
        return None if body == old else with_body(data, file, body)

    def _keeping_later_work(self, piece: Piece, page: BookPage, replaced: str) -> str:
        """The revised body, keeping if it can what the author has written since it was sent."""
        original = self._sent.original_of(piece.body)
        if original is not None:
            if Prose(original).as_read == page.prose.as_read:
                return replaced
            editors = merged(original, piece.body, self._language)
            if editors == original:
                return page.document.body
            if both := combined(original, page.document.body, editors):
                return both
        if Prose(replaced).as_read != page.prose.as_read:
            self.overwritten.append(page.document.file)
        return replaced


def _stage_pictures(change: Change, manuscript: Manuscript) -> None:
    """Stages those of the manuscript's pictures that a changed file shows."""
    texts = b"".join(change.staged(path) or b"" for path in change.written)
    for path, data in pictures_of(manuscript).items():
        if path.rpartition("/")[2].encode() in texts:
            change.write(path, data)


def _stage_draft(change: Change, piece: Piece) -> str:
    path = f"{DRAFTS}/returned-{slug(piece.name)[:40] or 'page'}-{digest(piece.body)[:6]}.md"
    if change.staged(path) is None:
        change.write(path, new_document({"title": piece.name}, piece.body))
    return path
