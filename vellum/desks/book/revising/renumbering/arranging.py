"""Stages any new arrangement of the chapters, with everything that names them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.formats.lists import add_items
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.renumbered import ChaptersMoved
from vellum.desks.book.notes.keeping import keep_files_of_notes
from vellum.desks.book.prose.printed_fields import comments_of
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.mixing import stage_mixing
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.renumbering import inheriting, rules
from vellum.desks.book.revising.renumbering.files import Mover
from vellum.desks.book.revising.renumbering.followers import Follower
from vellum.desks.book.revising.renumbering.labels import relabelled
from vellum.desks.book.revising.renumbering.outlines import stage_outlines, stage_verbatim
from vellum.desks.book.revising.renumbering.passages import Passages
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
    keep_files_of_notes(change)
    before = Book(change.view())
    planned = plan(places, before.chapters)
    shift = planned.shift
    _stage_bodies(change, before, places)
    moved: dict[str, str] = {}
    findings: list[Finding] = []
    if not shift.is_still:
        moved, findings = _stage_new_order(change, planned, why)
    _stage_fields(change, before, planned, moved)
    stage_outlines(change, before, planned)
    findings += _stage_followers(change, before, planned, moved)
    stage_mixing(change, before)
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
    change: Change, planned: Plan, why: str
) -> tuple[dict[str, str], list[Finding]]:
    """Stages the moves, the references and the journal. Returns the moves, and what is left."""
    shift = planned.shift
    mover = Mover(change, Book(change.view()), shift)
    mover.stage()
    moves = shift.moves(mover.highest)
    split = {str(number): str(old) for number, old in planned.splits.items()}
    joined = {str(old): str(number) for old, number in shift.joined.items()}
    Recorder(change, layout.STREAM).add(ChaptersMoved(dict(moves), why, split, joined))
    left = [*rules.reference_removed(mover.orphans), *rules.note_not_renumbered(mover.unread_notes)]
    return mover.paths, left


def _stage_followers(
    change: Change, before: Book, planned: Plan, moved: Mapping[str, str]
) -> list[Finding]:
    """Stages what is known by its finding or its quote. Returns the faults that are new."""
    shift = planned.shift
    passages = Passages(before, Book(change.view()), planned)
    if shift.is_still and not passages.destinations:
        return []
    passages.stage_critiques(change)
    stage_verbatim(change, passages)
    follower = Follower(change, shift, moved, passages)
    follower.stage_dismissals()
    follower.stage_voice_debt()
    after = Book(change.view())
    known = {shift.in_ids(finding.key) for finding in ledger_findings(before)}
    halves = {shift(old) or 0: number for number, old in reversed(planned.splits.items())}
    return [
        *after.dismissals.open_among(f for f in ledger_findings(after) if f.key not in known),
        *rules.fact_may_have_moved(after, halves),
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
            lists = {k: list(v) for k, v in frontmatter.items() if isinstance(v, inheriting.Added)}
            change.create(path, new_document(frontmatter | lists, place.body or "\n"))
        elif inherited or fields:
            chapter = before.chapters[place.old]
            for name in ("title", "label", "part"):
                comments = comments_of(chapter.document.fields.get(name))
                if comments and name in fields:
                    fields[name] = f"{fields[name]} {comments}".strip()
            path = moved.get(chapter.file, chapter.file)
            if not chapter.document.has_frontmatter:  # Half a frontmatter would be a fault.
                whole = place._replace(body=place.body or chapter.document.body)
                set_fields(change, path, inheriting.first_fields(before, number, whole))
            for name, value in (inherited | fields).items():
                if isinstance(value, inheriting.Added):
                    add_items(change, path, name, value)
                else:
                    set_fields(change, path, {name: value})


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
