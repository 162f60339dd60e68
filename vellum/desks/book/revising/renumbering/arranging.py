"""Stages any new arrangement of the chapters, with everything that names them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.renumbered import ChaptersMoved
from vellum.desks.book.prose.printed_fields import comments_of
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.renumbering import inheriting, rules
from vellum.desks.book.revising.renumbering.files import Mover
from vellum.desks.book.revising.renumbering.followers import Follower
from vellum.desks.book.revising.renumbering.labels import relabelled
from vellum.desks.book.revising.renumbering.outlines import stage_outlines
from vellum.desks.book.revising.renumbering.places import Place, Plan, plan
from vellum.desks.book.revising.renumbering.shift import Shift
from vellum.desks.book.revising.revision import with_body
from vellum.desks.book.state.rebuild import stage_state

__all__ = ["Arranged", "Place", "stage_arrangement"]


class Arranged(NamedTuple):
    """What a new arrangement of the chapters comes to."""

    moved: dict[str, str]
    """Each file's old path and its new one."""
    files: list[str]
    """The path of each place."""
    drafts: dict[int, str]
    """Where in work/drafts/ each removed or absorbed chapter's file goes, by its old number."""
    findings: tuple[Finding, ...]
    """What is left for the author to decide."""
    stale: list[Subject]
    """The reads that held before and are stale after, by their new numbers."""


def stage_arrangement(change: Change, places: Sequence[Place], why: str) -> Arranged:
    """Stages the book as `places` has it. A chapter that no place names goes to work/drafts/.

    It takes no snapshot. If the order is today's, it writes only bodies and fields.
    """
    note_reports(change)  # A report from elsewhere is about the book as it stands.
    before = Book(change.view())
    planned = plan(places, before.chapters)
    shift = planned.shift
    _stage_bodies(change, before, places)
    moved: dict[str, str] = {}
    findings: list[Finding] = []
    if shift.is_still:
        _stage_fields(change, before, planned, moved)
    else:
        moved, findings = _stage_new_order(change, before, planned, why)
    if change.written and change.staged(state_files.TRACKING) is not None:
        findings += stage_state(change)
    after = Book(change.view())
    chapters = after.chapters
    return Arranged(
        moved=moved,
        files=[chapters[n].file if n in chapters else "" for n in planned.numbers],
        drafts={old: moved[before.chapters[old].file] for old in sorted(shift.gone)},
        findings=tuple(findings),
        stale=_gone_stale(before, after, shift),
    )


def _stage_bodies(change: Change, book: Book, places: Sequence[Place]) -> None:
    """Writes the new bodies under today's names, so that a heading in one is renumbered too."""
    for place in places:
        if place.old is None or place.body is None:
            continue
        chapter = book.chapters[place.old]
        if chapter.document.problem:
            raise chapter.document.problem
        if place.body != chapter.document.body:
            data = change.staged(chapter.file) or b""
            change.edit(chapter.file, with_body(data, chapter.file, place.body))
            if "word-count" in chapter.document.fields:
                set_fields(change, chapter.file, {"word-count": Prose(place.body).words})


def _stage_new_order(
    change: Change, before: Book, planned: Plan, why: str
) -> tuple[dict[str, str], list[Finding]]:
    """Stages the files, the labels and the journal. Returns the moves, and what is left to do."""
    shift = planned.shift
    mover = Mover(change, Book(change.view()), shift)
    mover.stage()
    _stage_fields(change, before, planned, mover.paths)
    stage_outlines(change, before, planned)
    moves = shift.moves(mover.highest)
    split = {
        str(number): str(place.split_from)
        for number, place in planned.places.items()
        if place.split_from is not None
    }
    joined = {str(old): str(number) for old, number in shift.joined.items()}
    Recorder(change, layout.STREAM).add(ChaptersMoved(dict(moves), why, split, joined))
    follower = Follower(change, shift, mover.paths)
    follower.stage_dismissals()
    follower.stage_voice_debt()
    after = Book(change.view())
    known = {shift.in_ids(finding.key) for finding in ledger_findings(before)}
    return mover.paths, [
        *rules.reference_removed(mover.orphans),
        *rules.note_not_renumbered(mover.unread_notes),
        *after.dismissals.open_among(f for f in ledger_findings(after) if f.key not in known),
    ]


def _stage_fields(change: Change, before: Book, planned: Plan, moved: Mapping[str, str]) -> None:
    """Sets each chapter's fields, and makes the files that are new."""
    dealt = relabelled(before.chapters, planned)
    targets = inheriting.shared_targets(before, planned.places)
    for number, place in planned.places.items():
        fields = dealt.get(number, {}) | dict(place.fields)
        inherited = inheriting.joined_fields(before, place) if place.absorbs else {}
        if number in targets:
            inherited["word-target"] = targets[number]
        if place.old is None:
            first = inheriting.first_fields(before, number, place)
            vacated = before.chapters.get(number)
            path = vacated.file if vacated else layout.chapter_path(number)
            frontmatter = {"title": ""} | fields | first | inherited | fields
            change.create(path, new_document(frontmatter, place.body or "\n"))
        elif inherited or fields:
            chapter = before.chapters[place.old]
            for name in ("title", "label", "part"):
                comments = comments_of(chapter.document.fields.get(name))
                if comments and name in fields:
                    fields[name] = f"{fields[name]} {comments}".strip()
            set_fields(change, moved.get(chapter.file, chapter.file), inherited | fields)


def _gone_stale(before: Book, after: Book, shift: Shift) -> list[Subject]:
    """The reads that the arrangement makes stale, by their new numbers."""
    held = [
        read.subject
        for read in all_reads(before)
        if read.binding not in (Binding.NO_REPORT, Binding.STALE)
    ]
    if not held:
        return []
    moved = []
    for subject in held:
        if subject.chapter is None:
            moved.append(subject)
        elif (now := shift(subject.chapter)) is not None:
            moved.append(Subject(now))
    lacking = (Binding.NO_REPORT, Binding.STALE)
    stale = {read.subject for read in all_reads(after) if read.binding in lacking}
    return [subject for subject in dict.fromkeys(moved) if subject in stale]
