"""Every writing command is killed, or meets a full disk or a locked folder, as it writes.

By default a few of each command's steps are drawn from a seed. With VELLUM_TEST_THOROUGH set,
every step is tried in turn.
"""

import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import traceback
from datetime import timedelta

import pytest

from tests.book.readers import saying
from tests.toughness.writers import READ_ONLY, WRITERS
from vellum.cli.parser import commands
from vellum.core.storage.pending import PENDING
from vellum.core.system import times

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork"),
]

_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod")
_PROJECTION = ".glm-hammer/state.json"
_LONGEST_FUSE = 0.0005


def failing(code):
    def fail(rng):
        raise OSError(code, os.strerror(code))

    return fail


def kill(rng):
    """At this step or a moment later. An unhandled alarm ends a process as SIGKILL does."""
    if rng.random() < 0.5:
        os.kill(os.getpid(), signal.SIGKILL)
    signal.setitimer(signal.ITIMER_REAL, rng.uniform(1e-6, _LONGEST_FUSE))


MISHAPS = ((kill, 4), (failing(errno.ENOSPC), 2), (failing(errno.EACCES), 1))


class Trial:
    """Runs a command in a child, from the same files, clock and random ids each time."""

    def __init__(self, writer, folder, monkeypatch):
        self.line, self.folder = writer.line, folder
        self.project = writer.start(folder / "project")
        monkeypatch.setenv("VELLUM_CONFIG", str(self.project.path("settings/vellum.toml")))
        writer.prepare(self.project)
        self.moment = times.now() + timedelta(milliseconds=1)
        self.old = self.files()
        shutil.copytree(self.project.root, folder / "template", symlinks=True)

    def reset(self):
        shutil.rmtree(self.project.root)
        shutil.copytree(self.folder / "template", self.project.root, symlinks=True)

    def files(self):
        found = self.project.snapshot().items()
        return {p: data for p, data in found if data is not None and not p.endswith("vellum-tmp")}

    def run(self, mishap=None, at=None):
        """The exit code, the output and the number of steps; None if it was killed."""
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        if (child := os.fork()) == 0:
            try:
                result = self._in_child(mishap, at)
                signal.setitimer(signal.ITIMER_REAL, 0)
                report.write_text(json.dumps(result))
            except BaseException:
                signal.setitimer(signal.ITIMER_REAL, 0)
                report.write_text(json.dumps([None, traceback.format_exc(), 0]))
            finally:
                os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL, -signal.SIGALRM)
        return None if status else json.loads(report.read_text())

    def _in_child(self, mishap, at):
        root, steps = str(self.project.root), []

        def step():
            steps.append(None)
            if len(steps) - 1 == at:
                mishap(random.Random(f"{self.line} {at}"))

        def audit(event, args):
            writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
            if (writes or event in _CHANGES) and not isinstance(args[0], int):
                path = os.path.abspath(args[0])
                if path.startswith(root) and not (event == "os.mkdir" and os.path.isdir(path)):
                    assert not (writes and os.path.exists(path)), f"{path} is written in place"
                    step()

        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        times.now = lambda: self.moment
        os.urandom = random.Random(self.line).randbytes
        os.fsync = lambda descriptor: step()
        sys.addaudithook(audit)
        done = self.project.run(self.line)
        return done.code, done.out + done.err, len(steps)


def own(files):
    return {p: data for p, data in files.items() if ".vellum/" not in p and p != _PROJECTION}


def assert_whole(files, old, new):
    for path in own(old | new | files):
        assert files.get(path) in (old.get(path), new.get(path)), f"{path} is neither old nor new"
    for path in old.keys() & new.keys():
        if path.startswith(".vellum/") and new[path].startswith(old[path]):
            assert files[path].startswith(old[path]), f"{path} has lost part of the record"


def assert_recovers(trial, new):
    """Given again, the command does its work, or finishes it and says that it is done."""

    def is_pending():
        return any(path.endswith(PENDING) for path in trial.files())

    if is_pending() or own(trial.files()) != own(new) or trial.files() == trial.old:
        code, said, _ = trial.run()
        assert code == 0 or (code and own(trial.files()) == own(new)), said
    assert own(trial.files()).keys() >= own(new).keys()
    assert not is_pending()
    if trial.project.path(".vellum/journal").exists():
        assert "is whole" in trial.project.ok("journal repair")["message"]


@pytest.mark.parametrize("writer", WRITERS, ids=lambda w: w.line.partition(" --command")[0])
def test_an_interrupted_command_leaves_every_file_whole(writer, tmp_path, monkeypatch):
    trial = Trial(writer, tmp_path, monkeypatch)
    trial.project.run(writer.line)  # So that no child has to import anything.
    trial.reset()
    code, said, steps = trial.run()
    new = trial.files()
    assert code == 0, said
    assert new != trial.old, said
    rng = random.Random(writer.line)
    for mishap, draws in MISHAPS:
        draws = steps if os.environ.get("VELLUM_TEST_THOROUGH") else min(draws, steps)
        for at in rng.sample(range(steps), draws):
            print(f"{mishap.__name__} at step {at} of {steps}")
            trial.reset()
            if ended := trial.run(mishap, at):
                code, said, _ = ended
                assert code in (0, 1, 2), said
                assert own(trial.files()) == own(new) if code == 0 else said.strip()
            assert_whole(trial.files(), trial.old, new)
            assert_recovers(trial, new)


def test_no_writing_command_is_left_out():
    tried = {c.name for c in commands() for w in WRITERS if f"{w.line} ".startswith(f"{c.name} ")}
    others = {name.strip() for name in READ_ONLY.split(",")}
    # A hook writes through the actions of `state rebuild`, `read record` and each desk's `seal`.
    assert {command.name for command in commands()} - tried - others == {"hook"}


def test_writers_side_by_side_lose_nothing_of_each_other(book):
    lines = [
        *(f"bible set character-ada aliases+=Alias{n}" for n in range(4)),
        *(f"snapshot take copy-{n}" for n in range(3)),
        "outline pivotal 2",
        "state rebuild",
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    engaged = saying("---\nverdict: ENGAGED\n---\nNotes.")
    processes = [book.spawn(line, **quiet) for line in lines]
    processes += [book.spawn(f"read run blind {n} --command", engaged, **quiet) for n in (2, 3, 4)]
    assert [process.wait() for process in processes] == [0] * len(processes)
    assert book.read("kb/characters/character-ada.md").count("Alias") == 4
    assert len(book.ok("snapshot list")["snapshots"]) == 3
    assert [read["binding"] for read in book.ok("provenance")["reads"][:3]] == ["bound"] * 3
    book.ok("readiness")
