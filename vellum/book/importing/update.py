"""`vellum import --update`: brings a revised manuscript back into its book."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vellum.book.chapter import Chapter, Matter
from vellum.book.export.edition import BODY
from vellum.book.importing.action import pictures_of, remarks
from vellum.book.importing.manuscript import Manuscript, read_manuscript
from vellum.book.importing.merging import merged
from vellum.book.importing.pieces import Piece
from vellum.book.project import Book
from vellum.book.prose.counting import HAN_AND_KANA
from vellum.book.reads.writer import note_reports
from vellum.book.renumbering.files import DRAFTS
from vellum.book.revision import Revision, compare, with_body
from vellum.book.rules import importing as rules
from vellum.book.snapshots import stage_snapshot
from vellum.core.change import Change, changing
from vellum.core.decoding import digest
from vellum.core.editing import new_document
from vellum.core.errors import VellumError
from vellum.core.outcome import Outcome
from vellum.core.wording import counted, slug

_WORD = re.compile(rf"[{HAN_AND_KANA}]|[^\W_{HAN_AND_KANA}]+")
_ALIKE = 0.3
"""The share of their phrases that two versions of one chapter have in common, at the least."""
Own = Chapter | Matter


class Updated(NamedTuple):
    outcome: Outcome
    revisions: list[Revision]


def update_book(
    source: Path,
    root: Path,
    *,
    split: str = "",
    dry_run: bool = False,
    progress: Callable[[str], None] = lambda step: None,
) -> Updated:
    """Replaces prose only. Chapters that the source lacks are left as they are."""
    manuscript = read_manuscript(source, split, progress)
    progress("Comparing it with the book")
    if dry_run:
        return _stage(Change(root), manuscript, source, dry_run=True)
    with changing(root) as change:
        return _stage(change, manuscript, source, dry_run=False)


def _stage(change: Change, manuscript: Manuscript, source: Path, *, dry_run: bool) -> Updated:
    book = Book(change.files)
    pages: list[Own] = [*book.front_matter, *book.chapters.values(), *book.back_matter]
    for problem in filter(None, (page.document.problem for page in pages)):
        raise problem
    pieces = [piece for piece in manuscript.pieces if piece.body.strip()]
    pairs = _matched(pieces, pages)
    if not pairs:
        cause = "Nothing in it matches a chapter of this book, so nothing was changed."
        fix = "Check that it is the right file, or import it with `--into` a new folder."
        raise VellumError(cause, fix, file=str(source))
    edits = {page.document.file: _revised(book, piece, page) for piece, page in pairs}
    if any(edits.values()):
        note_reports(change)  # A report from elsewhere is about the prose as it stands.
    revisions = []
    for file, data in edits.items():
        if data:
            change.edit(file, data)
            revisions.append(compare(file, change.files.data(file), data))
    paired = {id(piece) for piece, _ in pairs}
    strays = {_stage_draft(change, p): p.name for p in pieces if id(p) not in paired}
    texts = b"".join(change.staged(path) or b"" for path in change.written)
    for path, data in pictures_of(manuscript).items():
        if path.rpartition("/")[2].encode() in texts:
            change.write(path, data)
    findings = (
        *remarks(manuscript, source),
        *rules.update_unmatched(strays),
        *rules.update_not_applied(book, pairs, str(source)),
    )
    size = f"{len(revisions)} of the {counted(len(pairs), 'matching file')}"
    if not change.written:
        message = "Its prose is the same as the book's; nothing was changed."
    elif dry_run:
        message = f"This would update {size}. Nothing was written."
    else:
        undo = stage_snapshot(change, "before-update", f"update from {source.name}")
        message = f"Updated {size}. `vellum snapshot restore {undo}` undoes it."
    return Updated(Outcome(message, () if dry_run else change.written, findings), revisions)


def _revised(book: Book, piece: Piece, page: Own) -> bytes | None:
    file, old = page.document.file, page.document.body
    body = merged(old, piece.body, book.story.language)
    return None if body == old else with_body(book.files.data(file) or b"", file, body)


def _stage_draft(change: Change, piece: Piece) -> str:
    path = f"{DRAFTS}/returned-{slug(piece.name)[:40] or 'page'}-{digest(piece.body)[:6]}.md"
    if change.staged(path) is None:
        change.write(path, new_document({"title": piece.name}, piece.body))
    return path


def _phrases(body: str) -> set[int]:
    words = _WORD.findall(body.lower())
    return set(map(hash, zip(words, words[1:], words[2:], strict=False))) or {hash(tuple(words))}


def _matched(pieces: list[Piece], pages: list[Own]) -> list[tuple[Piece, Own]]:
    """By their prose, so that new numbers do no harm; one rewritten outright, by its heading."""
    own = [_phrases(page.prose.as_read) for page in pages]
    holders: dict[int, list[int]] = {}
    for index, phrases in enumerate(own):
        for phrase in phrases:
            holders.setdefault(phrase, []).append(index)
    scores = []
    for place, piece in enumerate(pieces):
        phrases = _phrases(piece.body)
        shared = Counter(index for phrase in phrases for index in holders.get(phrase, ()))
        for index, count in shared.items():
            score = count / max(len(phrases), len(own[index]))
            scores += [(-score, abs(place - index), place, index)] if score >= _ALIKE else []
    matches: dict[int, int] = {}
    for *_, place, index in sorted(scores):
        if place not in matches and index not in matches.values():
            matches[place] = index
    # Headings alone would match any other book's "Chapter 1".
    is_same_book = bool(matches)
    for place, piece in enumerate(pieces):
        free = [i for i in range(len(pages)) if i not in matches.values() and place not in matches]
        named = [i for i in free if _has_heading(pages[i], piece, by_number=is_same_book)]
        if len(named) == 1:
            matches[place] = named[0]
    return [(pieces[place], pages[index]) for place, index in sorted(matches.items())]


def _has_heading(page: Own, piece: Piece, *, by_number: bool) -> bool:
    title, label = slug(piece.heading.title), slug(piece.heading.label)
    if slug(page.title) and slug(page.title) in (title, label, slug(piece.name)):
        return True
    if not (by_number and isinstance(page, Chapter) and piece.division == BODY):
        return False
    is_retitled = bool(title and page.title)
    return not is_retitled and label == (slug(page.label) or f"chapter-{page.number}")
