"""Boards to test on. Their text is model-written."""

import shutil
import subprocess

from tests.support import Project, shared, tool
from vellum.desks.board.model import Board
from vellum.desks.board.workspace import discover

HOME = "docs/design-harness"
LOGS, CANVAS, REGISTRY = f"{HOME}/logs.md", "docs/canvas.html", ".design-harness/config.json"
FLOOD, EARLY, LATE = "sources/archives/flood.md", "ideas/early.md", "ideas/late.md"
BIBLE = "output/bible.md"


def idea(name, body="", fields=""):
    return f"---\nid: {name}\ntype: idea\n{fields}---\n\n# {name.capitalize()}\n\n{body}\n"


class Desk(Project):
    """Paths are from the workspace wherever a method's name does not come from `Project`."""

    def put(self, pages):
        self.edit({f"{HOME}/{path}": content for path, content in pages.items()})

    def page(self, path):
        return self.read(f"{HOME}/{path}")

    def add(self, path, text):
        self.append(f"{HOME}/{path}", text)

    @property
    def board(self):
        return Board(discover(self.root))

    @property
    def entries(self):
        return [line for line in self.read(LOGS).splitlines() if line.startswith("- ")]

    def found(self, rule=""):
        findings = self.json("board check").data["findings"]
        return [f for f in findings if f["technique"].startswith(f"board.{rule}")]

    def git(self, *words):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run([tool("git"), *who, *words], cwd=self.root, check=True, capture_output=True)

    def commit(self):
        for words in (["init"], ["add", "-A"], ["commit", "-m", "Work"]):
            self.git(*words)


def small_board(root):
    """A source, two ideas and a document, with no finding at all."""
    desk = Desk(root)
    desk.ok("board init")
    desk.put(
        {
            "target.md": "# T\n\n## Purpose\n\nLore.\n\n## Current requirements (May)\n\nShort.\n",
            FLOOD: "# The flood\n\nThe sea came in: https://example.org/1953\n\n## The wall\n",
            EARLY: idea("early", f"She knows by chapter 3. See [it](../{FLOOD}).", "tags: plot\n"),
            LATE: idea("late", "She learns in chapter 9, says [[flood]]."),
            BIBLE: "# Bible\n\nFrom [early](../ideas/early.md) and [late](../ideas/late.md).\n",
        }
    )
    desk.ok("board synced --reason Begun --yes")
    return desk


def real_board(root, name):
    shutil.copytree(shared(f"boards/{name}"), root, copy_function=shutil.copyfile)
    for folder in (root, *root.rglob("*/")):
        folder.chmod(0o755)
    return Desk(root)
