"""What the team commands share."""

from vellum.commands.command import Call, arg
from vellum.commands.reviewing import root_for_start
from vellum.core.storage.files import Files
from vellum.desks.team.lookup import find
from vellum.desks.team.team import Team

TEAM_HELP = "a team's name or a design's path (default: the only team)"
TEAM = arg("team", TEAM_HELP, nargs="?", metavar="TEAM")


def project_files(call: Call) -> Files:
    """A design that is named by its path needs no project."""
    return Files(root_for_start(call.folder))


def team_of(call: Call) -> Team:
    """The team as the person was shown it, if they were. Acts refuse one that has changed."""
    if isinstance(call.face.seen, Team):
        return call.face.seen
    return find(project_files(call), call.args.team, call.folder)
