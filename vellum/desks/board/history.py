"""The ledger against what is known of its past: git's HEAD, and the baseline in the journal.

The baseline is a fold. One record holds every entry and file; each later one holds what a verb
added. A record's entries must follow those of the records that it saw, so two machines' entries
may be merged in either order.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.git import git
from vellum.core.storage.journal import Journal, Record, Recorder, load_journal
from vellum.core.text.decoding import decode_roughly, digest
from vellum.desks.board import layout
from vellum.desks.board.ledger import LedgerEntry, entries_in
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import subject_of
from vellum.desks.board.read.prose import nfc
from vellum.desks.board.workspace import Workspace

_TARGET = subject_of(layout.TARGET)


@event("baseline")
class BoardBaseline(NamedTuple):
    """Every entry of a board's ledger, and every file that they account for."""

    subject: str
    """The workspace's folder."""
    entries: list[str]
    files: dict[str, str]
    accepted: str = ""
    """The hash of a ledger in git's HEAD that no longer binds."""


@event("logged")
class Logged(NamedTuple):
    """The entries that were added since, and the files that they account for."""

    subject: str
    entries: list[str]
    files: dict[str, str]
    merged: list[str] | None = None
    """New entries that stand among older ones."""


class Loss(NamedTuple):
    """An entry that is gone, changed or out of its order."""

    line: int
    witness: str
    """What knows of the entry, in words: git's HEAD, or a record in the journal."""
    text: str = ""


class Behind(NamedTuple):
    """What has changed since the output was last synced, and the entry of that sync."""

    ideas: tuple[str, ...]
    target_changed: bool
    sync: LedgerEntry | None


class LedgerMatcher:
    """Finds earlier entries in the ledger as it is."""

    def __init__(self, entries: Sequence[LedgerEntry]) -> None:
        self.entries = entries
        self._places: dict[str, list[int]] = {}
        for place, entry in enumerate(entries):
            self._places.setdefault(entry.hash, []).append(place)

    def follow(self, hashes: Iterable[str], start: int = 0) -> list[int | None]:
        """Returns the place of each hash, in order from `start`, or None where it is missing."""
        found: list[int | None] = []
        for wanted in hashes:
            places = self._places.get(wanted, [])
            index = bisect_left(places, start)
            if index < len(places):
                found.append(places[index])
                start = places[index] + 1
            else:
                found.append(None)
        return found

    def line_of_loss(self, found: list[int | None], start: int = 0) -> int:
        """Returns the line at which the first entry that `follow` missed should stand."""
        before = found[: found.index(None)]
        place = (before[-1] or 0) + 1 if before else start
        return self.entries[min(place, len(self.entries) - 1)].line if self.entries else 1

    def first_loss(self, earlier: Sequence[LedgerEntry], witness: str) -> Loss | None:
        """Returns the first of the earlier entries that is missing. `witness` is who had them."""
        found = self.follow(entry.hash for entry in earlier)
        if None not in found:
            return None
        return Loss(self.line_of_loss(found), witness, earlier[found.index(None)].text)


def ledger_in(files: Files, workspace: Workspace) -> LedgerMatcher:
    return LedgerMatcher(entries_in(decode_roughly(files.data(workspace.file(layout.LEDGER)))))


