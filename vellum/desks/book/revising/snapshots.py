"""Snapshots: the book's own files, kept in the object store, for authors who have no git."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.events import event
from vellum.core.storage.files import Files, inside
from vellum.core.storage.journal import Record, Recorder, load_journal
from vellum.core.wording import as_typed, counted, did_you_mean, sentence_case
from vellum.desks.book.model import folders, layout
from vellum.desks.book.model.chapter import load_chapter
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.model.renumbered import Moves, moves_since, numbers_since
from vellum.desks.book.revising.revision import Revision, compare

SETTINGS = (layout.CONFIG, layout.GENRES, layout.AVOID)
"""These say what the book is held to, whichever draft it is, so a restore leaves them alone."""
AGENT_STEM = "before-agent"
"""How the name begins of a snapshot that the hooks take."""
THEN = "then:"


@event("snapshot")
class SnapshotTaken(NamedTuple):
    """The journal's event for a snapshot."""

    name: str
    reason: str
    files: str
    """The id of an object that maps each path to an object."""
    settings: bool = False
    """Whether the change that it was taken before was to the settings, which then go back too."""


@event("restored")
class BookRestored(NamedTuple):
    """The journal's event for a restore of the whole book."""

    snapshot: str
    """The hash of the snapshot's record."""


class Then(NamedTuple):
    """A chapter by the number that its file had in a snapshot, which no renumbering changes."""

    number: int

    def __str__(self) -> str:
        return f"{THEN}{self.number}"


class Snapshot(NamedTuple):
    """A snapshot that the journal lists. Its files are fetched only when they are wanted."""

    record: Record
    name: str
    reason: str
    """The change that it was taken before. Empty if the author asked for it."""

    def listing(self, files: Files) -> dict[str, str]:
        """The id of the object that holds each file, by path."""
        listing_id = self.record.read(SnapshotTaken).files
        stored = json.loads(objects.fetch(files, listing_id))
        refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{listing_id}")
        return {p: kept for p, kept in stored["files"].items() if is_own(files.root, p)}

    def moves(self, files: Files) -> Moves:
        """How the chapters have been renumbered since."""
        return moves_since(load_journal(files, layout.STREAM), self.record)

    def chapters(self, files: Files) -> dict[int, tuple[str, str]]:
        """The path and the object of each chapter, by the number that it had."""
        found: dict[int, tuple[str, str]] = {}
        for path, kept in self.listing(files).items():
            folder, _, name = path.rpartition("/")
            if folder == layout.CHAPTERS and (number := layout.number_in_name(name)) is not None:
                found.setdefault(number, (path, kept))
        return found

    def number_now(self, files: Files, chapter: Then) -> int | None:
        """Today's number of one of its chapters. None if that has left the book."""
        journal = load_journal(files, layout.STREAM)
        return numbers_since(journal, self.record, [chapter.number])[chapter.number]


def is_own(root: Path, path: str) -> bool:
    """Whether a path lies in the folders that the author keeps."""
    return inside(root, path) == path and path.partition("/")[0] in layout.SOURCE_FOLDERS


def book_files(files: Files) -> list[str]:
    """The paths of all that the author keeps, less the packets and the map of the notes.

    Those can be made again.
    """
    visited: set[Path] = set()

    def below(folder: str) -> Iterator[str]:
        real = (files.root / folder).resolve()
        if folder != layout.PACKETS and real not in visited:
            visited.add(real)
            for name in files.names(folder):
                if name.endswith("/"):
                    yield from below(f"{folder}/{name[:-1]}")
                elif f"{folder}/{name}" != layout.NOTES_MAP:
                    yield f"{folder}/{name}"

    return [path for folder in layout.SOURCE_FOLDERS for path in below(folder)]


def all_snapshots(files: Files) -> list[Snapshot]:
    """Every snapshot, oldest first."""
    snapshots = []
    for record in load_journal(files, layout.STREAM).of(SnapshotTaken):
        taken = record.read(SnapshotTaken)
        snapshots.append(Snapshot(record, taken.name, taken.reason))
    return snapshots


def find_snapshot(files: Files, name: str | None) -> Snapshot:
    """The snapshot of this name, or with no name the newest. Raises if there is none."""
    every = all_snapshots(files)
    if not every and objects.is_record_missing(files):
        raise VellumError(
            "There are no snapshots: the hidden folder .vellum/, which holds them, is missing.",
            f"{objects.BRING_BACK} If you never took one, run `vellum snapshot NAME`.",
        )
    if not every:
        raise VellumError("There are no snapshots.", "Take one with `vellum snapshot NAME`.")
    named = [snapshot for snapshot in every if name in (None, snapshot.name)]
    if not named:
        hint = did_you_mean(name or "", (snapshot.name for snapshot in every))
        raise VellumError(f"There is no snapshot {name}.", f"{hint}See `vellum snapshot list`.")
    return named[-1]


