"""Reads a patch: `*** Begin Patch`, a section for each file, and `*** End Patch`."""

import re
from typing import NamedTuple

from vellum.core.patterns import regex

ADD, DELETE, UPDATE = "Add", "Delete", "Update"

_HEADER = regex(r"\*\*\* (Add|Delete|Update) File: (.+)")
_ANY_PATH = regex(r"\*\*\* *(?:\w+ File|Move to): *(.*\S)", re.IGNORECASE)
_MOVE = "*** Move to: "
_END_OF_FILE = "*** End of File"


class PatchError(ValueError):
    """The patch is malformed, or does not fit its file."""


class Hunk(NamedTuple):
    """One run of changed lines, with the lines around it."""

    after: str | None
    """A line that comes somewhere before it, from `@@ LINE`."""
    lines: list[tuple[str, str]]
    """Each line's sign, which is `+`, `-` or a space, and its text."""
    ends_file: bool = False


class Section(NamedTuple):
    """What a patch does to one file."""

    action: str
    path: str
    moves_to: str
    hunks: list[Hunk]


def sections_of(patch: str) -> list[Section]:
    """The sections of a patch, in order. Raises `PatchError` if it is malformed."""
    lines = [line.removesuffix("\r") for line in patch.strip().split("\n")]
    if lines[0].startswith("<<") and lines[-1].endswith("EOF"):
        lines = lines[1:-1]  # Codex forgives a here-document that no shell has opened.
    ends = [line.strip() for line in (*lines[:1], *lines[-1:])]
    if ends != ["*** Begin Patch", "*** End Patch"]:
        raise PatchError("It lacks its first or its last line.")
    sections: list[Section] = []
    for line in lines[1:-1]:
        action = sections[-1].action if sections else ""
        # Within an update, a line that starts with a space is the file's own.
        if header := _HEADER.fullmatch(line.rstrip() if action == UPDATE else line.strip()):
            sections.append(Section(header[1], header[2], "", []))
        elif action == UPDATE and line.startswith(_MOVE) and not sections[-1].hunks:
            sections[-1] = sections[-1]._replace(moves_to=line.removeprefix(_MOVE).rstrip())
        elif action == UPDATE or (action == ADD and line.startswith("+")):
            _add_line(sections[-1].hunks, line)
        else:
            raise PatchError(f"This line belongs to no file: {line}")
    return sections


def _add_line(hunks: list[Hunk], line: str) -> None:
    """Adds a line of a section to its hunks."""
    bare = line.rstrip()
    if bare == "@@" or bare.startswith("@@ "):
        hunks.append(Hunk(bare[3:] or None, []))
        return
    if not hunks:
        hunks.append(Hunk(None, []))
    if hunks[-1].ends_file:
        if bare:
            raise PatchError(f"This line follows the end of the file: {line}")
    elif bare == _END_OF_FILE:
        hunks[-1] = hunks[-1]._replace(ends_file=True)
    elif line[:1] in ("", " ", "+", "-"):
        hunks[-1].lines.append((line[:1] or " ", line[1:]))
    else:
        raise PatchError(f"This line has no sign: {line}")


def paths_named(text: str) -> list[str]:
    """Every path in what looks like a section's header, for a patch that cannot be read."""
    return _ANY_PATH.findall(text)
