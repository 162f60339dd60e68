"""What a reader's subagent may open and write. Its every tool call loads this, so it is light."""

import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from glob import iglob
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.review.proof import Proof

_BETWEEN_WORDS = regex(r"""[\s'"`;|&<>()=,]+""")


class Access(NamedTuple):
    """What a subagent may read and write.

    It is plain data, kept from launch to reply. Paths are from the project's root.
    """

    only: Sequence[str] | None = None
    """The files that it may read, if it may do nothing else."""
    closed: Sequence[str] = ()
    """Otherwise, patterns of the files that it may not open. A `*` may span folders."""
    excepted: Sequence[str] = ()
    """Patterns of those among them that are its own."""
    writes: Sequence[str] = ()
    """The only files in the project that it may write."""
    packet: Sequence[str] = ()
    """The files that it is to read through. It may not search them, as for their check words."""
    work: Sequence[str] = ()
    """The files that it must open, if it judges them and has no packet."""


class Ticket(NamedTuple):
    """What the hooks keep of a subagent's review, from its launch to its reply."""

    stream: str
    subject: str
    dispatch_id: str
    access: Access
    proof: Proof | None = None
    """It has no words if none are needed. None if an earlier release launched the subagent."""


class Attempt(NamedTuple):
    """What one tool call would do, by full paths."""

    reads: str = ""
    """The file or folder that a reading tool is aimed at."""
    names: Sequence[str] = ()
    """Any other paths that it mentions."""
    writes: Sequence[str] = ()
    searches: bool = False
    """The tool picks lines or names out of what it reads."""


def paths_named(command: str, cwd: str) -> Iterator[str]:
    """Each word of a shell command as a full path, and the files that its wildcards match."""
    words = _BETWEEN_WORDS.split(command.replace("\\", "/").replace("\0", ""))
    folder = cwd
    for before, word in pairwise(("", *filter(None, words))):
        if before in ("cd", "pushd"):
            folder = os.path.join(folder, word)
            continue
        for start in {cwd, folder}:  # A subshell's `cd` does not last.
            yield os.path.join(start, word)
            yield from (os.path.join(start, match) for match in iglob(word, root_dir=start))


def opens_its_packet(root: Path, access: Access, attempt: Attempt) -> bool:
    """Whether the attempt reads one of the files of the subagent's packet."""
    return not attempt.searches and bool(packet_file(root, access, attempt.reads))


def packet_file(root: Path, access: Access, path: str) -> str:
    """Which file of the subagent's packet a full path leads to. Empty if it is none of them."""
    real = os.path.realpath(path) if path else ""
    files = (*access.packet, *(access.only or ()))
    return next((file for file in files if os.path.realpath(root / file) == real), "")


def material_file(root: Path, access: Access, path: str) -> str:
    """Which file of its packet, or of the work that it judges, a full path leads to."""
    return packet_file(root, access._replace(packet=(*access.packet, *access.work)), path)


def breach(root: Path, access: Access, attempt: Attempt) -> str:
    """What is wrong with an attempt, worded to follow the role's name. Empty if it is allowed."""
    if opens_its_packet(root, access, attempt):
        return ""
    if any(packet_file(root, access, path) for path in (attempt.reads, *attempt.names)):
        return "must read its packet through, with the tool that reads files"
    if access.only is not None:
        return "may read the packet that its prompt names, and do nothing else"
    for path in _within(root, (attempt.reads, *attempt.names)):
        if _matches(path, access.closed) and not _matches(path, access.excepted):
            return f"may not open {path}, which could sway it"
    for path in _within(root, [attempt.reads]):
        if (root / path).is_dir() and _matches(f"{path}/", map(_whole_folder, access.closed)):
            return f"may not search {path}, which could sway it"
    for path in _within(root, attempt.writes):
        if path not in access.writes:
            return f"may not change {path}"
    return ""


def _within(root: Path, paths: Iterable[str]) -> Iterator[str]:
    """Those that lie in the project once links are followed, as paths from its root."""
    real_root = os.path.realpath(root)
    for path in filter(None, paths):
        real = Path(os.path.realpath(path))
        if real.is_relative_to(real_root):
            yield real.relative_to(real_root).as_posix()


def _whole_folder(pattern: str) -> str:
    """A pattern for all of the folder in which a pattern begins: `a/*` for `a/b-*/c.md`."""
    folder = pattern.partition("*")[0].rpartition("/")[0]
    return f"{folder}/*"


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path.casefold(), pattern.casefold()) for pattern in patterns)
