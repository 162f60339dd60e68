"""The board desk on a chain of cards, each of which cites the one before."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.harness import VELLUM, Job, Row, interleaved, run_once

_WORDS = ["tide", "wall", "ferry", "lamp", "ledger", "salt", "marsh", "bell", "rope"]


def chain(root: Path, cards: int) -> Path:
    """A fifth of the cards are sources. Each idea also cites one of those."""
    root.mkdir()
    run_once(Job([VELLUM, "board", "init"], root))
    home, chance, sources = root / "docs/design-harness", random.Random(1), cards // 5
    (home / "sources/notes").mkdir()
    for number in range(cards):
        title, text = (" ".join(chance.choices(_WORDS, k=k)).capitalize() for k in (6, 40))
        fields = f"tags: [{chance.choice(_WORDS)}]\n"
        if number < sources:
            file, links = f"sources/notes/c{number}.md", "https://example.org"
        else:
            file, fields = f"ideas/c{number}.md", f"id: c{number}\ntype: idea\n{fields}"
            links = f"[a source](../sources/notes/c{chance.randrange(sources)}.md)"
        if number:
            links += f" [[c{number - 1}]]"
        (home / file).write_text(f"---\n{fields}---\n\n# {title} {number}\n\n{text}.\n\n{links}\n")
    run_once(Job([VELLUM, "board", "log", "--accept-ledger", "--reason", "Generated"], root))
    return root


def _edit(root: Path) -> None:
    with (root / "docs/design-harness/sources/notes/c0.md").open("a") as card:
        card.write("More.\n")


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    roots = chain(scratch / "small", 500), chain(scratch / "large", 5000)
    for verb, *more in (["check"], ["canvas"], ["log", "target", "--delta", "a", "--reason", "b"]):
        jobs = [Job([VELLUM, "board", verb, *more], root, partial(_edit, root)) for root in roots]
        small, large = interleaved(jobs, runs)
        name, ratio = f"`board {verb}`, a chain of 5,000 cards", large.seconds / small.seconds
        yield Row(name, ratio, "500 cards", 12, large, small.megabytes * 12)