class BoardHistory:
    """Tells what the ledger has lost, which edits it lacks, and how far output is behind."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.ledger = ledger_in(board.files, board.workspace)
        self.journal: Journal = load_journal(board.files, layout.DESK)
        self._known: dict[int, set[str]] = {}
        """The records that account for each place in the ledger: two branches may both do so."""
        self._hashes: dict[str, str] = {}
        self._losses: list[Loss] = []
        records = self.journal.records
        starts = [n for n, r in enumerate(records) if r.is_a(BoardBaseline) and self._is_ours(r)]
        self._baseline = records[starts[-1]].read(BoardBaseline) if starts else None
        self._fold(records[starts[-1] :] if starts else ())

    def _is_ours(self, record: Record) -> bool:
        return record.read(Logged).subject == self.board.workspace.folder

    def _fold(self, records: Iterable[Record]) -> None:
        """Replays the journal from its last baseline, matching each record to the ledger."""
        ends: dict[str, int] = {}
        for record in records:
            start = max((ends.get(earlier, 0) for earlier in record.prev), default=0)
            ends[record.hash] = start
            if not record.is_a(BoardBaseline, Logged) or not self._is_ours(record):
                continue
            logged = record.read(Logged)  # A baseline has these fields too.
            for hashes, first in ((logged.merged or (), 0), (logged.entries, start)):
                found = self.ledger.follow(hashes, first)
                places = [place for place in found if place is not None]
                for place in places:
                    self._known.setdefault(place, set()).add(record.hash)
                ends[record.hash] = max([ends[record.hash], *(p + 1 for p in places)])
                if None in found:
                    line = self.ledger.line_of_loss(found, first)
                    self._losses.append(Loss(line, f"vellum's record of {record.time[:10]}"))
            self._hashes.update(logged.files)

    @cached_property
    def _committed(self) -> list[LedgerEntry] | None:
        """The ledger's entries in git's HEAD. None if git has no such file."""
        folder = self.board.workspace.root / self.board.workspace.folder
        data = git(folder, "show", f"HEAD:./{layout.LEDGER}")
        return None if data is None else entries_in(decode_roughly(data))

    @property
    def _committed_hash(self) -> str:
        return digest("".join(entry.hash for entry in self._committed or ()))

    @property
    def has_baseline(self) -> bool:
        return self._baseline is not None

    @property
    def is_checked(self) -> bool:
        """Whether there is any past to compare the ledger with."""
        return self.has_baseline or self._committed is not None

    @cached_property
    def loss(self) -> Loss | None:
        """The first entry that git's HEAD or the journal knows and the ledger lacks."""
        is_accepted = self._baseline and self._baseline.accepted == self._committed_hash
        if self._committed and not is_accepted:
            loss = self.ledger.first_loss(self._committed, "git's HEAD")
            if loss:
                return loss
        return self._losses[0] if self._losses else None

    @cached_property
    def hashes(self) -> dict[str, str]:
        """The hash of each idea, output document and the target, however its file is saved."""
        hashes = {}
        for page in self.board.pages.values():
            is_tracked = page.layer in (layout.IDEAS, layout.OUTPUT) or page.path == layout.TARGET
            if page.is_readable and is_tracked:
                text = nfc(decode_roughly(self.board.files.data(page.file))).rstrip()
                hashes[page.subject] = digest(text)[:16]
        return hashes

    @cached_property
    def changed(self) -> list[str]:
        """The subjects that are not as the baseline has them: edited, new or gone."""
        subjects = self._hashes.keys() | self.hashes.keys() if self._baseline else ()
        return sorted(s for s in subjects if self._hashes.get(s, "") != self.hashes.get(s, ""))

    @cached_property
    def unlogged(self) -> list[str]:
        """The changed subjects that no new entry of the ledger names."""
        new = (entry for n, entry in enumerate(self.ledger.entries) if n not in self._known)
        names = {name for entry in new for name in entry.names} if self.changed else set()
        return [subject for subject in self.changed if names.isdisjoint(_names_for(subject))]

    @cached_property
    def behind(self) -> Behind | None:
        """What has changed since the last sync. None while there is no output."""
        if not self.board.live(layout.OUTPUT):
            return None
        entries = self.ledger.entries
        last = max((n for n, entry in enumerate(entries) if entry.is_sync), default=-1)
        later = (*self._unseen_by(last), *entries[last + 1 :])
        names = {name for entry in later for name in entry.names}
        names.update(subject.lower() for subject in self.unlogged)
        ideas = sorted({idea for name in names if (idea := self._idea_named(name))})
        return Behind(tuple(ideas), _TARGET in names, entries[last] if last >= 0 else None)

    def _unseen_by(self, sync: int) -> list[LedgerEntry]:
        """Returns other branches' entries that a sync never saw, even if merged above it."""
        if sync not in self._known:
            return []
        seen = set(self._known[sync])
        for record in reversed(self.journal.records):
            if record.hash in seen:
                seen.update(record.prev)
        places = (n for n, records in self._known.items() if seen.isdisjoint(records))
        return [self.ledger.entries[n] for n in places]

    def _idea_named(self, name: str) -> str:
        """Returns the id of the idea that a name in the ledger stands for, or ""."""
        folder, _, stem = name.rpartition("/")
        if name in (_TARGET, *layout.LAYERS) or folder.partition("/")[0] not in ("", layout.IDEAS):
            return ""
        if stem in self.board.ideas:
            return self.board.ideas[stem].stem
        # A card that was since deleted or renamed by hand still left the output behind.
        return stem if name in self._hashes else ""

    def record(self, change: Change, after: "BoardHistory", *, accept: bool = False) -> None:
        """Adds to the baseline what the ledger now accounts for, and nothing that it does not."""
        entries = after.ledger.entries
        subject = self.board.workspace.folder
        recorder = Recorder(change, layout.DESK)
        if accept or not self.has_baseline:
            pending = {s: self._hashes.get(s, "") for s in self.unlogged}
            hashes = [entry.hash for entry in entries]
            accepted = self._committed_hash if accept else ""
            recorder.add(BoardBaseline(subject, hashes, after.hashes | pending, accepted))
            return
        end = max(self._known, default=-1)
        merged = [entry.hash for n, entry in enumerate(entries[: end + 1]) if n not in self._known]
        still = set(self.unlogged) & set(after.unlogged)
        files = {s: after.hashes.get(s, "") for s in after.changed if s not in still}
        added = [entry.hash for entry in entries[end + 1 :]]
        recorder.add(Logged(subject, added, files, merged or None))


def _names_for(subject: str) -> list[str]:
    """Lists the ways in which an entry may name a file."""
    parts = subject.lower().split("/")
    if parts[0] == layout.IDEAS:
        return ["/".join(parts), parts[-1], f"{layout.IDEAS}/{parts[-1]}"]
    folders = ("/".join(parts[:end]) for end in range(1, len(parts) + 1))
    return [*folders, "/".join(parts[1:])] if parts[1:] else parts
