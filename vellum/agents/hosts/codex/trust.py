"""Finds out, from Codex's own settings, whether it would run the hooks. It changes nothing.

Codex skips a hook unless the person has trusted both the project and that hook. Only its
terminal screen says so, and only as it starts.
"""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vellum.agents.hosts.host import Host
from vellum.core.wording import listed

PROJECT_CONFIG = ".codex/config.toml"
_USUAL_TIMEOUT = 600


class _UnreadableError(Exception):
    """A file of Codex's cannot be read. The message is the step that mends it."""


def home() -> Path:
    """The folder of the person's Codex settings."""
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def steps_left(host: Host, root: Path) -> list[str]:
    """What the person has yet to do before Codex calls the hooks."""
    try:
        return list(_steps(host, root.resolve()))
    except _UnreadableError as error:
        return [str(error)]


def _steps(host: Host, root: Path) -> Iterator[str]:
    personal = home() / "config.toml"
    config = _toml(personal)
    top = _top(root, _markers()) or root
    if off := _turned_off([personal, *_project_configs(root, top)]):
        yield f"{off} turns Codex's hooks off. Remove `hooks = false` from its `[features]`."
    if not _is_trusted(config, root):
        yield "Codex has not been told to trust this folder. Start `codex` here, and say yes."
    settings = _in_main_checkout(root) / host.settings
    if settings.parent.parent != root and not _hooks_in(settings, host.shim):
        yield (
            "In a git worktree, Codex takes its hooks from the main copy. "
            f"Run `vellum hooks install --host codex` in {settings.parent.parent} too."
        )
    if events := _untrusted(config, settings, host.shim):
        yield (
            f"Codex skips these hooks until you trust them: {listed(events)}. Start `codex` here, "
            "and trust them when it says that hooks need review, or turn them on in `/hooks`."
        )


def finds_hooks(root: Path, folder: Path) -> bool:
    """Whether Codex, started in this subfolder, looks as far up as the project's root."""
    top = _top(folder.resolve(), _markers())
    return top is not None and root.resolve().is_relative_to(top)


def subfolder_remedy(host: Host, root: Path) -> str:
    """What would make Codex find the hooks from every subfolder."""
    markers = _markers()
    if _top(root.resolve(), markers):
        return "Keep the whole project in one git repository, or start Codex in its top folder."
    setting = f"project_root_markers = {json.dumps([*markers, host.shim])}"
    by_git = "Run `git init` in the project, or put" if ".git" in markers else "Put"
    return f"{by_git} `{setting}` on the first line of {home() / 'config.toml'}."


def _markers() -> list[str]:
    """The files that mark the top of a project, for Codex."""
    try:
        markers = _toml(home() / "config.toml").get("project_root_markers")
    except _UnreadableError:  # `steps_left` tells of it.
        markers = None
    return list(map(str, markers)) if isinstance(markers, list) else [".git"]


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        cause = f"{path} cannot be read ({error}), so there is no telling if Codex runs the hooks."
        raise _UnreadableError(f"{cause} Mend it in your editor.") from None


def _table(table: object, *keys: str) -> dict[str, Any]:
    """The table under these keys, or an empty one."""
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}


def _top(root: Path, markers: list[str]) -> Path | None:
    """The highest folder in which Codex looks for hooks. None if it does not look upward."""
    folders = (root, *root.parents)
    return next((each for each in folders if any((each / name).exists() for name in markers)), None)


def _project_configs(root: Path, top: Path) -> list[Path]:
    folders = [*reversed(root.parents), root]
    return [folder / PROJECT_CONFIG for folder in folders if folder.is_relative_to(top)]


def _turned_off(configs: list[Path]) -> Path | None:
    """The file that turns the hooks off, if any does. The last to speak of them decides."""
    culprit = None
    for path in configs:
        features = _table(_toml(path), "features")
        is_on = features.get("hooks", features.get("codex_hooks"))
        if is_on is not None:
            culprit = None if is_on else path
    return culprit


def _is_trusted(config: dict[str, Any], root: Path) -> bool:
    """Whether the project is trusted, in its own right or by its repository."""
    repository = _top(root, [".git"]) or root
    levels = {
        Path(folder).resolve(): _table(entry).get("trust_level")
        for folder, entry in _table(config, "projects").items()
    }
    folders = (root, repository, _in_main_checkout(repository))
    return next(filter(None, map(levels.get, folders)), None) == "trusted"


def _in_main_checkout(folder: Path) -> Path:
    """The same folder in the main copy, if this one is in a linked git worktree."""
    repository = _top(folder, [".git"])
    if repository is None or not (repository / ".git").is_file():
        return folder
    link = (repository / ".git").read_text(encoding="utf-8", errors="replace")
    records = (repository / link.removeprefix("gitdir:").strip()).resolve()
    if records.parent.name != "worktrees":  # A submodule.
        return folder
    return records.parents[2] / folder.relative_to(repository)


def _untrusted(config: dict[str, Any], settings: Path, shim: str) -> list[str]:
    """The events whose hook was never trusted, has changed since, or is turned off."""
    events = []
    for event, key, fingerprint in _hooks_in(settings, shim):
        state = _table(config, "hooks", "state", key)
        if state.get("trusted_hash") != fingerprint or state.get("enabled") is False:
            events.append(event)
    return events


def _hooks_in(settings: Path, shim: str) -> list[tuple[str, str, str]]:
    """For each of vellum's hooks: its event, and the key and hash under which Codex trusts it."""
    try:
        groups_by_event = json.loads(settings.read_bytes())["hooks"].items()
        return [
            (event, f"{settings}:{_label(event)}:{place}:{index}", _hash(event, group, handler))
            for event, groups in groups_by_event
            for place, group in enumerate(groups)
            for index, handler in enumerate(group.get("hooks", ()))
            if shim in handler.get("command", "")
        ]
    except (FileNotFoundError, KeyError):
        return []
    except (OSError, ValueError, TypeError, AttributeError):
        cause = f"{settings} is not in the shape that Codex expects, so it runs none of its hooks."
        raise _UnreadableError(f"{cause} Mend it in your editor.") from None


def _label(event: str) -> str:
    """`pre_tool_use` for `PreToolUse`."""
    return re.sub(r"(?<=.)([A-Z])", r"_\1", event).lower()


def _hash(event: str, group: dict[str, Any], handler: dict[str, Any]) -> str:
    filled_in = {"timeout": _USUAL_TIMEOUT, "async": False, **handler}
    identity = {**group, "event_name": _label(event), "hooks": [filled_in]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
