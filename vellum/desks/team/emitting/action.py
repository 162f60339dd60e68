"""Emits an approved design: every file, or none."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.formats.yamlfile import to_yaml_text
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.storage.outputs import keep_copy
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import counted
from vellum.desks.team import layout
from vellum.desks.team.emitting import progress
from vellum.desks.team.emitting.agents import agent_file
from vellum.desks.team.emitting.dashboard import dashboard, is_as_drawn
from vellum.desks.team.emitting.drafts import draft
from vellum.desks.team.emitting.launcher import launcher, readme
from vellum.desks.team.emitting.places import place_checks
from vellum.desks.team.events import TeamEmitted
from vellum.desks.team.lookup import working_on
from vellum.desks.team.manifest import EmitManifest, text_hash
from vellum.desks.team.progress import progress_of
from vellum.desks.team.team import Team, link_out_of_repository

_REFUSAL = "Nothing was written."
_IGNORED = b"/tracker/status.json\n/playground/dashboard.html\n"
_TASKS_NOTE = (
    "# Progress is kept here. The gates that run are the design's, not this copy of them.\n"
)


class FileAction(StrEnum):
    """What an emit does with one file."""

    NEW = "new"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    KEPT = "kept"
    """The person has worked on it, so it stays as it is."""
    REMOVED = "removed"


class Emitted(NamedTuple):
    files: dict[str, FileAction]
    outcome: Outcome


def _generated(team: Team) -> dict[str, bytes]:
    """Returns the files that follow from the design alone."""
    design = team.design
    hub = team.hub
    files = {layout.agent_file(design.agent(m)): agent_file(team, m) for m in design.members}
    files[layout.skill_file(design.launcher)] = launcher(team)
    files[hub.readme] = readme(team)
    files[f"{hub.folder}/.gitignore"] = _IGNORED
    if team.file != hub.design:
        files[hub.design] = team.files.data(team.file) or b""
    gaps = (gap for gap in design.gaps if gap.name not in team.promoted)
    return files | {hub.draft(gap.name): draft(team.name, gap) for gap in gaps}


def _progress_paths(team: Team) -> list[str]:
    paths = [team.hub.status]
    if not team.design.is_team:
        paths.append(team.hub.tasks)
    if team.design.has_dashboard:
        paths.append(team.hub.dashboard)
    return paths


def _progress(team: Team) -> Iterator[tuple[str, bytes]]:
    """Yields the files that hold progress, with the design merged into them.

    A file in which the merge changes nothing keeps its every byte.
    """
    hub = team.hub
    status = progress.merged_status(team)
    unchanged = team.files.data(hub.status) if status == progress.load_status(team) else None
    yield hub.status, unchanged or to_json_bytes(status)
    tasks = {} if team.design.is_team else progress.merged_tasks(team)
    if tasks:
        text = (_TASKS_NOTE + to_yaml_text(tasks)).encode(errors="replace")
        unchanged = team.files.data(hub.tasks) if tasks == progress.load_tasks(team) else None
        yield hub.tasks, unchanged or text
    if team.design.has_dashboard:
        yield hub.dashboard, dashboard(team, status, tasks)


def _may_replace(team: Team, generated: dict[str, bytes]) -> Callable[[str], bool]:
    """Returns a test of whether the file that is at a path is vellum's to replace."""
    hub = team.hub
    manifest = team.manifest
    merged = {hub.status: progress.load_status, hub.tasks: progress.load_tasks}

    def may(path: str) -> bool:
        data = team.files.data(path)
        if path == hub.manifest:
            if manifest.problem:
                raise manifest.problem
            return not manifest.is_foreign
        if path == hub.dashboard:
            return is_as_drawn(data)
        if path in merged:
            return merged[path](team).get("schema_version") is not None or path in manifest.files
        is_same = text_hash(data) == text_hash(generated[path])
        return is_same or manifest.is_untouched(team.files, path) or _is_draft(team, path)

    return may


def _is_draft(team: Team, path: str) -> bool:
    return path.startswith(f"{team.hub.drafts}/")


