"""Finds the team that a command means, and the repository that its design is for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.rule import Fault
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files, really_inside
from vellum.core.wording import did_you_mean, listed
from vellum.desks.team import layout
from vellum.desks.team.contract import Contract, is_contract
from vellum.desks.team.manifest import load_manifest
from vellum.desks.team.source import TeamFile
from vellum.desks.team.team import Team, lint, shown_path


def _home(path: Path) -> Path | None:
    """Returns the project of a design that is in one of its usual places, or else None."""
    places = path.parent.parent.parts[-2:]
    return path.parents[3] if "/".join(places) in (layout.HUBS, layout.DOCS) else None


def open_design(files: Files, path: Path) -> Team:
    """Opens the design at a path, as a team in its `target_repo`.

    `files` is the project in use. A design that lies in none takes that as its own.
    """
    path = Path(os.path.abspath(path))
    home = _home(path)
    files = Files(home) if home and home != files.root else files
    team = Team(files, shown_path(files, path))
    target = team.design.target_repo
    repository = Path(os.path.abspath(files.root / os.path.expanduser(target.replace("\\", "/"))))
    if not os.path.isdir(repository):
        issue = f"`target_repo` is {target}, and there is no such folder."
    elif repository.samefile(files.root):
        return team
    elif home and not really_inside(home, repository):
        issue = f"`target_repo` is {target}, which is outside the project that holds this design."
    else:
        files = Files(repository)
        return Team(files, shown_path(files, path))
    fix = "Write `target_repo: .` for this project."
    return Team(files, team.file, Fault("target_repo", target.at, issue, fix))


def _named(files: Files, name: str) -> Team | None:
    """Opens the team that has this folder name, if it has a design."""
    hub = layout.Hub(name)
    manifest = load_manifest(files, hub)
    # A copy that emit made stands for its original, until one of the two is the only one.
    with suppress(UnreadableError):
        is_plain_copy = manifest.is_untouched(files, hub.design)
        if is_plain_copy and os.path.isfile(files.root / manifest.design):
            return Team(files, shown_path(files, manifest.design))
    places = (files.root / hub.design, files.root / layout.DOCS / name / layout.DESIGN)
    return next((open_design(files, path) for path in places if os.path.lexists(path)), None)


def all_teams(files: Files) -> dict[str, Team]:
    """Returns a project's teams, by the names of their folders."""
    return {name: team for name in layout.hub_names(files) if (team := _named(files, name))}


def _is_file(wanted: str, here: Path) -> bool:
    """Whether what was typed is a path, and not a team's name."""
    return not layout.is_slug(wanted) or os.path.isfile(here / wanted)


def _given(wanted: str, here: Path) -> Path:
    """Returns the file that a typed path means. For a folder, that is the design in it."""
    path = Path(os.path.abspath(here / os.path.expanduser(wanted)))
    path = path / layout.DESIGN if os.path.isdir(path) else path
    if not os.path.lexists(path):
        raise VellumError(f"There is no file {wanted}.", "Give a team's name, or a design's path.")
    return path


def find(files: Files, wanted: str | None, here: Path) -> Team:
    """Finds a team by its name, by its design's path from `here`, or as the only one."""
    if wanted and _is_file(wanted, here):
        team = open_design(files, _given(wanted, here))
        if is_contract(team.design.source):
            raise VellumError(f"{wanted} is a contract.", "Give the design that names it.")
        if team.file == team.hub.design:
            return _named(team.files, team.name) or team
        return team
    teams = all_teams(files)
    if wanted in teams or (wanted is None and len(teams) == 1):
        return teams[wanted or next(iter(teams))]
    if wanted and os.path.isfile(here / wanted / layout.DESIGN):
        return find(files, os.path.join(wanted, layout.DESIGN), here)
    if not teams:
        cause = "This project has no team: there is no .claude/team-forge/NAME/design.yaml."
        raise VellumError(cause, "Start one with `vellum team new NAME`, or name a design's file.")
    cause = f"There is no team {wanted}." if wanted else "This project has several teams."
    raise VellumError(cause, f"{did_you_mean(wanted or '', teams)}Name {listed(teams, 'or')}.")


def check_gate(files: Files, wanted: str | None, here: Path) -> tuple[str, Gate]:
    """Checks a contract, or a team's design, and returns its path with the checks."""
    if wanted and _is_file(wanted, here):
        source = TeamFile.read(files, shown_path(files, _given(wanted, here)))
        if is_contract(source):
            return source.file, Gate(layout.DESK, (lint(Contract(source)),))
    team = find(files, wanted, here)
    return team.file, Gate(layout.DESK, team.checks)


@contextmanager
def working_on(team: Team, refusal: str) -> Iterator[tuple[Change, Team]]:
    """Opens a change to the team's repository, and reads the team again under its lock.

    Raises, with `refusal` in the message, if the design or the contract has changed meanwhile.
    """
    team.require_workable(refusal)
    with changing(team.files.root) as change:
        now = team.seen_in(change.files)
        if now.hashes != team.hashes:  # What the person saw, or a command ran, is out of date.
            raise VellumError(
                f"The design or its contract has just changed. {refusal}", "Try again."
            )
        now.require_workable(refusal)
        yield change, now
