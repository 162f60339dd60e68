"""Has git run the check before each commit."""

import os
from pathlib import Path

from vellum.agents.install import scripts
from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.patterns import regex
from vellum.core.storage.change import changing, make_folder
from vellum.core.storage.files import Files
from vellum.core.storage.git import git
from vellum.core.text.decoding import digest

_HOOK = "pre-commit"
_NEW_HOOK = b"#!/bin/sh\n"
_SHELL_SCRIPT = regex(rb"#!.*\b(?:ba|da|z|k)?sh\b.*\n")


def _rev_parse(root: Path, *options: str) -> str | None:
    answer = git(root, "rev-parse", *options)
    return None if answer is None else os.fsdecode(answer).rstrip("\r\n")


class _Hook:
    """A project's part in the repository's pre-commit hook.

    One line in the repository's hook runs a script of vellum's, so others' lines stay.
    """

    def __init__(self, root: Path, folder: str) -> None:
        self.folder = (root / folder).resolve()
        self.prefix = _rev_parse(root, "--show-prefix") or ""
        # One repository may hold several projects.
        self.script = "vellum-check"
        if self.prefix:
            self.script += f"-{digest(self.prefix)[:8]}"
        self.line = f'sh "$(dirname "$0")/{self.script}" || exit 1\n'.encode()


def _hook(root: Path) -> _Hook | None:
    folder = _rev_parse(root, "--git-path", "hooks")
    return None if folder is None else _Hook(root, folder)


def install(root: Path) -> Outcome:
    """Adds vellum's line to the pre-commit hook. Refuses a shared hook, or one not in shell."""
    hook = _hook(root)
    if hook is None:
        raise VellumError("This project is not in a git repository.", "Run `git init` first.")
    by_hand = "Have your own pre-commit hook run `vellum hooks check`."
    owners = (_rev_parse(root, "--show-toplevel"), _rev_parse(root, "--git-common-dir"))
    if not any(hook.folder.is_relative_to((root / owner).resolve()) for owner in owners if owner):
        raise VellumError(f"git takes its hooks from {hook.folder}, which others share.", by_hand)
    make_folder(hook.folder)
    with changing(hook.folder) as change:
        existing = change.files.data(_HOOK) or _NEW_HOOK
        first = _SHELL_SCRIPT.match(existing)
        if not first:
            file = str(hook.folder / _HOOK)
            raise VellumError("It is not a shell script, so it was left alone.", by_hand, file=file)
        if hook.line not in existing:
            change.edit(_HOOK, first[0] + hook.line + existing[first.end() :])
        change.write(hook.script, scripts.commit_check(hook.prefix).encode())
    (hook.folder / _HOOK).chmod((hook.folder / _HOOK).stat().st_mode | 0o111)
    written = tuple(os.path.relpath(hook.folder / name, root) for name in change.written)
    return Outcome("git now runs `vellum hooks check` before each commit.", written)


def standing(root: Path) -> tuple[str, bool, bool]:
    """The hook's path, whether any of vellum's part is there, and whether git would run it."""
    hook = _hook(root)
    if hook is None:
        return "", False, False
    file = hook.folder / _HOOK
    is_called = hook.line in (Files(hook.folder).data(_HOOK) or b"")
    has_script = (hook.folder / hook.script).is_file()
    works = is_called and has_script and os.access(file, os.X_OK)
    return os.path.relpath(file, root), is_called or has_script, works


def uninstall(root: Path) -> list[str]:
    """Takes vellum out of the pre-commit hook. Returns the files changed or removed."""
    hook = _hook(root)
    if hook is None or not (hook.folder / hook.script).exists():
        return []
    with changing(hook.folder) as change:
        rest = (change.files.data(_HOOK) or _NEW_HOOK).replace(hook.line, b"")
        if rest == _NEW_HOOK:
            (hook.folder / _HOOK).unlink(missing_ok=True)
        else:
            change.edit(_HOOK, rest)
    (hook.folder / hook.script).unlink()
    return [os.path.relpath(hook.folder / name, root) for name in (_HOOK, hook.script)]
