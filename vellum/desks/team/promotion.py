"""Turns a finished draft into a skill that every session loads."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.core.checks.gate import Check
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.document import parse_document
from vellum.core.formats.editing import with_fields
from vellum.core.formats.fields import as_text
from vellum.core.storage.journal import Recorder
from vellum.core.system.process import Supervision
from vellum.core.text.decoding import Text
from vellum.core.wording import did_you_mean, listed
from vellum.desks.team import layout, scripts, shell
from vellum.desks.team.emitting.drafts import CHECKLIST, PREFIX, open_points
from vellum.desks.team.emitting.places import place_checks
from vellum.desks.team.events import Promoted
from vellum.desks.team.lookup import working_on
from vellum.desks.team.parts import Gap
from vellum.desks.team.rules import release
from vellum.desks.team.team import Team, check

_REFUSAL = "Nothing was promoted."
_CACHE = "__pycache__"


def _draft(team: Team, name: str) -> Text:
    text = team.files.text(team.hub.draft(name))
    if text is None:
        fix = f"Run {team.command('emit')} to write one."
        raise VellumError(f"There is no draft of {name}.", fix)
    return text


def checklist_check(team: Team, name: str) -> Check:
    """Checks that every point of a draft's checklist is there, and is ticked."""
    path = team.hub.draft(name)
    points = (
        (Location(path, line), point) for line, point in open_points(_draft(team, name).content)
    )
    return check("checklist", f"The {len(CHECKLIST)} points are ticked", release.checklist(points))


def _moves(team: Team, name: str) -> Iterator[tuple[str, str]]:
    """Yields each file of a draft, with the path that it is promoted to. Raises on a link."""
    draft = team.files.root / team.hub.drafts / name
    for folder, folders, files in os.walk(draft):
        folders[:] = sorted(set(folders) - {_CACHE})
        for path in (Path(folder, each) for each in (*folders, *sorted(files))):
            within = path.relative_to(draft).as_posix()
            old = f"{team.hub.drafts}/{name}/{within}"
            if path.is_symlink():
                raise VellumError("It is a link.", "Put the file itself in the draft.", file=old)
            if not path.is_dir():
                yield old, f"{layout.SKILLS}/{name}/{within}"


def promotable(team: Team, name: str) -> Gap:
    """Returns a draft's gap. Raises unless only the acceptance and the person's word are left."""
    with working_on(team, _REFUSAL) as (_, now):  # This finishes a move that was interrupted.
        return _promotable(now, name)


def _promotable(team: Team, name: str) -> Gap:
    team.refuse_unless(_REFUSAL, team.place_check, team.approval_check)
    gaps: dict[str, Gap] = {gap.name: gap for gap in team.design.gaps}
    if name not in gaps:
        fix = f"Choose {listed(gaps, 'or')}." if gaps else "It has none."
        raise VellumError(f"{team.name} has no skill gap {name}.", did_you_mean(name, gaps) + fix)
    if name in team.promoted:
        raise VellumError(f"{name} is promoted already.", f"It is in {layout.SKILLS}/{name}.")
    ticked = checklist_check(team, name)
    moves = dict(_moves(team, name))
    places = place_checks(team.files, [*moves, *moves.values()], lambda path: path in moves)
    team.refuse_unless(_REFUSAL, ticked, *places)
    return gaps[name]


def _without_prefix(text: Text, path: str) -> bytes:
    """Returns a draft's file with "[DRAFT]" taken off its description."""
    fields = parse_document(text, path).fields
    if not isinstance(fields.get("description"), str) or "name" not in fields:
        cause = "Its frontmatter lacks a `name` or a `description`."
        raise VellumError(cause, "Put them back.", file=path)
    description = re.sub(rf"^{re.escape(PREFIX)}\s*", "", as_text(fields["description"]))
    return with_fields(text.encode(text.typed), path, {"description": description})


def promote(team: Team, name: str, timeout: float, watch: Supervision) -> Outcome:
    """Runs a draft's acceptance and, if it passes, moves the draft among the skills.

    The caller must have the person's confirmation.
    """
    gap = promotable(team, name)
    root = team.files.root
    path = team.hub.draft(name)
    confirmed = _draft(team, name)
    skill = _without_prefix(confirmed, path)
    # The draft's own scripts are part of what the person has just confirmed.
    changed = team.unapproved_scripts(gap.name, gap.acceptance, f"{team.hub.drafts}/{name}")
    team.refuse_unless(_REFUSAL, check("scripts", scripts.TITLE, changed))
    cause, fix, output = shell.attempt(name, gap.acceptance, root, timeout, watch)
    if cause:
        findings = release.acceptance(gap.acceptance, cause, fix)
        failed = check("acceptance", "The acceptance exits 0", findings)
        team.refuse_unless(f"{output}\n{_REFUSAL}".strip(), failed)
    with working_on(team, _REFUSAL) as (change, team):
        _promotable(team, name)
        if _draft(team, name) != confirmed:
            raise VellumError(f"The draft has just changed. {_REFUSAL}", "Try again.", file=path)
        hashes = {}
        for old, new in _moves(team, name):
            if script_hash := scripts.hash_of(team.files, old):
                hashes[new] = script_hash
            change.move(old, new)
        change.write(layout.skill_file(name), skill)
        Recorder(change, team.hub.stream).add(Promoted(name, gap.acceptance, hashes, *team.hashes))
    _remove_empty(root / team.hub.drafts / name)
    return Outcome(f"{name} is promoted, and the gates that it backs will run.", change.written)


def _remove_empty(top: Path) -> None:
    """Removes a promoted draft's folders, and any Python cache that was left in them."""
    for folder, _, _ in os.walk(top, topdown=False):
        with suppress(OSError):
            if Path(folder).name == _CACHE:
                shutil.rmtree(folder)
            else:
                os.rmdir(folder)
