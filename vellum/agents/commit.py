"""The check before a git commit."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage import journal
from vellum.core.storage.files import Files
from vellum.core.storage.git import git
from vellum.core.storage.interruption import interruption_checks
from vellum.desks.registry import desks_in, find_project, open_desks


def projects_at(start: Path) -> list[Path]:
    """The project that a folder lies in, and those below it that git knows of.

    git and the pre-commit tool start a hook at the top of the repository, wherever the work is.
    """
    tracked = _listed(start, "ls-files", "-z")
    folders = {folder for path in tracked for folder in PurePosixPath(path).parents}
    below = [start / folder for folder in sorted(folders) if _is_project(start / folder)]
    around = find_project(start)
    return list(dict.fromkeys([around, *below] if around else below))


def _is_project(folder: Path) -> bool:
    return bool(desks_in(folder)) or os.path.isdir(folder / journal.FOLDER)


def commit_gate(start: Path, roots: list[Path]) -> Gate:
    """The checks of each project. Those of one below `start` are named by its folder."""
    checks: list[Check] = []
    for root in roots:
        for check in _checks(root):
            is_below = start in root.parents
            checks.append(_under(root.relative_to(start).as_posix(), check) if is_below else check)
    return Gate("commit", tuple(checks))


def _checks(root: Path) -> Iterator[Check]:
    try:
        files = _as_staged(Files(root))
        yield from interruption_checks(Files(root))  # On disk: the note is seldom staged.
        for desk in open_desks(files):
            yield from desk.commit_checks()
        yield _journal_check(files)
    except VellumError as error:  # As an error, it would let the commit through unchecked.
        yield Check("checked", "The project can be checked", (error.as_finding(),))


def _journal_check(files: Files) -> Check:
    """Checks every stream, even one whose work has been deleted or is kept elsewhere."""
    damage: list[Finding] = []
    for stream in sorted(set(map(journal.stream_of, files.names(journal.FOLDER)))):
        damage += journal.journal_damaged(journal.load_journal(files, stream))
    return Check("journal", "The journal is whole", tuple(damage))


def _under(folder: str, check: Check) -> Check:
    """The check with this folder put before its id, its title and its findings' files."""
    findings = []
    for finding in check.findings:
        place = finding.location._replace(file=f"{folder}/{finding.location.file}")
        findings.append(finding._replace(location=place))
    title = f"{folder}: {check.title}"
    return check._replace(id=f"{folder}:{check.id}", title=title, findings=tuple(findings))


def _listed(root: Path, *arguments: str) -> list[str]:
    """The paths that a git command prints with `-z`. Empty if it fails."""
    return [os.fsdecode(path) for path in (git(root, *arguments) or b"").split(b"\0") if path]


def _as_staged(files: Files) -> Files:
    """What a commit would hold, where that differs from the disk."""
    untracked = _listed(files.root, "ls-files", "-z", "--others", "--exclude-standard")
    staged: dict[str, bytes | None] = dict.fromkeys(untracked)
    for path in _listed(files.root, "diff", "-z", "--name-only", "--no-renames", "--relative"):
        staged[path] = git(files.root, "show", f":./{path}")
    return files.overlaid(staged)
