"""`readiness` and `read coverage` after ten readers and a copy-edit, and `read diff`."""

import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, interleaved


def _run(root: Path, *words: str) -> None:
    subprocess.run([VELLUM, *words], cwd=root, check=True, capture_output=True)


def _read_by(root: Path, readers: int) -> Path:
    for number in range(readers):
        answer = ("--answer", "overall=8", "--yes")
        _run(root, "read", "record", "beta", "--reader", f"Reader {number}", *answer)
    return root


def _copy_edited(root: Path) -> Path:
    """Changes one word in a hundred, in every chapter."""
    chance = random.Random(1)
    for path in sorted(root.glob("manuscript/chapters/chapter-*.md")):
        head, fence, body = path.read_text(encoding="utf-8").partition("\n---\n")
        edited = re.sub(r"(?<= )[a-z]+(?= )", lambda word: books.mended(word[0], chance), body)
        path.write_text(head + fence + edited, encoding="utf-8")
    return root


def _diff(root: Path, words: int) -> Job:
    """`read diff` of a chapter that is one paragraph."""
    paragraph = " ".join(books.generated_prose(1, words)[0].replace("*", "").split())
    book = books.make_book(root, [f"{paragraph}\n", "The end of it.\n"], 10)
    return Job([VELLUM, "read", "diff", "beta"], _copy_edited(book))


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    novel = books.novel(scratch / "novel")
    edited, many = (Path(shutil.copytree(novel, scratch / name)) for name in ("edited", "many"))
    _copy_edited(_read_by(edited, 10))
    _copy_edited(_read_by(many, 100))
    jobs = [
        Job([VELLUM, "readiness"], novel),
        Job([VELLUM, "readiness"], edited, exit_code=1),
        Job([VELLUM, "read", "coverage"], edited),
        Job([VELLUM, "readiness"], many, exit_code=1),
    ]
    untouched, readiness, coverage, hundred = interleaved(jobs, runs)
    for name, cost in (("readiness", readiness), ("read coverage", coverage)):
        job = f"`{name}`, novel, 10 readers and a copy-edit"
        yield Row(job, cost.seconds / untouched.seconds, "`readiness`, untouched", 2, cost)
    ratio = hundred.seconds / readiness.seconds
    yield Row("`readiness`, 100 readers", ratio, "10", 12, hundred, readiness.megabytes * 12)
    short, long = interleaved([_diff(scratch / f"{n}", n) for n in (20_000, 200_000)], runs)
    name = "`read diff`, a paragraph of 200,000 words"
    yield Row(name, long.seconds / short.seconds, "20,000", 12, long, short.megabytes * 12)
