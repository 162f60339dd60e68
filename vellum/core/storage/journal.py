"""The journal: append-only streams of records, each chained to those before it by hash.

Two machines may both append, so a stream is a graph. A record names every head that it saw.
"""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.events import Event, ShapeError, event, from_data, name_of, to_data
from vellum.core.storage.files import Files
from vellum.core.system import times
from vellum.core.text.decoding import digest
from vellum.core.wording import counted

FOLDER = ".vellum/journal"
VERSION = 1
_GIT_ATTRIBUTES = b"* -text\njournal/*.jsonl merge=union\n"


@event("repaired")
class Repaired(NamedTuple):
    """Damaged lines were set aside."""

    lines: list[str]
    """Their ids in the object store."""
    lost: list[str]
    """The hashes by which other records know the lost ones."""
    voids: list[str]
    """The subjects that the lost records were about."""
    unknown: bool
    """Whether any was lost without a trace of its subject."""


class _Envelope(NamedTuple):
    """What a line holds besides its version and its hash."""

    prev: list[str]
    time: str
    event: str
    data: dict[str, Any]


class Record(NamedTuple):
    """One line of the journal. `prev` holds the hashes of the records that it follows."""

    hash: str
    prev: tuple[str, ...]
    time: str
    event: str
    data: dict[str, Any]
    """As stored. `read` gives it a type."""
    location: Location = Location(FOLDER)

    def is_a(self, *kinds: type[NamedTuple]) -> bool:
        """Whether it records one of these events."""
        return self.event in map(name_of, kinds)

    def read(self, kind: type[Event], within: str = "") -> Event:
        """Its fields as `kind` declares them, or those of the object in the field `within`.

        A record that does not fit is an error: to skip it could drop a rejection.
        """
        try:
            return from_data(kind, self.data[within] if within else self.data)
        except ShapeError as error:
            raise self.unreadable(str(error)) from None

    def unreadable(self, field: str) -> UnreadableError:
        """The error for a record in which this field is missing or makes no sense."""
        return UnreadableError(
            f"This journal record has no `{field}` that vellum can read.",
            "Upgrade vellum, or restore the file from git or a backup. "
            "Failing that, delete the line and run `vellum journal repair`.",
            file=self.location.file,
            line=self.location.line,
        )


class Damage(NamedTuple):
    """An edited line, or the place of a record that follows a missing one."""

    location: Location
    hash: str
    """The hash by which other records know the lost one."""
    line: bytes = b""
    """The edited line; empty if the record is missing."""
    subject: str = ""
    """What the edited line says that it was about."""


class Journal:
    """One stream's intact records, in order, and the damage that was found among them."""

    def __init__(self, records: Iterable[Record], damage: Iterable[Damage] = ()) -> None:
        self._by_hash = {record.hash: record for record in records}
        self.records = tuple(_in_order(self._by_hash))
        self.damage = tuple(damage)
        self._position = {record.hash: index for index, record in enumerate(self.records)}

    @property
    def heads(self) -> tuple[str, ...]:
        """The hashes of the records that no other follows."""
        followed = {earlier for record in self.records for earlier in record.prev}
        return tuple(sorted(self._by_hash.keys() - followed))

    def of(self, *kinds: type[NamedTuple]) -> list[Record]:
        """The records of these events, in order."""
        names = set(map(name_of, kinds))
        return [record for record in self.records if record.event in names]

    def read(self, kind: type[Event]) -> list[Event]:
        """Every event of this kind, in order."""
        return [record.read(kind) for record in self.of(kind)]

    def position(self, record: Record) -> int:
        return self._position[record.hash]

    def find(self, hashes: Iterable[str]) -> list[Record]:
        """The records with these hashes, less any that is lost."""
        return [self._by_hash[key] for key in hashes if key in self._by_hash]

    def leading_to(self, records: Iterable[Record]) -> list[Record]:
        """These records and all that they follow, in order."""
        reached = {record.hash for record in records}
        for record in reversed(self.records):
            if record.hash in reached:
                reached.update(record.prev)
        return [record for record in self.records if record.hash in reached]

    def follows(self, later: Record, earlier: Record) -> bool:
        """Whether one record was written with the other in sight."""
        return self.latest([earlier, later]) == [later]

    def reordered(self, records: Sequence[Record]) -> "Journal":
        """The same journal, with these records last and in this order, which respects ancestry."""
        placed = {record.hash for record in records}
        journal = copy(self)
        journal.records = (*(each for each in self.records if each.hash not in placed), *records)
        journal._position = {record.hash: index for index, record in enumerate(journal.records)}
        return journal

    def latest(self, records: Sequence[Record]) -> list[Record]:
        """Those of these records that none of the others follows. Several are concurrent."""
        floor = min(map(self.position, records), default=0)
        ancestors: set[str] = set()
        pending = [earlier for record in records for earlier in record.prev]
        while pending:
            earlier = pending.pop()
            if earlier not in ancestors and self._position.get(earlier, -1) >= floor:
                ancestors.add(earlier)
                pending.extend(self._by_hash[earlier].prev)
        return [record for record in records if record.hash not in ancestors]


