"""`readiness`, `read coverage` and `notes list` after readers and a copy-edit; and `read diff`."""

import json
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


def _marked_by(root: Path, readers: int, notes: int) -> Path:
    """Has each reader pass the book and mark their share of the notes, as the page saves them."""
    chance = random.Random(1)
    chapters = {
        path.stem: path.read_text(encoding="utf-8").partition("\n---\n")[2].replace("*", "")
        for path in sorted(root.glob("manuscript/chapters/chapter-*.md"))
    }
    for number in range(readers):
        reader = ("beta", "--reader", f"Reader {number}")
        _run(root, "read", "packet", *reader)
        [form] = root.glob(f"work/packets/beta-reader-{number}-*-answers.md")
        lines = ""
        for count in range(notes // readers):
            page, prose = chance.choice(list(chapters.items()))
            at = chance.randrange(80, len(prose) - 200)
            around = {"before": prose[at - 80 : at], "after": prose[at + 40 : at + 120]}
            remark = {"id": str(count), "kind": "bored", "quote": prose[at : at + 40], "page": page}
            lines += f"remark: {json.dumps(remark | around)}\n"
        answers = form.read_text(encoding="utf-8").replace("overall: \n", f"overall: 8\n{lines}")
        form.write_text(answers, encoding="utf-8")
        _run(root, "read", "record", *reader, "--yes", str(form))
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
    copies = (Path(shutil.copytree(novel, scratch / name)) for name in ("edited", "many", "few"))
    edited, many, few = copies
    _copy_edited(_marked_by(edited, 10, 2000))
    _copy_edited(_marked_by(few, 10, 200))
    _copy_edited(_read_by(many, 100))
    jobs = [
        Job([VELLUM, "readiness"], novel),
        Job([VELLUM, "readiness"], edited, exit_code=1),
        Job([VELLUM, "read", "coverage"], edited),
        Job([VELLUM, "readiness"], many, exit_code=1),
        Job([VELLUM, "notes", "list"], few),
        Job([VELLUM, "notes", "list"], edited),
    ]
    untouched, readiness, coverage, hundred, few_notes, notes = interleaved(jobs, runs)
    for name, cost in (("readiness", readiness), ("read coverage", coverage)):
        job = f"`{name}`, novel, 10 readers, 2,000 notes and a copy-edit"
        yield Row(job, cost.seconds / untouched.seconds, "`readiness`, untouched", 2, cost)
    ratio = hundred.seconds / readiness.seconds
    yield Row("`readiness`, 100 readers", ratio, "10", 12, hundred, readiness.megabytes * 12)
    ratio = notes.seconds / few_notes.seconds
    yield Row("`notes list`, 2,000 notes", ratio, "200", 12, notes, few_notes.megabytes * 12)
    short, long = interleaved([_diff(scratch / f"{n}", n) for n in (20_000, 200_000)], runs)
    name = "`read diff`, a paragraph of 200,000 words"
    yield Row(name, long.seconds / short.seconds, "20,000", 12, long, short.megabytes * 12)
