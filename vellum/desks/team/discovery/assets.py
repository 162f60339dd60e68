"""The agents and skills that exist, and which of them a team may reuse, adapt or must avoid."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import load_document
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.desks.team import layout
from vellum.desks.team.parts import Library

PROJECT = "project_local"
USER = "user_global"
PLUGIN = "plugin"
_STOP_WORDS_TEXT = """
about after again agent agents all also and any are because been before being between both but can
could does each every for from had has have her here his how into its just like make may more most
must need needs new not now off one only other our out over own per same she should skill skills
some such team than that the their them then there these they this those three through two under use
used user uses using very via want was way were what when where which while who why will with
without work would you your
"""
_STOP_WORDS = frozenset(_STOP_WORDS_TEXT.split())


class AssetKind(StrEnum):
    AGENT = "agent"
    SKILL = "skill"


class Asset(NamedTuple):
    """An agent or a skill that exists already."""

    name: str
    kind: AssetKind
    source: str
    """Where it is installed, or the name of its library."""
    path: str
    description: str
    shared_words: tuple[str, ...] = ()


class Buckets(NamedTuple):
    """Assets sorted by what a team may do with them, and notes on what was skipped."""

    reuse_candidates: list[Asset]
    adapt_candidates: list[Asset]
    collision_list: list[str]
    pattern_references: list[str]
    notes: list[str]


def assets_in(
    files: Files, source: str, agents: str = "agents", skills: str = "skills", prefix: str = ""
) -> Iterator[Asset]:
    """Yields the agents and skills in these two folders, with `prefix` before each name."""

    def names(folder: str) -> Sequence[str]:
        return files.names(folder) if os.path.isdir(files.root / folder) else ()

    found = []
    for entry in names(agents):
        if entry.lower().endswith(".md"):
            found.append((AssetKind.AGENT, entry[: -len(".md")], f"{agents}/{entry}"))
    for entry in names(skills):
        if entry.endswith("/"):
            stem = entry.removesuffix("/")
            found.append((AssetKind.SKILL, stem, f"{skills}/{stem}/{layout.SKILL}"))
    for kind, stem, path in found:
        if os.path.isfile(files.root / path):
            name, description = files.load(path, _label)
            shown = path if source == PROJECT else (files.root / path).as_posix()
            yield Asset(prefix + (name or stem), kind, source, shown, description)


def _label(files: Files, path: str) -> tuple[str, str]:
    """Reads the name and the description from an agent's or a skill's file.

    Hosts accept frontmatter that is not YAML, such as a description that holds a colon.
    """
    with suppress(VellumError):
        document = load_document(files, path)
        fields = document.fields
        if document.problem:
            lines = re.findall(r"(?m)^(name|description):(.*)", decode_roughly(files.data(path)))
            fields = {key: value.strip(" \t\"'") for key, value in reversed(lines)}
        name, description = (fields.get(key) for key in ("name", "description"))
        return _one_line(name), _one_line(description)
    return "", ""


def _one_line(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def in_repository(files: Files) -> list[Asset]:
    """Lists the agents and skills in the repository's own `.claude/`."""
    return list(assets_in(files, PROJECT, layout.AGENTS, layout.SKILLS))


def _host_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def _plugins(root: Path, notes: list[str]) -> Iterator[Asset]:
    """Yields the assets of the installed plugins, and adds to `notes` what was skipped.

    Only the registry says which are installed: a marketplace's clone holds others too.
    """
    folder = _host_folder() / "plugins"
    registry = folder / "installed_plugins.json"
    try:
        plugins = (load_object(Files(folder), str(registry)) or {}).get("plugins")
    except VellumError as error:
        notes.append(f"The plugins were skipped. {error}")
        return
    if not isinstance(plugins, dict):
        return
    for key, installs in plugins.items():
        name, _, market = key.partition("@")
        entries = [
            entry
            for entry in (installs if isinstance(installs, list) else [installs])
            if isinstance(entry, dict) and Path(str(entry.get("projectPath") or root)) == root
        ]
        if not entries:
            continue
        places = [folder / str(entry.get("installPath") or name) for entry in entries]
        places.append(folder / "marketplaces" / market / "plugins" / name)
        if place := next(filter(os.path.isdir, places), None):
            yield from assets_in(Files(place), PLUGIN, prefix=f"{name}:")
        else:
            notes.append(f"The plugin {name} is listed as installed, but its folder is gone.")


def _libraries(root: Path, libraries: Sequence[Library], notes: list[str]) -> Iterator[Asset]:
    for name, path, agents, skills in libraries:
        folder = root / os.path.expanduser(path)
        if path and os.path.isdir(folder):
            yield from assets_in(Files(folder), name, agents, skills)
        else:
            notes.append(
                f"The library {name} has no local copy, so it was skipped. Give its `path`."
            )


def _words(text: str) -> dict[str, str]:
    """Returns a text's telling words by their stems, so that a plural meets its singular."""
    words = re.findall(r"[^\W\d_]{3,}|\b[A-Z]{2}\b", text)
    kept = (word.casefold() for word in words if word.casefold() not in _STOP_WORDS)
    return {word.removesuffix("s"): word for word in kept}


def sort_assets(
    files: Files,
    subject: str,
    libraries: Sequence[Library],
    own: Collection[str],
    other_teams: Collection[str],
) -> Buckets:
    """Finds the assets that share words with `subject`, and sorts them into buckets.

    `subject` is the domain, brief and problem; `own` has the paths of the team's own files.
    """
    notes: list[str] = []
    wanted = _words(subject)

    def matching(assets: list[Asset]) -> list[Asset]:
        found = []
        for asset in assets:
            stems = wanted.keys() & _words(f"{asset.name} {asset.description}").keys()
            if stems:
                shared = sorted(wanted[stem] for stem in stems)
                found.append(asset._replace(shared_words=tuple(shared)))
        return sorted(found, key=lambda asset: -len(asset.shared_words))

    def owner(asset: Asset) -> str:
        return next((team for team in other_teams if asset.name.startswith(f"{team}-")), "")

    local = [asset for asset in in_repository(files) if asset.path not in own]
    is_home = _host_folder() == files.root / ".claude"
    users = () if is_home else assets_in(Files(_host_folder()), USER)
    installed = matching([*local, *users, *_plugins(files.root, notes)])
    adaptable = matching(list(_libraries(files.root, libraries, notes)))
    agents = [asset for asset in (*installed, *adaptable) if asset.kind is AssetKind.AGENT]
    rosters = [asset for asset in local if asset.kind is AssetKind.AGENT and owner(asset)]
    return Buckets(
        [asset for asset in installed if not owner(asset)],
        adaptable,
        sorted({asset.name for asset in local}),
        list(dict.fromkeys(asset.name for asset in (*agents, *rosters))),
        notes,
    )