def _in_order(records: dict[str, Record]) -> Iterator[Record]:
    """Yields the records ordered by ancestry, then time, then hash."""
    waiting = {key: sum(p in records for p in record.prev) for key, record in records.items()}
    followers: dict[str, list[Record]] = {}
    for record in records.values():
        for earlier in record.prev:
            followers.setdefault(earlier, []).append(record)
    ready = sorted((records[key].time, key) for key, count in waiting.items() if not count)
    while ready:
        _, key = heapq.heappop(ready)
        yield records[key]
        for follower in followers.get(key, ()):
            waiting[follower.hash] -= 1
            if not waiting[follower.hash]:
                heapq.heappush(ready, (follower.time, follower.hash))


def stream_of(name: str) -> str:
    """The stream that a file holds, so that a sync tool's copy counts as part of it."""
    end = next((i for i, char in enumerate(name) if not (char.isalnum() or char == "_")), None)
    return name[:end]


def load_journal(files: Files, stream: str) -> Journal:
    """Reads a stream from all of its files, and finds its edited and missing records.

    A stream's name holds only letters, digits and underscores.
    """
    placed: dict[str, Record] = {}
    edited: list[Damage] = []
    for name in files.names(FOLDER):
        if name.endswith(".jsonl") and stream_of(name) == stream:
            good, bad = files.load(f"{FOLDER}/{name}", _load_lines)
            placed.update((record.hash, record) for record in good)
            edited += bad
    repairs = [record.read(Repaired) for record in placed.values() if record.is_a(Repaired)]
    set_aside = {object_id for repair in repairs for object_id in repair.lines}
    edited = [damage for damage in edited if digest(damage.line) not in set_aside]
    known = set(placed)
    known.update(damage.hash for damage in edited)
    for repair in repairs:
        known.update(repair.lost)
    missing = []
    for record in placed.values():
        for earlier in record.prev:
            if earlier not in known:
                missing.append(Damage(record.location, earlier))
    return Journal(placed.values(), edited + missing)


def _load_lines(files: Files, path: str) -> tuple[list[Record], list[Damage]]:
    """Sorts one file's lines into intact records and edited lines. Torn lines are skipped."""
    good, bad = [], []
    data = (files.data(path) or b"").removeprefix(b"\xef\xbb\xbf")
    for number, line in enumerate(data.splitlines(), 1):
        try:
            members = json.loads(line)
            claimed = str(members.pop("hash", ""))
        except (ValueError, AttributeError, TypeError, RecursionError):
            if not _is_torn(line):
                bad.append(Damage(Location(path, number), "", line))
            continue
        is_intact = claimed == digest(_canonical(members))
        if is_intact and members.get("v") != VERSION:
            cause = f"This record is in format {members.get('v')}; this vellum reads {VERSION}."
            raise UnreadableError(cause, "Upgrade vellum.", file=path, line=number)
        if is_intact and (record := _as_record(claimed, members, Location(path, number))):
            good.append(record)
        else:
            details = members.get("data")
            subject = details.get("subject", "") if isinstance(details, dict) else ""
            bad.append(Damage(Location(path, number), claimed, line, str(subject)))
    return good, bad


