"""What the team commands share."""

from vellum.commands.command import Call, arg
from vellum.commands.reviewing import root_for_start
from vellum.core.storage.files import Files
from vellum.desks.team.lookup import find
from vellum.desks.team.team import Team

TEAM_HELP = "a team's name or a design's path (default: the only team)"
TEAM = arg("team", TEAM_HELP, nargs="?", metavar="TEAM")


def project_files(call: Call) -> Files:
    """Returns the project's files, or this folder's: a design named by path needs no project."""
    return Files(root_for_start(call.folder))


def team_of(call: Call) -> Team:
    """Returns the team that a command is about.

    If the person was shown it, it is returned as they saw it, so that an act can refuse a team that
    has changed since.
    """
    if isinstance(call.face.seen, Team):
        return call.face.seen
    return find(project_files(call), call.args.team, call.folder)
