"""Asks git which files a command of its own would discard. Nothing here changes a repository."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from vellum.agents.shell.effects import GitCall
from vellum.core.shell.arguments import Arguments, split
from vellum.core.shell.words import UNKNOWN
from vellum.core.storage.git import git

_VALUED = ("-s", "--source", "-b", "-B", "-c", "-C", "-e", "--exclude", "-m", "--message")


class GitCannotSayError(Exception):
    """There is no telling what the command would discard."""


def discarded(call: GitCall, earlier: Collection[str]) -> list[str]:
    """The full paths of what a command would discard, after git commands with these verbs."""
    valued = [name for name in _VALUED if name != "-m" or call.verb == "stash"]
    found = split(call.words, valued)
    lister = _lister(call, found)
    if lister is None or found.has("-h", "--help"):
        return []
    if call.is_elsewhere or UNKNOWN in call.cwd or {"init", "rm"} & set(earlier):
        raise GitCannotSayError
    folder = Path(call.cwd).resolve()
    if not any((each / ".git").exists() for each in (folder, *folder.parents)):
        return []  # With no repository, the command does nothing.
    if found.has("--pathspec-from-file") or any(UNKNOWN in word for word in found.operands):
        raise GitCannotSayError
    repository = _Repository(folder)
    names = lister(repository, found)
    if call.verb == "clean" and {"reset", "restore"} & set(earlier):  # They may unstage new files.
        names += repository.changed("--cached", "--diff-filter=A", paths=found.operands)
    return [os.path.join(repository.top, name) for name in dict.fromkeys(names)]


class _Repository:
    """Lists files by their paths from the repository's top."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.top = self.said("rev-parse", "--show-toplevel").removesuffix("\n")

    def said(self, *arguments: str) -> str:
        output = git(self._folder, "--no-optional-locks", "-c", "core.fsmonitor=false", *arguments)
        if output is None:
            raise GitCannotSayError
        return os.fsdecode(output)

    def names(self, *arguments: str) -> list[str]:
        return [name for name in self.said(*arguments).split("\0") if name]

    def on_disk(self, names: list[str]) -> list[str]:
        return [name for name in names if os.path.lexists(os.path.join(self.top, name))]

    def is_revision(self, word: str) -> bool:
        arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{word}^{{tree}}")
        return git(self._folder, *arguments) is not None

    def changed(self, *options: str, since: str = "", paths: Collection[str] = ()) -> list[str]:
        """The files that differ from a revision or, with none, from what is staged."""
        against = ("--end-of-options", since) if since else ()
        listing = ("diff", "--name-only", "-z", "--no-renames", "--no-relative", *options)
        return self.on_disk(self.names(*listing, *against, "--", *paths))

    def untracked(self, *options: str, paths: Collection[str] = ()) -> list[str]:
        return self.names("ls-files", "-z", "--full-name", "--others", *options, "--", *paths)


_Lister = Callable[[_Repository, Arguments], list[str]]


def _lister(call: GitCall, found: Arguments) -> _Lister | None:
    """What lists a command's losses. None if it is not one that discards anything."""
    is_forced = found.has("-f", "--force", "--discard-changes")
    match call.verb:
        case "clean" if not found.has("-n", "--dry-run"):
            return _cleaned
        case "reset" if found.has("--hard"):
            return _reset
        case "restore" if found.has("--worktree", "-W") or not found.has("--staged", "-S"):
            return _restored
        case "switch" if is_forced:
            return _switched
        case "checkout" if is_forced or not found.has("-b", "-B", "--orphan"):
            return _checked_out
        case "stash" if found.operands[:1] in (["drop"], ["clear"]):
            return _dropped
        case "stash" if found.operands[:1] in ([], ["push"], ["save"]) or "--" in call.words:
            return _stashed
    return None


def _cleaned(repository: _Repository, found: Arguments) -> list[str]:
    options = [f"--exclude={pattern}" for pattern in found.values("-e", "--exclude")]
    if not found.has("-x"):
        options.append("--exclude-standard")
    if found.has("-X"):
        return repository.untracked(*options, "--ignored", paths=found.operands)
    if found.has("-d") or found.operands:
        return repository.untracked(*options, paths=found.operands)
    names = repository.untracked(*options, "--directory")
    return [name for name in names if not name.endswith("/")]


def _reset(repository: _Repository, found: Arguments) -> list[str]:
    return repository.changed(since=next(iter(found.operands), "HEAD"))


def _restored(repository: _Repository, found: Arguments) -> list[str]:
    usual = "HEAD" if found.has("--staged", "-S") else ""
    source = next(iter(found.values("-s", "--source")), usual)
    return repository.changed(since=source, paths=found.operands) if found.operands else []


def _switched(repository: _Repository, found: Arguments) -> list[str]:
    """What is committed stays on its branch, so only the rest is lost."""
    names = repository.changed(since="HEAD")
    for target in filter(repository.is_revision, found.operands[:1]):
        in_the_way = set(repository.untracked(paths=[":/"]))
        names += [name for name in repository.changed(since=target) if name in in_the_way]
    return names


def _checked_out(repository: _Repository, found: Arguments) -> list[str]:
    source, paths = "", found.operands
    if paths and (paths[0] == "-" or repository.is_revision(paths[0])):
        source, *paths = paths
    names = repository.changed(since=source, paths=paths) if paths else []
    # A word that git does not know here may be a branch of a remote.
    has_paths = bool(source and paths) or bool(paths and repository.names("ls-files", "--", *paths))
    if found.has("-f", "--force") and not has_paths:
        return _switched(repository, found)
    return names


def _stashed(repository: _Repository, found: Arguments) -> list[str]:
    verb, *rest = found.operands or ["push"]
    paths = {"push": rest, "save": []}.get(verb, found.operands) or [":/"]
    names = repository.changed(since="HEAD", paths=paths)
    if found.has("-a", "--all"):
        return names + repository.untracked(paths=paths)
    if found.has("-u", "--include-untracked"):
        return names + repository.untracked("--exclude-standard", paths=paths)
    return names


def _dropped(repository: _Repository, found: Arguments) -> list[str]:
    stashes = repository.said("stash", "list", "--format=%gd").split()
    if found.operands[0] == "drop":
        stashes = found.operands[1:2] or stashes[:1]
    listing = ("stash", "show", "--name-only", "-z", "--no-relative", "--include-untracked")
    return [name for stash in stashes for name in repository.names(*listing, stash)]
