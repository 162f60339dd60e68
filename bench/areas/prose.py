"""`prose check`, and the hook that runs it, on English prose with a full cast."""

import json
import os
import random
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, against_bare, interleaved

NAMES = 300
_COMMON = "the the the of of and and to to a in was he she it that with had her his at"
_SYLLABLES = (
    "Bal Cor Den Fal Gri Hul Jor Mav Pel Rus",
    "an ek is om ul",
    "da fin gar ho ley mir nock pe ros ta ve wick",
)
_TAGS = ("“{words},” said {name}.", "{name} nodded. “{words}.”", "{words} with {name}.")


def _cast(rng: random.Random) -> list[str]:
    words = ["".join(parts) for parts in product(*map(str.split, _SYLLABLES))]
    rng.shuffle(words)
    return [f"{first} {last}" for first, last in zip(words[:NAMES], words[NAMES:], strict=True)]


def _chapters(count: int, words: int, cast: list[str], rng: random.Random) -> Iterator[str]:
    """About one word in thirty is a name, as in a crowded novel."""
    rare = books.generated_prose(1, 8000)[0].lower().split()
    vocabulary = [word for word in rare if word.isalpha()] + _COMMON.split() * 300
    for _ in range(count):
        present = [part for name in rng.sample(cast, 12) for part in (name, *name.split())]

        def sentence(present: list[str] = present) -> str:
            text = " ".join(rng.choices(vocabulary, k=rng.randint(4, 32))).capitalize()
            form = rng.choice((*_TAGS, *_TAGS, *["{words}."] * 4))
            return form.format(words=text, name=rng.choice(present))

        paragraphs = range(words // count // 57)
        yield "\n\n".join(" ".join(sentence() for _ in range(3)) for _ in paragraphs) + "\n"


def _run(root: Path, *commands: str) -> Path:
    for command in commands:
        subprocess.run([VELLUM, *command.split()], cwd=root, check=True, capture_output=True)
    return root


def _peopled(root: Path, count: int, words: int, entries: int) -> Path:
    rng = random.Random(count)
    cast = _cast(rng)[: NAMES if entries > NAMES else entries // 5]
    books.make_book(root, list(_chapters(count, words, cast, rng)), entries)
    for index, name in enumerate(cast):
        fields = f"id: character-n{index}\ntype: character\nname: {name}\nstatus: alive"
        (root / f"kb/characters/character-n{index}.md").write_text(f"---\n{fields}\n---\n")
    return _run(root, "chapter sync --write", "style baseline 1-5", "state rebuild")


def _against_readiness(name: str, root: Path, runs: int) -> Row:
    edit = books.editor(root)
    exit_code = subprocess.run([VELLUM, "prose", "check"], cwd=root, capture_output=True).returncode
    readiness, check = interleaved(
        [
            Job([VELLUM, "readiness"], root, edit, exit_code=1),
            Job([VELLUM, "prose", "check"], root, edit, exit_code=min(exit_code, 1)),
        ],
        runs,
    )
    return Row(f"`prose check`, {name}", check.seconds / readiness.seconds, "`readiness`", 3, check)


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    epic = _peopled(scratch / "epic", 365, 560_000, 1000)
    yield _against_readiness(f"epic with {NAMES} names", epic, runs)
    if real := books.war_and_peace(scratch / "war-and-peace"):
        _run(real, "bible suggest --write", "chapter sync --write", "style baseline 1-5")
        yield _against_readiness("War and Peace", real, runs)
    novel = _peopled(scratch / "novel", 40, 120_000, 200)
    given = {"file_path": str(novel / "manuscript/chapters/chapter-03.md")}
    event = {"hook_event_name": "PostToolUse", "cwd": str(novel), "tool_name": "Write"}
    stdin = json.dumps({**event, "tool_input": given}).encode()
    hook = Job([VELLUM, "hook"], novel, books.editor(novel), stdin)
    yield against_bare("`hook` after a chapter write, novel with a cast", hook, 18, runs)
