"""The agents and skills that exist, and which of them a team may reuse, adapt or must avoid."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import load_document
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.desks.team import layout
from vellum.desks.team.parts import Library

PROJECT, USER, PLUGIN = "project_local", "user_global", "plugin"
AGENT, SKILL = "agent", "skill"
_STOP_WORDS_TEXT = """
about after again agent agents all also and any are because been before being between both but can
could does each every for from had has have her here his how into its just like make may more most
must need needs new not now off one only other our out over own per same she should skill skills
some such team than that the their them then there these they this those three through two under use
used user uses using very via want was way were what when where which while who why will with
without work would you your
"""
_STOP_WORDS = frozenset(_STOP_WORDS_TEXT.split())


class Asset(NamedTuple):
    name: str
    kind: str
    source: str
    """Where it is installed, or the name of its library."""
    path: str
    description: str
    shared_words: tuple[str, ...] = ()


class Buckets(NamedTuple):
    reuse_candidates: list[Asset]
    adapt_candidates: list[Asset]
    collision_list: list[str]
    pattern_references: list[str]
    notes: list[str]


def assets_in(
    files: Files, source: str, agents: str = "agents", skills: str = "skills", prefix: str = ""
) -> Iterator[Asset]:
    def names(folder: str) -> Sequence[str]:
        return files.names(folder) if os.path.isdir(files.root / folder) else ()

    found = [(AGENT, n[:-3], f"{agents}/{n}") for n in names(agents) if n.lower().endswith(".md")]
    found += [(SKILL, n[:-1], f"{skills}/{n}{layout.SKILL}") for n in names(skills) if n[-1] == "/"]
    for kind, stem, path in found:
        if os.path.isfile(files.root / path):
            name, description = files.load(path, _label)
            shown = path if source == PROJECT else (files.root / path).as_posix()
            yield Asset(prefix + (name or stem), kind, source, shown, description)


def _label(files: Files, path: str) -> tuple[str, str]:
    """Hosts accept frontmatter that is not YAML, such as a description that holds a colon."""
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
    return list(assets_in(files, PROJECT, layout.AGENTS, layout.SKILLS))


def _host_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def _plugins(root: Path, notes: list[str]) -> Iterator[Asset]:
    """Only the registry says which are installed: a marketplace's clone holds others too."""
    folder = _host_folder() / "plugins"
    registry = folder / "installed_plugins.json"
    try:
        plugins = (load_object(Files(folder), str(registry)) or {}).get("plugins")
    except VellumError as error:
        notes.append(f"The plugins were skipped. {error}")
        return
    for key, installs in plugins.items() if isinstance(plugins, dict) else ():
        name, _, market = key.partition("@")
        entries = [
            entry
            for entry in (installs if isinstance(installs, list) else [installs])
            if isinstance(entry, dict) and Path(str(entry.get("projectPath") or root)) == root
        ]
        places = [folder / str(entry.get("installPath") or name) for entry in entries]
        places += [folder / "marketplaces" / market / "plugins" / name] if entries else []
        if place := next(filter(os.path.isdir, places), None):
            yield from assets_in(Files(place), PLUGIN, prefix=f"{name}:")
        elif entries:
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
    """By their stems, so that a plural meets its singular."""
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
    """`subject` is the domain, brief and problem; `own` has the paths of the team's own files."""
    notes: list[str] = []
    wanted = _words(subject)

    def kept(assets: list[Asset]) -> list[Asset]:
        shared = ((a, wanted.keys() & _words(f"{a.name} {a.description}").keys()) for a in assets)
        found = [
            a._replace(shared_words=tuple(sorted(wanted[s] for s in stems)))
            for a, stems in shared
            if stems
        ]
        return sorted(found, key=lambda asset: -len(asset.shared_words))

    def owner(asset: Asset) -> str:
        return next((team for team in other_teams if asset.name.startswith(f"{team}-")), "")

    local = [asset for asset in in_repository(files) if asset.path not in own]
    is_home = _host_folder() == files.root / ".claude"
    users = () if is_home else assets_in(Files(_host_folder()), USER)
    installed = kept([*local, *users, *_plugins(files.root, notes)])
    adaptable = kept(list(_libraries(files.root, libraries, notes)))
    agents = [asset for asset in (*installed, *adaptable) if asset.kind == AGENT]
    rosters = [asset for asset in local if asset.kind == AGENT and owner(asset)]
    return Buckets(
        [asset for asset in installed if not owner(asset)],
        adaptable,
        sorted({asset.name for asset in local}),
        list(dict.fromkeys(asset.name for asset in (*agents, *rosters))),
        notes,
    )
