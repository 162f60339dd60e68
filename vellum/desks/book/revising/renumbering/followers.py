"""Dismissals and voice debt, which are known by their findings and so must follow those."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from vellum.core.checks.finding import Finding
from vellum.core.formats.jsonfile import load_object, to_json_bytes
from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest
from vellum.desks.book.gates.status import Status
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.dismissals import Dismissal, facts_hash
from vellum.desks.book.proofing import debt
from vellum.desks.book.revising.renumbering.passages import Passages, with_chapter
from vellum.desks.book.revising.renumbering.shift import Shift

_SCALAR = regex(r'"(?:[^"\\]|\\.)*"|[^\s,:\[\]{}]+')
_HASH_IN_KEY = regex(r"-[0-9a-f]{8}$")


class Follower:
    """Stages the dismissals and the voice debt as they must be after a renumbering.

    `change` has every other file renumbered already; `paths` are those that moved.
    """

    def __init__(
        self, change: Change, shift: Shift, paths: Mapping[str, str], passages: Passages
    ) -> None:
        self._change, self._shift, self._paths, self._passages = change, shift, paths, passages
        self._before, self._after = Book(change.files), Book(change.view())

    def _file_now(self, path: str) -> str:
        """The file that holds what this one held."""
        for old, number in self._shift.joined.items():
            if path == self._before.chapters[old].file:
                return self._after.chapters[number].file
        return self._paths.get(path, path)

    def _expected(self, finding: Finding) -> Finding:
        """A finding with the key, file and chapter that it should come to have."""
        key, file = self._shift.in_ids(finding.key), self._file_now(finding.location.file)
        scope = None if finding.scope is None else self._shift(finding.scope)
        if scope is not None and file.startswith(layout.CHAPTERS):
            home = self._passages.home(scope, finding.location.quote)
            if home != scope:
                key, file = with_chapter(key, scope, home), self._after.chapters[home].file
                scope = home
        return finding._replace(key=key, location=finding.location._replace(file=file), scope=scope)

    def _identity(self, finding: Finding) -> object:
        place = finding.location
        # In a chapter with new prose, another finding of the same kind may have taken its place.
        is_rewritten = finding.scope in self._passages.rewritten
        is_quoted = is_rewritten and place.file.startswith(layout.CHAPTERS) and finding.size is None
        quote = place.quote if is_quoted else ""
        return (
            finding.technique,
            _HASH_IN_KEY.sub("", finding.key),
            place.file,
            finding.scope,
            quote,
        )

    def _counterparts(
        self, old: Iterable[Finding], new: Iterable[Finding]
    ) -> dict[Finding, Finding]:
        """Each finding and what it has become, if it is still plainly the same finding."""
        before: dict[object, list[Finding]] = defaultdict(list)
        for finding in old:
            before[self._identity(self._expected(finding))].append(finding)
        after: dict[object, list[Finding]] = defaultdict(list)
        for finding in new:
            after[self._identity(finding)].append(finding)
        counterparts: dict[Finding, Finding] = {}
        for identity, findings in before.items():
            if len(findings) == len(after[identity]):
                counterparts.update(zip(findings, after[identity], strict=True))
        return counterparts

    def _chapter(self, entry: dict[str, Any], if_removed: dict[str, str]) -> dict[str, Any]:
        """An entry with its `chapter` followed, whether that is a number or an id."""
        chapter = entry.get("chapter")
        typed = re.search(r"\d{1,9}", str(chapter))
        if typed is None:
            return dict(entry)
        digits = self._shift.digits(typed[0], padded="-" in str(chapter))
        if digits is None:
            return entry | if_removed
        now = int(digits) if isinstance(chapter, int) else str(chapter).replace(typed[0], digits, 1)
        return entry | {"chapter": now}

    def stage_dismissals(self) -> None:
        """Rewrites each dismissal, so that it covers the same finding under its new number."""
        dismissals = self._before.dismissals
        if dismissals.all:
            keys = [dismissal.key for dismissal in dismissals.all]
            findings = Status(self._before).findings_for(keys)
            later = Status(self._after).findings_for(map(self._shift.in_ids, keys))
            now = self._counterparts(findings, later)
            entries: list[dict[str, Any]] = []
            for dismissal, own in dismissals.with_findings(findings):
                covered = [now[f] for f in own if f in now and dismissals.covering(f) is dismissal]
                entries += (
                    self._dismissal(dismissal, each) for each in _parted(dismissal, covered)
                )
            self._store(layout.EXEMPTIONS, dismissals.stored | {"exemptions": entries})

    def _dismissal(self, dismissal: Dismissal, found: list[Finding]) -> dict[str, Any]:
        gone = {"status": "stale", "stale_note": "Its chapter was removed."}
        if dismissal.only_chapter is None and "chapter-" not in dismissal.key:
            gone = {}  # Its `chapter`, if it has one, is just a note.
        entry = self._chapter(dismissal.stored, gone)
        confined, scope = dismissal.only_chapter, found[0].scope if found else None
        if confined is not None and scope not in (None, self._shift(confined)):
            entry["chapter"] = scope
        entry["key"] = found[0].key if found else self._shift.in_ids(dismissal.key)
        if found and "facts" in entry:
            entry["facts"] = sorted(set(map(facts_hash, found)))
        entity = entry.get("entity")
        if isinstance(entity, str) and entity in self._change.files.read_so_far:
            entry["entity"] = self._paths.get(entity, entity)
            then, now = self._change.files.data(entity), self._change.staged(entry["entity"])
            for old, new in zip(_either_line_end(then), _either_line_end(now), strict=True):
                if dismissal.stored.get("entity_hash") == digest(old):
                    entry["entity_hash"] = digest(new)
        return entry

    def stage_voice_debt(self) -> None:
        """Gives each item its new chapter and id. Those of a removed chapter are cleared."""
        stored = load_object(self._change.files, layout.VOICE_DEBT)
        if stored and debt.Debt(self._before).items:
            books = (self._before, self._after)
            now = self._counterparts(*(debt.owed_findings(book, book.chapters) for book in books))
            by_id = {debt.item_id(old): new for old, new in now.items()}
            items = [self._item(item, by_id.get(str(item.get("id")))) for item in stored["items"]]
            self._store(layout.VOICE_DEBT, stored | {"items": items})

    def _item(self, stored: dict[str, Any], finding: Finding | None) -> dict[str, Any]:
        item = self._chapter(stored, {"status": "cleared"})
        if finding:
            item["id"] = debt.item_id(finding)
        if typed := re.search(r"\d{1,9}", str(item.get("chapter"))):
            home = self._passages.home(int(typed[0]), str(item.get("match") or ""))
            if home != int(typed[0]):
                item["chapter"] = home
        return item

    def _store(self, path: str, value: object) -> None:
        """Stages a JSON file, value by value if its shape is the same, to keep its layout."""
        text = self._change.files.text(path)
        data = to_json_bytes(value)
        scalars = [json.loads(token) for token in _SCALAR.findall(data.decode())]
        if text and len(_SCALAR.findall(text.typed)) == len(scalars):
            wanted = iter(scalars)

            def patched(match: re.Match[str]) -> str:
                scalar = next(wanted)
                return match[0] if json.loads(match[0]) == scalar else json.dumps(scalar)

            data = text.encode(_SCALAR.sub(patched, text.typed))
        self._change.edit(path, data)


def _parted(dismissal: Dismissal, covered: list[Finding]) -> list[list[Finding]]:
    """A dismissal's findings, in a group for each entry that they need if some have moved."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for finding in covered:
        groups[finding.key, dismissal.only_chapter is not None and finding.scope].append(finding)
    return list(groups.values()) or [[]]


def _either_line_end(data: bytes | None) -> Iterator[bytes]:
    unix = (data or b"").replace(b"\r\n", b"\n")
    yield from (unix, unix.replace(b"\n", b"\r\n"), data or b"")
