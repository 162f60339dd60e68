"""The files in which a subagent is given what it is to read, each small enough for one read."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.storage.change import Change
from vellum.review.marking import LONGEST_LINE, Brief, marked, wrapped
from vellum.review.proof import Proof

FOLDER = ".vellum/packets"
# Claude Code reads 2,000 lines or 25,000 tokens at once. A token is seldom under two bytes.
_MOST_LINES = 1900
_MOST_BYTES = 46_000
_LINE_NUMBER_BYTES = 8


def packet_path(name: str, part: int = 1) -> str:
    """A packet's file. It is named after its dispatch, if that is made beforehand."""
    return f"{FOLDER}/{name}.md" if part == 1 else f"{FOLDER}/{name}-part-{part}.md"


def packet_paths(root: Path, name: str) -> list[str]:
    """The first file of a packet, and those after it that are on disk."""
    paths = [packet_path(name)]
    while (root / packet_path(name, len(paths) + 1)).is_file():
        paths.append(packet_path(name, len(paths) + 1))
    return paths


def packet_instructions(root: Path, dispatch_id: str) -> str:
    """The part of a subagent's prompt that sends it to its packet."""
    paths = [(root / path).as_posix() for path in packet_paths(root, dispatch_id)]
    if len(paths) == 1:
        return (
            f"Read the whole of this file, and no other:\n\n{paths[0]}\n\n"
            "Then reply as its last lines ask."
        )
    files = "\n".join(paths)
    return (
        f"Read the whole of these files, in order, and no other:\n\n{files}\n\n"
        "Then reply as the last lines of the last one ask."
    )


def promised_packet(root: Path, name: str) -> str:
    """The part of a prompt that names a packet which is written when its subagent starts."""
    return (
        "Your material is long, so it is also in a packet, with check words that your reply must "
        "list. Read the whole of this file, and of each that it leads on to:\n\n"
        f"{(root / packet_path(name)).as_posix()}\n"
    )


def new_name(role: str) -> str:
    """A name for a promised packet."""
    from secrets import token_hex

    return f"{role}-{token_hex(6)}"


def name_in(prompt: str, role: str) -> str:
    """The name of the packet that a prompt promises to this role. Empty if there is none."""
    found = re.search(rf"packets[/\\]+({re.escape(role)}-[0-9a-f]{{12}})\.md", prompt)
    return found[1] if found else ""


def leave_packet(change: Change, name: str, brief: Brief, seed: str | None) -> Proof:
    """Stages a packet where git ignores it. Without a seed, it has no check words."""
    if seed is None:
        lines, proof = wrapped(brief.text, LONGEST_LINE), Proof((), ())
    else:
        lines, proof = marked(brief, seed, for_a_file=True)
    root = change.files.root
    spans = list(_spans(lines))
    paths = [packet_path(name, part) for part in range(1, len(spans) + 1)]
    for part, (start, end) in enumerate(spans, 1):
        text = "\n".join(lines[start:end])
        if part < len(spans):
            text += (
                f"\n\n[This is the end of file {part} of {len(spans)}. Go on in "
                f"{(root / paths[part]).as_posix()} now. The form of your reply is at the end of "
                f"{(root / paths[-1]).as_posix()}, should you stop early.]\n"
            )
        change.write(paths[part - 1], text.encode(errors="replace"))
    for left_over in packet_paths(root, name)[len(paths) :]:
        change.remove(left_over)
    change.write(f"{FOLDER}/.gitignore", b"*\n")
    return proof._replace(files=[(path, *span) for path, span in zip(paths, spans, strict=True)])


def _spans(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each file's lines."""
    start = size = 0
    for index, line in enumerate(lines):
        cost = len(line.encode(errors="replace")) + _LINE_NUMBER_BYTES
        is_full = size + cost > _MOST_BYTES or index - start >= _MOST_LINES
        if is_full and (line or index < len(lines) - 1):
            yield start, index
            start, size = index, 0
        size += cost
    yield start, len(lines)
