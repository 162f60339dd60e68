"""Dismissing a finding on a token, and taking that back. Both edit the tokens' config."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Literal

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.json_editing import with_member
from vellum.core.formats.jsonfile import parse_json, to_json_bytes
from vellum.core.storage.change import changing
from vellum.core.wording import as_typed, counted, did_you_mean
from vellum.desks.registry import find_project
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.dismissals import TokenDismissal, seen_in
from vellum.desks.tokens.judging import Ruling

State = Literal["active", "stale", "unused"]
"""`stale` if its finding has come back, and `unused` if there is no such finding now."""


def states(report: ContractCheck) -> Iterator[tuple[TokenDismissal, State]]:
    """Yields each dismissal, with whether it still covers its findings."""
    _require_read(report)
    for dismissal in report.config.dismissed:
        own = [
            ruling
            for ruling in report.set_aside.rulings
            if ruling.finding.key == dismissal.key and ruling.theme in dismissal.seen
        ]
        if not own:
            yield dismissal, "unused"
        else:
            yield dismissal, "active" if all(ruling.dismissal for ruling in own) else "stale"


def dismiss(report: ContractCheck, config: Path, key: str, reason: str) -> Outcome:
    """Dismisses the findings with this key: in the themes that it names, or else in all."""
    reason = " ".join(reason.encode(errors="replace").decode().split())
    if not reason:
        raise VellumError("A dismissal needs a reason.", "Give yours with `--reason TEXT`.")
    rulings = _dismissible(report, key)
    own_key = rulings[0].finding.key
    entries = _less(report.config.dismissed, own_key, _lapsed_themes(report, rulings))
    # One token may break one rule in two ways in a theme, and an entry holds one to a theme.
    batches: list[dict[str, object]] = []
    for theme, finding, _ in rulings:
        seen = next((batch for batch in batches if theme not in batch), None)
        if seen is None:
            seen = {}
            batches.append(seen)
        seen[theme] = seen_in(finding)
    today = date.today().isoformat()
    entries += (
        {"key": own_key, "reason": reason, "dismissed_at": today, "seen": seen} for seen in batches
    )
    _store(report, config, entries)
    themes = {ruling.theme for ruling in rulings if ruling.theme}
    where = f" in {counted(len(themes), 'theme')}" if themes else ""
    return Outcome(f"Dismissed {own_key}{where}.", (config.as_posix(),))


def undo(report: ContractCheck, config: Path, key: str) -> Outcome:
    """Removes the dismissals with this key: in the themes that it names, or else in all."""
    _require_read(report)
    every = report.config.dismissed
    named = [(each.key, t) for each in every for t in each.seen if _names(key, each.key, t)]
    if not named:
        hint = did_you_mean(key, {dismissal.key for dismissal in every} - {key})
        raise VellumError(f"{key} is not dismissed.", f"{hint}See `vellum tokens dismiss --list`.")
    _store(report, config, _less(every, named[0][0], {theme for _, theme in named}))
    return Outcome(f"{key} is no longer dismissed.", (config.as_posix(),))


def _require_read(report: ContractCheck) -> None:
    """Raises if the config or the tokens cannot be read, so that nothing is overwritten."""
    if not report.themes:
        first = report.check.failures[0]
        raise VellumError(
            first.issue, first.fix, file=first.location.file, line=first.location.line
        )


def _names(typed: str, key: str, theme: str) -> bool:
    """Whether a key as a report prints it, such as `KEY@light,dark`, names this one."""
    if typed == key:
        return True
    return typed.startswith(f"{key}@") and f",{theme}," in f",{typed[len(key) + 1 :]},"


def _dismissible(report: ContractCheck, key: str) -> list[Ruling]:
    """The findings that this dismissal would cover. Raises if none is left to dismiss."""
    _require_read(report)
    named = [r for r in report.set_aside.rulings if _names(key, r.finding.key, r.theme)]
    left = [ruling for ruling in named if ruling.finding.dismissible and not ruling.dismissal]
    if left:
        return left
    if any(ruling.dismissal for ruling in named):
        fix = f"`vellum tokens dismiss {as_typed(key)} --undo` takes it back."
        raise VellumError(f"{key} is already dismissed.", fix)
    if found := [r.finding for r in named] or [f for f in report.findings if f.key == key]:
        raise VellumError(f"{key} cannot be dismissed. {found[0].issue}", found[0].fix)
    hint = did_you_mean(key, {finding.key for finding in report.findings})
    raise VellumError(f"No finding has the key {key}.", f"{hint}`vellum tokens check` shows keys.")


def _lapsed_themes(report: ContractCheck, rulings: Sequence[Ruling]) -> set[str]:
    """The themes of these findings in which no earlier dismissal of their key still holds."""
    key = rulings[0].finding.key
    holding = {r.theme for r in report.set_aside.rulings if r.dismissal and r.finding.key == key}
    return {ruling.theme for ruling in rulings} - holding


def _less(every: Sequence[TokenDismissal], key: str, themes: set[str]) -> list[Mapping[str, Any]]:
    """The stored entries, without what those of this key say of these themes."""
    entries = []
    for dismissal in every:
        seen = {theme: each for theme, each in dismissal.seen.items() if theme not in themes}
        if dismissal.key != key:
            entries.append(dismissal.stored)
        elif seen:
            entries.append({**dismissal.stored, "seen": seen})
    return entries


def _store(report: ContractCheck, config: Path, entries: list[Mapping[str, Any]]) -> None:
    folder = config.parent.resolve()
    root = find_project(folder) or folder
    path = (folder / config.name).relative_to(root).as_posix()
    with changing(root) as change:
        text = change.files.text(path)
        if text is None:
            change.create(path, to_json_bytes({"schema_version": 1, "dismissed": entries}))
            return
        if config.suffix == ".json5":
            raise VellumError("vellum does not edit JSON5.", "Use a JSON config.", file=path)
        stored = parse_json(text.content, path)
        read = [dismissal.stored for dismissal in report.config.dismissed]
        if not isinstance(stored, dict) or stored.get("dismissed", []) != read:
            raise VellumError("It changed just now.", "Run the command again.", file=path)
        change.edit(path, with_member(text, "dismissed", entries or None))
