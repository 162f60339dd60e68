"""Books to measure on, made from a seed. Each passes readiness, with its reads adopted."""

import random
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.harness import VELLUM

WAR_AND_PEACE = Path(__file__).parents[2] / "shared/data/novels/war-and-peace.txt"
_SYLLABLES = (
    "an",
    "bel",
    "cor",
    "da",
    "en",
    "fi",
    "gal",
    "ho",
    "is",
    "lu",
    "mer",
    "no",
    "ra",
    "th",
)
_PIVOTAL_EVERY = 10


def novel(root: Path) -> Path:
    return make_book(root, generated_prose(40, 120_000), 200)


def epic(root: Path) -> Path:
    return make_book(root, generated_prose(365, 560_000), 1000)


def war_and_peace(root: Path) -> Path | None:
    if not WAR_AND_PEACE.is_file():
        return None
    text = WAR_AND_PEACE.read_text(encoding="utf-8-sig").partition("End of the Project Gut")[0]
    return make_book(root, re.split(r"(?m)^CHAPTER [IVXL]+$", text)[1:], 1000)


def generated_prose(chapters: int, words: int) -> list[str]:
    rng = random.Random(chapters)
    vocabulary = ["".join(rng.choices(_SYLLABLES, k=rng.randint(1, 3))) for _ in range(5000)]

    def paragraphs(room: int) -> Iterator[str]:
        while room > 0:
            length = min(room, rng.randint(8, 90))
            room -= length
            text = " ".join(rng.choices(vocabulary, k=length)).capitalize()
            text = text.replace(" ", rng.choice((", ", "—", "’s ")), 1) + "."
            yield rng.choices((text, f"“{text}”", f"*{text}*", f"* * *\n\n{text}"), (50, 40, 5, 5))[
                0
            ]

    return ["\n\n".join(paragraphs(words // chapters)) + "\n" for _ in range(chapters)]


def make_book(root: Path, chapters: list[str], entries: int) -> Path:
    def write(path: str, fields: str, body: str = "") -> None:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(f"---\n{fields}\n---\n{body}", encoding="utf-8")

    each = entries // 5
    write("kb/story.md", "title: Benchmark\nauthor: A Seed\ngenre: fantasy")
    for index in range(each):
        for folder, kind, fields in _entries(index, index % (len(chapters) - 1) + 1):
            write(f"kb/{folder}/{kind}-n{index}.md", f"id: {kind}-n{index}\ntype: {kind}\n{fields}")
    for number, body in enumerate(chapters, 1):
        name, pivotal = f"chapter-{number:02d}", number % _PIVOTAL_EVERY == 0
        write(
            f"manuscript/chapters/{name}.md",
            f'title: "Part of it {number}"\nnumber: {number}\nstatus: final\n'
            f"approved-outline: work/outline/{name}.md\npov: character-n0\n"
            f"characters: [character-n0, character-n{number % each}]\nmentions: [character-n1]\n"
            "promises-advanced: []\nword-target: 1\nword-count: 0",
            f"\n{body}",
        )
        write(
            f"work/outline/{name}.md",
            f"chapter: {number}\napproved: true\npivotal: {pivotal}\nverbatim: []",
            "## Beats\n1. It happens — quota 3000\n",
        )
        if pivotal:
            stamp = "verdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-01-01"
            write(f"work/critique-reports/blind-{name}.md", stamp)
    write(
        "work/critique-reports/readiness-report.md",
        "verdict: PASS\nscore: 8\nrun_stamp: beta-reader PASS 2025-01-01\n"
        "axes: {voice: 8, structure: 8, depth: 8, specificity: 8, reader: 8}",
    )
    for command in (
        "wordcount --write --retarget",
        "read adopt --all",
        "state rebuild",
        "readiness",
    ):
        subprocess.run([VELLUM, *command.split()], cwd=root, check=True, capture_output=True)
    return root


def _entries(index: int, chapter: int) -> Iterator[tuple[str, str, str]]:
    title = f'title: "Thing {index}"\n'
    yield (
        "characters",
        "character",
        f'name: "Person {index}"\nstatus: alive\ndied-in: null\naliases: []',
    )
    yield (
        "promises",
        "promise",
        f"{title}status: paid-off\nplanted-in: {chapter}\npayoff-in: {chapter + 1}",
    )
    yield "questions", "question", f"{title}status: open\nraised-in: {chapter}\nanswered-in: null"
    yield (
        "knowledge",
        "knowledge",
        f"{title}holders:\n  - character: character-n0\n    learned-in: {chapter}",
    )
    yield (
        "props",
        "prop",
        f"{title}introduced-in: {chapter}\ncustody:\n  owner: character-n0\n  status: in-play",
    )


def editor(root: Path, number: int = 3) -> Callable[[], None]:
    """Each call makes a new edit to one chapter's prose, which leaves the beta read stale."""
    path = root / f"manuscript/chapters/chapter-{number:02d}.md"
    original, edits = path.read_text(encoding="utf-8"), iter(range(10**9))

    def edit() -> None:
        path.write_text(f"{original}\nEdit {next(edits)}.\n", encoding="utf-8")

    return edit


def mended(word: str, chance: random.Random) -> str:
    """A word as a copy-editor leaves it: one in a hundred is changed."""
    return f"{word}e" if chance.random() < 0.01 else word
