"""`import` of a long text beside pandoc, and `import --update` beside a first import."""

import random
import re
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, interleaved

_MOST_RUNS = 5


def _jobs(scratch: Path, chapters: int, words: int) -> tuple[Job, Job]:
    """A first import, and an update with one word in a hundred changed and an edit here too."""
    source = books.make_book(scratch / "source", books.generated_prose(chapters, words), 10)
    subprocess.run(
        [VELLUM, "export", "build", "--docx"], cwd=source, check=True, capture_output=True
    )
    draft, edited = scratch / "draft.docx", scratch / "edited.docx"
    shutil.copy(source / "export/manuscript.docx", draft)
    chance = random.Random(1)
    with zipfile.ZipFile(draft) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            if name == "word/document.xml":
                text = re.sub(
                    r"(?<=[a-z] )[a-z]+(?= [a-z]+ )", lambda m: books.mended(m[0], chance), text
                )
            new.writestr(name, text)
    first, book, clean = scratch / "first", scratch / "book", scratch / "clean"
    importing = [VELLUM, "import", str(draft), "--into"]
    subprocess.run([*importing, str(clean)], check=True, capture_output=True)
    books.editor(clean)()

    def reset() -> None:
        shutil.rmtree(book, ignore_errors=True)
        shutil.copytree(clean, book)

    return (
        Job([*importing, str(first)], before=lambda: shutil.rmtree(first, ignore_errors=True)),
        Job([VELLUM, "import", str(edited), "--update", "--into", str(book)], before=reset),
    )


def _long_text(scratch: Path, runs: int) -> Iterator[Row]:
    """War and Peace as text, if it is at hand, beside pandoc's making an EPUB of it."""
    if not books.WAR_AND_PEACE.exists():
        return
    pandoc = shutil.which("pandoc")
    if pandoc is None:
        raise SystemExit("The import row needs pandoc.")
    source, book = str(books.WAR_AND_PEACE), scratch / "war-and-peace"
    ours = Job(
        [VELLUM, "import", source, "--into", str(book)],
        before=lambda: shutil.rmtree(book, ignore_errors=True),
    )
    theirs = Job([pandoc, source, "-M", "title=War and Peace", "-o", str(scratch / "pandoc.epub")])
    cost, baseline = interleaved([ours, theirs], runs)
    ratio = cost.seconds / baseline.seconds
    yield Row("`import`, War and Peace as text", ratio, "pandoc", 1 / 6, cost)


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    runs = min(runs, _MOST_RUNS)
    yield from _long_text(scratch, runs)
    first, update = _jobs(scratch / "novel", 40, 120_000)
    tenfold = _jobs(scratch / "tenfold", 400, 1_200_000)[1]
    baseline, small, large = interleaved([first, update, tenfold], runs)
    name = "`import --update`, novel, copy-edited"
    yield Row(name, small.seconds / baseline.seconds, "its first import", 2, small)
    name = "`import --update`, ten times the novel"
    yield Row(name, large.seconds / small.seconds, "the novel", 12, large, small.megabytes * 12)