def _leftovers(team: Team, wanted: dict[str, bytes]) -> Iterator[tuple[str, FileAction]]:
    """Yields the team's files that an earlier emit wrote and this design has no use for."""
    hub = team.hub
    for path in sorted(team.manifest.files.keys() - wanted.keys()):
        is_ours = hub.is_definition(path) or _is_draft(team, path) or path == hub.dashboard
        if is_ours and ".." not in path and not link_out_of_repository(team.files, path):
            with suppress(UnreadableError):
                if (data := team.files.data(path)) is not None:
                    is_untouched = team.manifest.is_untouched(team.files, path) or is_as_drawn(data)
                    yield path, FileAction.REMOVED if is_untouched else FileAction.KEPT


def _plan(team: Team) -> tuple[dict[str, bytes], dict[str, FileAction]]:
    """Returns the files to write, and what happens to every file. Raises if a check fails."""
    before = (*team.checks, team.place_check, team.approval_check)
    hub = team.hub
    old = team.manifest
    wrong = {f.technique for check in (*team.checks, team.place_check) for f in check.failures}
    # With only a collision, it goes on, so that the refusal also names the files in the way.
    if wrong - {"team.collision"}:
        team.refuse_unless(_REFUSAL, *before)
    generated = _generated(team)
    paths = [*generated, *_progress_paths(team), hub.manifest]
    team.refuse_unless(
        _REFUSAL, *before, *place_checks(team.files, paths, _may_replace(team, generated))
    )
    wanted = generated | dict(_progress(team))
    hashes = {path: text_hash(data) for path, data in wanted.items()}
    # Progress changes all the time, and git is not to see the manifest change with it.
    hashes |= {path: old.files[path] for path in _progress_paths(team) if path in old.files}
    actions = dict(_leftovers(team, wanted))
    tasks = {name: list(task) for name, task in progress.designed_tasks(team.design).items()}
    source = os.path.relpath(team.files.root / team.file, team.files.root).replace(os.sep, "/")
    manifest = EmitManifest(hashes, source, team.design.source.hash, team.contract_hash, tasks)
    wanted[hub.manifest] = to_json_bytes(manifest.to_json(team.name) | team.past.to_json())
    actions = {path: _action_for(team, path, data) for path, data in wanted.items()} | actions
    changed = (
        path for path, action in actions.items() if action in (FileAction.NEW, FileAction.UPDATED)
    )
    return {path: wanted[path] for path in changed}, actions


def _action_for(team: Team, path: str, data: bytes) -> FileAction:
    there = team.files.data(path)
    if there is None:
        return FileAction.NEW
    if text_hash(there) == text_hash(data):
        return FileAction.UNCHANGED
    is_worked_on = _is_draft(team, path) and not team.manifest.is_untouched(team.files, path)
    return FileAction.KEPT if is_worked_on else FileAction.UPDATED


def _has_own_comments(team: Team) -> bool:
    """Whether TASKS.yaml holds a `#` that is in neither vellum's note nor a value."""
    typed = decode_roughly(team.files.data(team.hub.tasks)).replace(_TASKS_NOTE, "")
    return typed.count("#") > to_yaml_text(progress.load_tasks(team)).count("#")


def _stage(
    change: Change, team: Team, writes: dict[str, bytes], actions: dict[str, FileAction]
) -> list[Finding]:
    """Stages the writes and removals. Returns findings that tell of a copy that was kept."""
    kept = []
    # A merge carries over the progress in TASKS.yaml, but not its comments.
    if actions.get(team.hub.tasks) is FileAction.UPDATED and _has_own_comments(team):
        kept = keep_copy(change, team.hub.tasks)
    for path, data in writes.items():
        change.edit(path, data)
    for path, action in actions.items():
        if action is FileAction.REMOVED:
            change.remove(path)
    if set(writes) - {team.hub.dashboard}:
        Recorder(change, team.hub.stream).add(TeamEmitted(*team.hashes, sorted(writes)))
    return kept


def emit(team: Team, *, dry_run: bool = False) -> Emitted:
    """Writes an approved design's files. Raises `RefusedError` if a check fails."""
    if dry_run or team.target_fault:
        writes, actions = _plan(team)
        return Emitted(actions, Outcome(f"{counted(len(writes), 'file')} would be written."))
    with working_on(team, _REFUSAL) as (change, team):
        writes, actions = _plan(team)
        kept = _stage(change, team, writes, actions)
        _, next_step = progress_of(team.seen_in(change.view()))
    message = f"{counted(len(writes), 'file')} written. {next_step}"
    return Emitted(actions, Outcome(message, tuple(writes), tuple(kept)))
