"""What the team commands share."""

from pathlib import Path

from vellum.commands.command import Call, arg
from vellum.commands.reviewing import root_for_start
from vellum.core.storage.files import Files
from vellum.desks.team.lookup import find
from vellum.desks.team.team import Team

TEAM_HELP = "a team's name or a design's path (default: the only team)"
TEAM = arg("team", TEAM_HELP, nargs="?", metavar="TEAM")


def project_files() -> Files:
    """A design that is named by its path needs no project."""
    return Files(root_for_start(Path.cwd()))


def team_of(call: Call) -> Team:
    return find(project_files(), call.args.team)
