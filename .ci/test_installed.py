"""vellum as a stranger gets it: installed in a clean environment, away from the checkout.

These need the package index, so `.ci/run` calls them and the README's test command does not.
"""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bench.terminal import Terminal
from tests.tokens.designs import tokens_text

REPO = Path(__file__).parents[1]


def run(*command, cwd=None, codes=(0,), **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode in codes, f"{command}\n{done.stdout}{done.stderr}"
    return done


def installed(folder, python, requirement):
    run(python, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "-q", requirement)
    return folder / "bin"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, REPO)
    return installed(folder / "venv", sys.executable, f"{next(folder.glob('*.whl'))}[pdf]")


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    python = os.environ.get("VELLUM_TEST_PYTHON", sys.executable)
    return installed(tmp_path_factory.mktemp("git"), python, f"git+{REPO.as_uri()}")


@pytest.fixture
def use(tmp_path, monkeypatch):
    """`use(programs)` puts that install first on the path, with an empty home."""

    def activate(programs):
        for name in [n for n in os.environ if n.startswith(("XDG_", "CLAUDE", "VELLUM_"))]:
            monkeypatch.delenv(name)
        (tmp_path / "home").mkdir()
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")

    return activate


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_the_sample_the_export_the_app_and_the_hooks(source, request, use, tmp_path):
    use(request.getfixturevalue(source))
    book = tmp_path / "sample"
    run("vellum", "init", "--sample", book)
    assert "Ready." in run("vellum", "readiness", cwd=book).stdout
    run("vellum", "export", "build", "--epub", cwd=book)
    assert zipfile.ZipFile(next(book.glob("export/*.epub"))).testzip() is None

    app = Terminal(["vellum"], book)
    app.wait_for("All Clear My Side", "ready to export")
    app.close()

    run("vellum", "hooks", "install", cwd=book)
    run("vellum", "doctor", cwd=book)
    settings = json.loads((book / ".claude/settings.json").read_text())
    hook = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    given = {"file_path": str(book / "manuscript/chapters/chapter-06.md"), "content": "Prose."}
    event = {"hook_event_name": "PreToolUse", "cwd": str(book), "tool_name": "Write"}
    told = json.dumps({**event, "tool_input": given})
    host = {**os.environ, "CLAUDE_PROJECT_DIR": str(book)}
    assert "outline" in run("sh", "-c", hook, cwd=book, codes=(2,), input=told, env=host).stderr


def test_the_wheel_holds_every_file_of_the_package(from_wheel):
    held = set(zipfile.ZipFile(next(from_wheel.parents[1].glob("*.whl"))).namelist())
    assert set(run("git", "ls-files", "vellum", cwd=REPO).stdout.splitlines()) <= held


def examples(page):
    return re.findall(r"(?ms)^```sh\n(.*?)^```", (REPO / page).read_text(encoding="utf-8"))


def test_the_readmes_first_command(tmp_path):
    run("git", "clone", "-q", REPO, tmp_path / "copy")
    run("sh", "-c", examples("README.md")[0], cwd=tmp_path / "copy")
    assert list(tmp_path.glob("copy/export/*.epub"))


def test_ci_runs_the_readmes_test_command():
    assert examples("README.md")[1] in (REPO / ".ci/run").read_text()


def _answer_as_sam(book):
    form = next(book.glob("work/packets/*-answers.md")).read_text(encoding="utf-8")
    scored = re.sub(r"(?m)^(voice|structure|depth|specificity|reader): ", r"\1: 8", form)
    (book / "answers.txt").write_text(scored, encoding="utf-8")


@pytest.mark.parametrize(("page", "first"), [("README.md", 2), ("docs/guide.md", 0)])
def test_the_examples_run_in_their_order(page, first, from_wheel, use, tmp_path):
    use(from_wheel)
    run("vellum", "init", "--sample", tmp_path / "source")
    run("vellum", "export", "build", "--docx", cwd=tmp_path / "source")
    next(tmp_path.glob("source/export/*.docx")).rename(tmp_path / "draft.docx")
    folder = tmp_path
    for line in "".join(examples(page)[first:]).splitlines():
        if line.startswith("cd "):
            folder = (folder / line.split()[1]).resolve()
            continue
        if "read record" in line:
            _answer_as_sam(folder)
        if "tokens.json" in line:
            (folder / "tokens.json").write_text(tokens_text())
        may_be_shut = re.search(r"vellum (readiness|\w+ gate)\b", line)
        run("sh", "-c", line, cwd=folder, codes=(0, 1) if may_be_shut else (0,))
    assert {".epub", ".docx", ".pdf"} <= {file.suffix for file in tmp_path.glob("my-book/export/*")}
