"""Projects to test on, and a way to run vellum in them."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from vellum.cli.main import main
from vellum.desks.book.reads.verdicts import adopt

REPO = Path(__file__).parents[1]
DATA = REPO.parent / "shared" / "data"

BETA = "work/critique-reports/readiness-report.md"
BLIND = "work/critique-reports/blind-chapter-04.md"
JOURNAL = ".vellum/journal/book.jsonl"
AXES = "{voice: 8, structure: 8, depth: 8, specificity: 8, reader: 8}"

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symlinks, signals or a POSIX shell")


def shared(path):
    """A real file from the data folder beside the checkout. Skips the test if that is absent."""
    if not DATA.is_dir():
        pytest.skip("the shared data folder is not here")
    return DATA / path


def require(found, name):
    """An outside tool is optional for a user, but CI must have it."""
    if not found:
        (pytest.fail if os.environ.get("VELLUM_TEST_TOOLS") else pytest.skip)(f"{name} is missing")
    return found


def tool(name):
    return require(shutil.which(name), name)


def epubcheck(path):
    jar = Path(os.environ.get("EPUBCHECK_JAR", "/usr/share/java/epubcheck.jar"))
    require(jar.is_file(), "EPUBCheck")
    command = [tool("java"), "-jar", str(jar), "--failonwarnings", str(path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def chapter(number):
    return f"manuscript/chapters/chapter-{number:02d}.md"


def outline(number):
    return f"work/outline/chapter-{number:02d}.md"


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)

    @property
    def findings(self):
        """Those that are more than a note."""
        return [f for f in self.data["findings"] if f["severity"] != "note"]

    @property
    def keys(self):
        return sorted(finding["key"] for finding in self.findings)

    @property
    def techniques(self):
        return sorted({finding["technique"] for finding in self.findings})


class Project:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def run(self, line, *more):
        """Runs `vellum LINE MORE...` in this process."""
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.root), redirect_stdout(out), redirect_stderr(err):
            code = main([*shlex.split(line), *map(str, more)])
        assert "fault in vellum" not in out.getvalue() + err.getvalue(), err.getvalue()
        return Run(code, out.getvalue(), err.getvalue())

    def json(self, line, *more):
        return self.run(line, *more, "--json")

    def ok(self, line, *more):
        done = self.json(line, *more)
        assert done.code == 0, done.out
        return done.data

    def spawn(self, line, *more, **options):
        """Starts it as a process of its own."""
        command = [sys.executable, "-m", "vellum", *shlex.split(line), *map(str, more)]
        environment = {**os.environ, "PYTHONPATH": str(REPO)}
        return subprocess.Popen(command, cwd=self.root, env=environment, **options)

    def path(self, name):
        return self.root / name

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def write(self, name, content):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def replace(self, name, old, new):
        text = self.read(name)
        assert old in text, f"{old!r} is not in {name}"
        self.write(name, text.replace(old, new, 1))

    def edit(self, edits):
        """For each path, its whole content, or a pair of old and new text."""
        for name, edit in edits.items():
            if isinstance(edit, tuple):
                self.replace(name, *edit)
            else:
                self.write(name, edit)

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def set_prose(self, number, prose):
        head, fence, _ = self.read(chapter(number)).partition("\n---\n")
        self.write(chapter(number), f"{head}{fence}\n{prose}\n")

    def vouch(self):
        """Has the reports from elsewhere written anew, and adopts them for the text as it is."""
        for path in self.path(BETA).parent.glob("*.md"):
            if "run_id" not in (text := self.read(path)):
                self.write(path, f"{text}\nRead again.\n")
        adopt(self.root, None)

    def configure(self, **settings):
        self.write("kb/project-config.json", json.dumps(settings))

    def snapshot(self):
        """Every file's bytes, and every folder, to show that nothing changed."""
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes() if path.is_file() else None
            for path in self.root.rglob("*")
        }


def prose(number, paragraphs=24):
    """240 words, with every paragraph different."""
    return "\n\n".join(
        f"Ada crossed bridge {number}x{index} and counted the grey boats twice."
        for index in range(paragraphs)
    )


def small_book(root, *, is_adopted=True):
    """Five chapters, with reports from elsewhere that the author has vouched for."""
    book = Project(root)
    book.write("kb/story.md", "---\ntitle: The Ferry\nauthor: A Model\n---\n")
    for name in ("Ada", "Bram"):
        book.write(
            f"kb/characters/character-{name.lower()}.md",
            f"---\nid: character-{name.lower()}\ntype: character\nname: {name}\n"
            "status: alive\ndied-in: null\naliases: []\n---\n",
        )
    for number in range(1, 6):
        book.write(
            chapter(number),
            f"---\ntitle: Tide {number}\nnumber: {number}\nstatus: final\npov: character-ada\n"
            "characters: [character-ada]\nmentions: []\npromises-advanced: []\n"
            f"word-target: none\nword-count: 240\n---\n\n{prose(number)}\n",
        )
        book.write(
            outline(number),
            f"---\nchapter: {number}\napproved: true\npivotal: {str(number == 4).lower()}\n---\n"
            "## Beats\n1. She crosses — quota 240\n",
        )
    book.write(BLIND, "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-03-01\n---\n")
    book.write(
        BETA,
        f"---\nverdict: PASS\nscore: 8\naxes: {AXES}\nput_down_points: []\n"
        "run_stamp: beta-reader PASS 2025-03-01T18:04:11Z\n---\n",
    )
    if is_adopted:
        adopt(root, None)
    return book


def copy_hound(root, *overlays):
    book = Project(root)
    for name in ("hound", *(f"hound-{overlay}" for overlay in overlays)):
        source = shared("books") / name
        for file in source.rglob("*"):
            if file.is_file():
                book.write(file.relative_to(source), file.read_bytes())
    return book
