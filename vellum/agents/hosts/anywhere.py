"""How a host that reads a project's settings only in the starting folder is held from elsewhere."""

from pathlib import Path
from typing import NamedTuple

from vellum.agents.hosts.hook_groups import HookGroups


class Anywhere(NamedTuple):
    """Hooks in the person's own settings, which act only in a subfolder of a project with hooks."""

    settings: Path
    script: Path
    projects: Path
    """The list of the projects that asked for them."""
    groups: HookGroups
    start_variable: str
    """The variable in which the host names the folder where the agent was started."""