def _as_record(claimed: str, members: dict[str, Any], location: Location) -> Record | None:
    """Makes a record of a line's members.

    None if the line lacks what the journal itself needs, so that a repair can set it aside.
    """
    try:
        prev, time, name, data = from_data(_Envelope, members)
        if name == name_of(Repaired):
            from_data(Repaired, data)
        has_zone = datetime.fromisoformat(time).tzinfo is not None
    except ValueError:
        return None
    return Record(claimed, tuple(prev), time, name, data, location) if has_zone else None


def _is_torn(line: bytes) -> bool:
    """Whether a crash cut this line short: it lacks a record's end, where the hash is."""
    text = line.replace(b"\0", b"").strip()  # A journal saved again as UTF-16 is not torn.
    return b'"hash":' not in text or (text.startswith(b"{") and not text.endswith(b'"}'))


def _canonical(members: dict[str, Any]) -> str:
    return json.dumps(members, sort_keys=True, separators=(",", ":"))


class Recorder:
    """Appends to one stream as part of a change."""

    def __init__(self, change: Change, stream: str) -> None:
        self.change = change
        self._path = f"{FOLDER}/{stream}.jsonl"
        self._heads = load_journal(change.view(), stream).heads

    def add(self, happened: NamedTuple) -> Record:
        """Appends an event, which is a NamedTuple declared with `@event`."""
        name = name_of(type(happened))
        data = json.loads(json.dumps(to_data(happened)))  # Just as it will be read back.
        time = times.timestamp(times.now())
        members = {"v": VERSION, "time": time, "event": name, "prev": self._heads, "data": data}
        record = Record(digest(_canonical(members)), self._heads, time, name, data)
        line = json.dumps({**members, "hash": record.hash}, separators=(",", ":")).encode()
        earlier = self.change.staged(self._path) or b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        self.change.write(self._path, earlier + line + b"\n")
        if self.change.staged(".vellum/.gitattributes") is None:
            self.change.write(".vellum/.gitattributes", _GIT_ATTRIBUTES)
        self._heads = (record.hash,)
        return record


def repair_all(root: Path) -> Outcome:
    """Sets aside the damaged lines of every stream, and records what was lost."""
    with changing(root) as change:
        streams = sorted(set(map(stream_of, change.files.names(FOLDER))))
        damage = [item for stream in streams for item in _repair(change, stream)]
    if not damage:
        return Outcome("The journal is whole; nothing was changed.")
    return Outcome(
        f"Set aside {counted(len(damage), 'damaged or missing record')}. "
        "The reads and reviews that rested on them must be done again."
    )


def _repair(change: Change, stream: str) -> tuple[Damage, ...]:
    """Move a stream's edited lines to the object store, and record what was lost."""
    damage = load_journal(change.files, stream).damage
    if not damage:
        return ()
    edited = {item.line for item in damage if item.line}
    for path in {item.location.file for item in damage}:
        lines = (change.staged(path) or b"").splitlines()
        change.write(path, b"".join(line + b"\n" for line in lines if line not in edited))
    repaired = Repaired(
        lines=sorted(objects.keep(change, line) for line in edited),
        lost=sorted({item.hash for item in damage} - {""}),
        voids=sorted({item.subject for item in damage} - {""}),
        unknown=not all(item.subject for item in damage),
    )
    Recorder(change, stream).add(repaired)
    return damage


@rule("journal-damaged", "reader", Severity.BLOCKER, dismissible=False)
def journal_damaged(journal: Journal) -> Iterator[Fault]:
    """A line of the journal was edited, or a record that a later one names is missing.

    The journal says who read which text and what they said. While it is damaged, no verdict
    that rests on it can be trusted.

    Restore `.vellum/journal/` from git or a backup. Failing that, `vellum journal repair` sets
    the bad lines aside; the reads that rested on them must then be done again.
    """
    for damage in journal.damage:
        if damage.line:
            issue = "This journal record has been edited."
        else:
            issue = "The journal record before this one is missing."
        yield Fault(
            "state:journal",
            damage.location,
            issue,
            "Restore the file from git or a backup, or run `vellum journal repair`.",
        )
