"""The file in which a subagent is given all that it may read."""

import textwrap
from pathlib import Path

from vellum.core.storage.change import Change

_FOLDER = ".vellum/packets"
_LONGEST_LINE = 1000
"""Hosts cut long lines short when a subagent reads a file."""


def packet_path(dispatch_id: str) -> str:
    return f"{_FOLDER}/{dispatch_id}.md"


def packet_instructions(root: Path, dispatch_id: str) -> str:
    """The part of a subagent's prompt that sends it to its packet."""
    packet = (root / packet_path(dispatch_id)).as_posix()
    return (
        f"Read the whole of this file, and no other:\n\n{packet}\n\n"
        "Then reply as its last lines ask."
    )


def leave_packet(change: Change, dispatch_id: str, text: str) -> None:
    """Stages a dispatch's packet, with its long lines wrapped, where git ignores it."""
    lines = []
    for line in text.split("\n"):
        if len(line) > _LONGEST_LINE:
            line = textwrap.fill(line, _LONGEST_LINE, break_on_hyphens=False)
        lines.append(line)
    change.write(packet_path(dispatch_id), "\n".join(lines).encode(errors="replace"))
    change.write(f"{_FOLDER}/.gitignore", b"*\n")
