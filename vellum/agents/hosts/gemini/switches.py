"""What keeps Gemini CLI from calling hooks that are installed. vellum only reads these settings."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from vellum.agents.hosts.payload import Fields
from vellum.core.formats.json_comments import uncommented

_TRUSTING = ("TRUST_FOLDER", "TRUST_PARENT")


def steps_left(root: str, settings_folder: str, hook_name: str) -> Iterator[str]:
    """Yields what the person must do in Gemini CLI before it calls the hooks of this name."""
    home = Path(settings_folder)
    personal = _object_in(home / "settings.json")
    if not _is_trusted(Path(root), home, personal):
        yield (
            "Gemini CLI runs no hook in a folder that you have not trusted. Start `gemini` here "
            "and choose “Trust folder”; if it does not ask, type `/permissions trust`."
        )
    shared = _object_in(Path(root, ".gemini", "settings.json"))
    switches = [each.inner("hooksConfig").members for each in (personal, shared)]
    if (switches[0] | switches[1]).get("enabled") is False:
        yield (
            "`hooksConfig.enabled` is false in Gemini CLI's settings, which turns every hook off. "
            "Remove it, and start `gemini` again."
        )
    lists = (each.get("disabled") for each in switches)
    if any(isinstance(names, list) and hook_name in names for names in lists):
        yield f"The hooks are disabled in Gemini CLI. Type `/hooks enable {hook_name}` there."


def _is_trusted(root: Path, home: Path, personal: Fields) -> bool:
    """Whether it trusts this folder. Of the rules that cover it, the longest decides."""
    by_variable = os.environ.get("GEMINI_CLI_TRUST_WORKSPACE")
    if by_variable == "false" or os.environ.get("GEMINI_RESTRICTED_MODE") == "true":
        return False
    asks = personal.inner("security").inner("folderTrust").members.get("enabled") is not False
    if by_variable == "true" or not asks:
        return True
    file = os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or home / "trustedFolders.json"
    rules = _object_in(Path(file)).members
    covering = [path for path, level in rules.items() if _covers(path, level, root)]
    return bool(covering) and rules[max(covering, key=len)] in _TRUSTING


def _covers(path: str, level: object, root: Path) -> bool:
    """Whether a rule bears on this folder. It stores paths in lower case where the disk allows."""
    folder = os.path.dirname(path) if level == "TRUST_PARENT" else path
    real = root.resolve()
    try:
        return any(each.samefile(folder) for each in (real, *real.parents))
    except (OSError, ValueError):
        return False


def _object_in(file: Path) -> Fields:
    """What a settings file holds. Nothing if it is missing or damaged, which Gemini CLI reports."""
    try:
        return Fields(json.loads(uncommented(file.read_text(encoding="utf-8-sig"))))
    except (OSError, ValueError, RecursionError):
        return Fields(None)
