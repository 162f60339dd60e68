"""Where a team's files are kept, as paths from its repository's root."""

import os
import re
from typing import NamedTuple

from vellum.core.storage.files import Files
from vellum.desks import registry
from vellum.review.rounds.copies import originals

LENS_AGENT = "team-lens"
DESK = "team"
HUBS = registry.TEAM_HUBS
DOCS = registry.TEAM_DOCS
AGENTS = ".claude/agents"
SKILLS = ".claude/skills"
DESIGN = "design.yaml"
CONTRACT = "contract.yaml"
SKILL = "SKILL.md"
LONGEST_SLUG = 64


def is_slug(name: str) -> bool:
    return len(name) <= LONGEST_SLUG and bool(re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", name))


def agent_file(name: str) -> str:
    return f"{AGENTS}/{name}.md"


def skill_file(name: str) -> str:
    return f"{SKILLS}/{name}/{SKILL}"


def hub_names(files: Files) -> list[str]:
    """Lists the names of the teams' folders, leaving out conflict copies."""
    folders = (f for f in (HUBS, DOCS) if os.path.isdir(files.root / f))
    names = (name for folder in folders for name in originals(files, folder))
    return list(dict.fromkeys(name[:-1] for name in names if name.endswith("/")))


class Hub(NamedTuple):
    """The paths of one team, whose name is a slug."""

    team: str

    @property
    def folder(self) -> str:
        return f"{HUBS}/{self.team}"

    @property
    def stream(self) -> str:
        """The name of its journal."""
        return f"{DESK}_{self.team.replace('-', '_')}"

    @property
    def design(self) -> str:
        return f"{self.folder}/{DESIGN}"

    @property
    def contract(self) -> str:
        return f"{DOCS}/{self.team}/{CONTRACT}"

    @property
    def readme(self) -> str:
        return f"{DOCS}/{self.team}/README.md"

    @property
    def tasks(self) -> str:
        return f"{self.folder}/TASKS.yaml"

    @property
    def status(self) -> str:
        return f"{self.folder}/tracker/status.json"

    @property
    def dashboard(self) -> str:
        return f"{self.folder}/playground/dashboard.html"

    @property
    def manifest(self) -> str:
        return f"{self.folder}/manifest.json"

    @property
    def lenses(self) -> str:
        return f"{self.folder}/lenses"

    @property
    def drafts(self) -> str:
        return f"{self.folder}/skill-drafts"

    @property
    def projections(self) -> tuple[str, ...]:
        return self.readme, self.dashboard, self.manifest

    def is_definition(self, path: str) -> bool:
        """Whether a path has the form of one of its agents' files, or of its launcher."""
        own = rf"{AGENTS}/{self.team}-[a-z0-9-]+\.md|{SKILLS}/{self.team}-(?:team|workflow)/{SKILL}"
        return is_slug(self.team) and bool(re.fullmatch(own, path))

    def lens(self, name: str) -> str:
        return f"{self.lenses}/{name}.yaml"

    def draft(self, name: str) -> str:
        return f"{self.drafts}/{name}/{SKILL}"
