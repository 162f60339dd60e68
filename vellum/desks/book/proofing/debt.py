"""Voice debt: the prose findings that nobody has dealt with, in `work/voice-debt.json`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import load_object, to_json_bytes
from vellum.core.patterns import regex
from vellum.core.storage.change import Change, changing
from vellum.core.system import times
from vellum.core.text.decoding import digest
from vellum.core.wording import counted
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.proofing.cast_rules import cast_drift
from vellum.desks.book.proofing.prose_check import prose_findings
from vellum.desks.book.proofing.prose_rules import truncated

Item = dict[str, Any]
"""One item of debt as it is stored, so that fields which vellum does not know are kept."""

_CAN_WAIT = (truncated.id, cast_drift.id)
_OWN_ID = regex("vd-[0-9a-f]{8}")
_BY_EDIT, _BY_AUTHOR = "edit", "author"


def owed_findings(book: Book, numbers: Iterable[int]) -> tuple[Finding, ...]:
    """The prose findings in these chapters that count as debt, dismissed ones included.

    A chapter may break off, and its cast lag, until it is accepted.
    """
    return tuple(
        finding
        for finding in prose_findings(book, numbers)
        if finding.technique not in _CAN_WAIT or book.chapters[finding.scope or 0].is_settled
    )


def item_id(finding: Finding) -> str:
    """The id of a finding's item, which stays while the same words stand in the same chapter."""
    return f"vd-{digest(f'{finding.key} {finding.location.quote}')[:8]}"


def is_open(item: Item) -> bool:
    return item.get("status") != "cleared"


def _chapter_of(item: Item) -> int | None:
    try:
        return layout.as_chapter(str(item.get("chapter")))
    except ValueError:
        return None


class Debt:
    """The stored items, brought up to date with the text. Faults in `written` become items."""

    def __init__(self, book: Book, written: Iterable[int] = ()) -> None:
        state_files.open_voice_debt(book.files)  # Raises if the file is damaged.
        self._book = book
        self._stored = load_object(book.files, layout.VOICE_DEBT) or {"schema_version": 1}
        stored: list[Item] = self._stored.get("items", [])
        self._written = set(written)
        owing = {_chapter_of(item) for item in stored if is_open(item)}
        checked = [number for number in book.chapters if number in self._written | owing]
        found = book.dismissals.open_among(owed_findings(book, checked))
        self._found = {item_id(finding): finding for finding in reversed(found)}
        self.findings = [finding for finding in found if finding.scope in self._written]
        # A fault that was mended and has come back is owed again.
        returned = {item_id(finding) for finding in self.findings}
        self.items = [
            self._updated(item)
            for item in stored
            if not (item.get("cleared_by") == _BY_EDIT and str(item.get("id")) in returned)
        ]
        self.known = {str(item.get("id")) for item in self.items}
        new = dict.fromkeys(i for i in map(item_id, self.findings) if i not in self.known)
        self.items += [_item(self._found[new_id]) for new_id in new]

    @property
    def open(self) -> list[Item]:
        return list(filter(is_open, self.items))

    def _updated(self, item: Item) -> Item:
        """The item with its present line, or cleared if its passage has been mended."""
        if not is_open(item):
            return item
        if finding := self._found.get(str(item.get("id"))):
            return {**item, "line": finding.location.line}
        return _cleared(item, _BY_EDIT) if self._is_mended(item) else item

    def _is_mended(self, item: Item) -> bool:
        number = _chapter_of(item)
        chapter = None if number is None else self._book.chapters.get(number)
        if chapter and chapter.document.problem:
            return False
        if _OWN_ID.fullmatch(str(item.get("id"))):
            return True
        # vellum cannot recheck another tool's item, so it takes an edit that loses the words.
        if chapter is None or number not in self._written:
            return False
        match = str(item.get("match") or "")
        return not (match.lower() in chapter.document.body.lower() or chapter.prose.contains(match))

    def stage(self, change: Change) -> None:
        """Adds the file to the change, if any item is new or has changed."""
        if self.items != self._stored.get("items", []):
            change.edit(layout.VOICE_DEBT, to_json_bytes({**self._stored, "items": self.items}))


def _item(finding: Finding) -> Item:
    return {
        "id": item_id(finding),
        "status": "open",
        "type": finding.technique,
        "chapter": finding.scope,
        "line": finding.location.line,
        "match": finding.location.quote,
        "cleared_at": None,
    }


def _cleared(item: Item, by: str) -> Item:
    now = times.timestamp(times.now())
    return {**item, "status": "cleared", "cleared_at": now, "cleared_by": by}


def stage_debt(change: Change, written: Iterable[int]) -> Debt:
    """Brings the debt up to date within a change. Faults in the `written` chapters are added."""
    debt = Debt(Book(change.view()), written)
    debt.stage(change)
    return debt


def clear(root: Path, ids: list[str]) -> Outcome:
    """Clears items whose passages the author lets stand. `all` names every open item."""
    with changing(root) as change:
        debt = Debt(Book(change.files))
        if unknown := [typed for typed in ids if typed not in debt.known | {"all"}]:
            cause = f"No voice debt has the id {unknown[0]}."
            raise VellumError(cause, "`vellum debt list` shows the ids.")
        chosen = [is_open(i) and ("all" in ids or str(i.get("id")) in ids) for i in debt.items]
        debt.items = [
            _cleared(item, _BY_AUTHOR) if clears else item
            for item, clears in zip(debt.items, chosen, strict=True)
        ]
        debt.stage(change)
    left = len(debt.open) or "none"
    return Outcome(f"Cleared {counted(sum(chosen), 'item')}; {left} still open.", change.written)
