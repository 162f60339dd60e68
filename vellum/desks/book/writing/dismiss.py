"""Dismissing a finding, and taking that back."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage.change import Change, changing
from vellum.core.text.decoding import digest
from vellum.core.wording import counted, did_you_mean
from vellum.desks.book.gates.status import Status
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.dismissals import Dismissal, facts_hash

_STALE_NOTE = "The facts behind the finding changed."


class DismissalState(NamedTuple):
    dismissal: Dismissal
    state: Literal["active", "stale", "unused"]
    """`active`; `stale` if its finding has come back; `unused` if there is no such finding now."""


def dismissal_states(status: Status) -> Iterator[DismissalState]:
    """Yields each dismissal, with whether it still covers a finding."""
    dismissals = status.book.dismissals
    findings = status.findings_for(dismissal.key for dismissal in dismissals.all)
    for dismissal, own in dismissals.with_findings(findings):
        if any(dismissals.covering(finding) is dismissal for finding in own):
            yield DismissalState(dismissal, "active")
        elif own:
            yield DismissalState(dismissal, "stale")
        else:
            yield DismissalState(dismissal, "unused")


def dismiss(root: Path, key: str, reason: str, chapter: int | None = None) -> Outcome:
    """Dismisses the findings with this key, in one chapter or in all, for the author's reason."""
    if not reason.strip():
        raise VellumError("A dismissal needs a reason.", "Give yours with `--reason TEXT`.")
    with changing(root) as change:
        status = Status(Book(change.files))
        book = status.book
        findings = _dismissible(status, key, chapter)
        states = {id(dismissal): state for dismissal, state in dismissal_states(status)}
        entries = []
        for earlier in book.dismissals.all:
            if earlier.key == key and states[id(earlier)] == "stale":
                entries.append({**earlier.stored, "status": "stale", "stale_note": _STALE_NOTE})
            else:
                entries.append(earlier.stored)
        _store(change, book, [*entries, _entry(book, findings, reason.strip(), chapter)])
    return Outcome(f"Dismissed {key} ({counted(len(findings), 'finding')}).", change.written)


def _dismissible(status: Status, key: str, chapter: int | None) -> list[Finding]:
    """The findings that this dismissal would cover. Raises if none is left to dismiss."""
    wanted = Dismissal(key, "", chapter, {})
    every = status.findings_for([key])
    findings = [finding for finding in every if wanted.concerns(finding)]
    if not findings:
        place = f" in {status.book.chapter_name(chapter)}" if chapter is not None else ""
        hint = did_you_mean(key, {finding.key for finding in every} - {key})
        raise VellumError(
            f"No finding{place} has the key {key}.", f"{hint}`vellum readiness` shows keys."
        )
    if not any(finding.dismissible for finding in findings):
        raise VellumError(f"{key} cannot be dismissed. {findings[0].issue}", findings[0].fix)
    findings = [finding for finding in findings if finding.dismissible]
    if not status.book.dismissals.open_among(findings):
        raise VellumError(
            f"{key} is already dismissed.", f"`vellum dismiss {key} --undo` takes it back."
        )
    return findings


def _entry(book: Book, findings: list[Finding], reason: str, chapter: int | None) -> dict[str, Any]:
    """A new dismissal, as the exemptions file stores it."""
    first = findings[0]
    name = first.key.partition(":")[2]
    owners = [page for page in book.bible.pages if f"{name}-".startswith(f"{page.id}-")]
    entity = (
        max(owners, key=lambda page: len(page.id)).document.file if owners else first.location.file
    )
    data = book.files.read_so_far.get(entity)
    return {
        "key": first.key,
        "reason": reason,
        "dismissed_at": date.today().isoformat(),
        "chapter": chapter,
        "status": "active",
        "stale_note": None,
        "entity": entity if data is not None else None,
        "entity_hash": digest(data) if data is not None else None,
        "facts": sorted(set(map(facts_hash, findings))),
        **({"size": first.size} if first.size else {}),
    }


def undo(root: Path, key: str, chapter: int | None = None) -> Outcome:
    """Removes the dismissals with this key, in one chapter or in all."""
    with changing(root) as change:
        book = Book(change.files)
        every = book.dismissals.all
        kept = [d.stored for d in every if d.key != key or chapter not in (None, d.chapter)]
        if len(kept) == len(every):
            hint = did_you_mean(key, {dismissal.key for dismissal in every} - {key})
            raise VellumError(f"{key} is not dismissed.", f"{hint}See `vellum dismiss --list`.")
        _store(change, book, kept)
    return Outcome(f"{key} is no longer dismissed.", change.written)


def _store(change: Change, book: Book, entries: list[dict[str, Any]]) -> None:
    stored = {"schema_version": 1, **book.dismissals.stored, "exemptions": entries}
    data = to_json_bytes(stored)
    if (text := change.files.text(layout.EXEMPTIONS)) and text.newline == "\r\n":
        data = data.replace(b"\n", b"\r\n")
    change.edit(layout.EXEMPTIONS, data)
