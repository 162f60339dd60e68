"""All that discovery finds for a repository, and for a team in it if there is one."""

from typing import NamedTuple

from vellum.core.storage.files import Files
from vellum.desks.team.discovery.assets import Buckets, sort_assets
from vellum.desks.team.discovery.gates import ProposedGate, propose_gates
from vellum.desks.team.layout import hub_names
from vellum.desks.team.team import Team


class Survey(NamedTuple):
    """The assets and the gates that were found, and notes on what was skipped."""

    assets: Buckets
    gates: list[ProposedGate]
    gaps: list[ProposedGate]
    """The gates that call a script which is not there."""
    notes: list[str]


def survey(files: Files, team: Team | None, about: str = "") -> Survey:
    """Looks for assets and gates.

    `about` adds to the words of the team's domain, brief and problem.
    """
    if team:
        team.refuse_unless("Nothing was searched.", team.place_check)
        design = team.design
        files = team.files
        about = " ".join((about, design.domain, design.brief, team.goal.statement))
        assets = sort_assets(files, about, design.libraries, team.own_files, team.other_teams)
    else:
        assets = sort_assets(files, about, (), (), hub_names(files))
    proposals, notes = propose_gates(files)
    if not about.strip():
        notes.append("With no domain, brief or `--about`, no asset can match.")
    gates = [proposal for proposal in proposals if not proposal.missing_script]
    gaps = [proposal for proposal in proposals if proposal.missing_script]
    return Survey(assets, gates, gaps, [*assets.notes, *notes])
