"""Which settings Claude Code reads, and what they and its other files show to a reader.

Only installing and `doctor` load this.
"""

import json
import os
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.formats.json_editing import appended, removed
from vellum.core.formats.jsonfile import line_of_key, parse_json
from vellum.core.patterns import regex
from vellum.core.storage.files import read_bytes
from vellum.core.text.decoding import decode_roughly, with_lf
from vellum.review import packets

PROJECT = ".claude/settings.json"
LOCAL = ".claude/settings.local.json"
POLICY_VARIABLE = "VELLUM_CLAUDE_POLICY"
"""Names the folder of an administrator's settings, if it is not the system's usual one."""
_POLICY_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}
_GIT_KEY = "includeGitInstructions"
_GIT_NOTE_KEY = f"// {_GIT_KEY}"
"""Says why the setting is there, and tells an uninstall that it is not the person's own."""
_GIT_NOTE = "Set by `vellum hooks install`, so that readers are not shown your commit messages."
_RULE_PATHS = regex(r"\A---\n(?:(?!---).*\n)*?paths:(.*\n(?:[ \t-](?!--).*\n)*)")
_PATTERN = regex(r"""(?:\{[^}]*\}|[^\s,"'\[\]])+""")


def read_in(home: Path, folder: Path) -> list[Path]:
    """The settings that count for an agent started in this folder. Later ones overrule earlier."""
    repository = _repository(folder)
    shared = [repository / LOCAL] if repository and repository != folder else []
    policy = _policy_folder()
    managed = [policy / "managed-settings.json", *sorted(policy.glob("managed-settings.d/*.json"))]
    return [home / "settings.json", folder / PROJECT, folder / LOCAL, *shared, *managed]


def _policy_folder() -> Path:
    usual = _POLICY_FOLDERS.get(sys.platform, "/etc/claude-code")
    return Path(os.environ.get(POLICY_VARIABLE) or usual)


def _repository(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def _last_to_set(key: str, files: list[Path]) -> tuple[object, str, int]:
    """A setting's value, with its file and line. None if no file that can be read sets it."""
    for file in reversed(files):
        try:
            text = decode_roughly(read_bytes(file, str(file)))
            members = parse_json(text, str(file))
        except VellumError:
            continue
        if isinstance(members, dict) and key in members:
            return members[key], str(file), line_of_key(text, key)
    return None, "", 1


def switches(home: Path, folder: Path) -> Iterator[VellumError]:
    """Finds the settings that turn the hooks off for an agent started in this folder."""
    files = read_in(home, folder)
    managed = [file for file in files if file.is_relative_to(_policy_folder())]
    for key, among in (("disableAllHooks", files), ("allowManagedHooksOnly", managed)):
        is_off, file, line = _last_to_set(key, among)
        if is_off:
            fix = "Ask your administrator." if Path(file) in managed else "Remove it."
            yield VellumError(f"`{key}` turns the hooks off.", fix, file=file, line=line)


def hiding_commits(text: str) -> str:
    """A settings text that keeps commit messages from readers, unless the person has chosen."""
    members = json.loads(text)
    if _GIT_KEY in members or _GIT_NOTE_KEY in members:
        return text
    return appended(appended(text, (), _GIT_NOTE, _GIT_NOTE_KEY), (), False, _GIT_KEY)


def without_hiding(text: str) -> str:
    """Undoes `hiding_commits`, but keeps a value that the person has given."""
    members = json.loads(text)
    if _GIT_NOTE_KEY not in members:
        return text
    if members.get(_GIT_KEY) is False:
        text = removed(text, (_GIT_KEY,))
    return removed(text, (_GIT_NOTE_KEY,))


def leaks(home: Path, root: Path, folder: Path) -> Iterator[VellumError]:
    """Finds what a reader would be shown besides its packet, by an agent started in this folder."""
    shows_commits, file, line = _last_to_set(_GIT_KEY, read_in(home, folder))
    if _repository(folder) and shows_commits is not False:
        where = "" if folder == root else " if the agent starts in a subfolder"
        cause = f"A reader is shown the subjects of your latest commits{where}."
        fix = f'Keep the plot out of them, or set `"{_GIT_KEY}": false` here.'
        file = file or str(root / PROJECT if folder == root else home / "settings.json")
        yield VellumError(cause, fix, file=file, line=line)
    for rules in dict.fromkeys((root / ".claude/rules", home / "rules")):
        for rule in sorted(rules.rglob("*.md")):
            if rule.is_file() and _reaches_readers(rule):
                cause = "A reader is shown this rule, since its `paths` take in the packet."
                fix = "If it gives anything away, narrow its `paths`, as to `manuscript/**`."
                yield VellumError(cause, fix, file=str(rule))


def _reaches_readers(rule: Path) -> bool:
    """Whether a rule's `paths` take in a packet. `omitClaudeMd` keeps out a rule that has none."""
    try:
        scope = _RULE_PATHS.match(with_lf(decode_roughly(read_bytes(rule, str(rule)))))
    except VellumError:
        return True
    if scope is None:
        return False
    packet = f"{packets.FOLDER}/packet.md"
    for pattern in _PATTERN.findall(scope[1]):
        loose = pattern.replace("**/", "*").partition("{")[0] + ("*" if "{" in pattern else "")
        if fnmatch(packet, loose) or fnmatch(packet, f"{loose.rstrip('/')}/*"):
            return True
    return False