def stage_snapshot(change: Change, stem: str, reason: str = "", files: Files | None = None) -> str:
    """Keep the files, by default as they stand on disk. Returns the name: the stem and a number."""
    taken = {snapshot.name for snapshot in all_snapshots(change.view())}
    numbered = (f"{stem}-{number}" for number in range(1, len(taken) + 2))
    name = next(name for name in numbered if name not in taken)
    return _stage(change, name, reason, files or change.files)


def _stage(change: Change, name: str, reason: str, files: Files) -> str:
    contents = {path: files.data(path, any_size=True) or b"" for path in book_files(files)}
    kept = {path: objects.keep(change, data) for path, data in contents.items()}
    listing = objects.keep(change, json.dumps({"schema_version": 1, "files": kept}))
    to_settings = any(map(is_setting, (*change.written, *change.removed)))
    Recorder(change, layout.STREAM).add(SnapshotTaken(name, reason, listing, to_settings))
    return name


def take_snapshot(root: Path, name: str = "") -> Outcome:
    """Keeps the book's files under this name, or under a numbered one."""
    name = " ".join(name.split())
    with changing(root) as change:
        if any(snapshot.name == name for snapshot in all_snapshots(change.files)):
            raise VellumError(f"There is already a snapshot {name}.", "Choose another name.")
        name = (
            _stage(change, name, "", change.files) if name else stage_snapshot(change, "snapshot")
        )
        size = counted(len(book_files(change.files)), "file")
    return Outcome(f"Kept {size} as the snapshot {name}.")


def restore_command(snapshot: str, chapter: Then) -> str:
    """The command that brings a chapter back, however the book is renumbered before it is run."""
    return f"vellum snapshot restore {as_typed(snapshot)} {chapter}"


def chapter_in(files: Files, snapshot: Snapshot, chapter: Then) -> tuple[str, bytes]:
    """The path and bytes of the chapter that had this number."""
    found = snapshot.chapters(files).get(chapter.number)
    if found is None:
        cause = f"The snapshot {snapshot.name} has no {layout.chapter_id(chapter.number)}.md."
        raise VellumError(cause, "See `vellum snapshot list`.")
    return found[0], objects.fetch(files, found[1])


def chapter_then(files: Files, snapshot: Snapshot, number: int) -> tuple[Then, str, bytes]:
    """The earlier number, path and bytes of the chapter that now has this number."""
    journal = load_journal(files, layout.STREAM)
    numbers = numbers_since(journal, snapshot.record, snapshot.chapters(files))
    for earlier, now in numbers.items():
        if now == number:
            return Then(earlier), *chapter_in(files, snapshot, Then(earlier))
    what = sentence_case(PrintedNumbers.of(files).name(number))
    cause = f"{what} is not in the snapshot {snapshot.name}."
    if number in numbers:
        fix = f"For what was {layout.chapter_id(number)}.md then, give {Then(number)}."
        raise VellumError(cause, fix)
    raise VellumError(cause, "See `vellum snapshot list`.")


def chapter_path(files: Files, number: int) -> str:
    chapter = folders.numbered(files, layout.CHAPTERS, load_chapter).by_number.get(number)
    return chapter.file if chapter else layout.chapter_path(number)


def differences(
    files: Files, snapshot: Snapshot, chapter: int | Then | None = None
) -> list[Revision]:
    """Lists the files that differ from the snapshot's.

    A chapter is compared with itself, wherever it has moved to.
    """
    if isinstance(chapter, Then):
        path, data = chapter_in(files, snapshot, chapter)
        number = snapshot.number_now(files, chapter)
        then = {f"{path} (as it was)" if number is None else chapter_path(files, number): data}
    elif chapter is not None:
        then = {chapter_path(files, chapter): chapter_then(files, snapshot, chapter)[2]}
    else:
        moves, then = snapshot.moves(files), {}
        for path, kept in snapshot.listing(files).items():
            folder, _, name = path.rpartition("/")
            now = moves.get(str(layout.number_in_name(name))) if folder == layout.CHAPTERS else None
            if now:
                path = chapter_path(files, int(now)) if now.isdecimal() else f"{path} (as it was)"
            then[path] = objects.fetch(files, kept)
    paths = sorted({*then, *(book_files(files) if chapter is None else ())})
    today = {path: files.data(path, any_size=True) for path in paths}
    differing = (path for path in paths if then.get(path) != today[path])
    return [compare(path, then.get(path), today[path]) for path in differing]


def is_setting(path: str) -> bool:
    return path.lower() in SETTINGS  # Some disks take Project-Config.json for the same file.
