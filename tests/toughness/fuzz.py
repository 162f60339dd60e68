"""Damages one file of a sample project at a time, then runs the commands that read it.

For a longer run than the tests make: `python -m tests.toughness.fuzz DESK FIRST_SEED COUNT`.
"""

import json
import os
import shutil
import sys
import tempfile
import traceback
from collections import defaultdict
from contextlib import chdir, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.hooks.host import Host
from tests.support import Project
from tests.toughness.damage import damage
from tests.toughness.events import odd_events
from tests.toughness.samples import SAMPLES, SETTINGS
from vellum.core.storage import files


def _raise(bug):
    raise bug


def crashes_raised():
    """vellum turns a crash into a polite message. Here the traceback is what is wanted."""
    return patch("vellum.core.system.crash.crash_error", _raise)


class Fuzzer:
    def __init__(self, desk, folder):
        self.sample = SAMPLES[desk]
        self._original, self._root = folder / "original", folder.resolve() / "copy"
        with patch.dict(os.environ, VELLUM_CONFIG=str(self._original / SETTINGS)):
            self.sample.build(self._original)
        self.readers = defaultdict(list)
        """For each file, the commands that read it."""
        for line in (self.sample.gate, *self.sample.checks, *self.sample.actions):
            with self.copy() as project, patch.object(files, "_read", wraps=files._read) as spy:
                assert project.run(line).code != 2, line
                named = (*line.split(), *(call.args[0] for call in spy.call_args_list))
                for path in {self._root / name for name in named}:
                    if (name := files.inside(self._root, str(path))) and self._has(name):
                        self.readers[name].append(line)

    def _has(self, name):
        return (self._original / name).is_file()

    @contextmanager
    def copy(self):
        shutil.copytree(self._original, self._root)
        try:
            with (
                crashes_raised(),
                patch.dict(os.environ, VELLUM_CONFIG=str(self._root / SETTINGS)),
                chdir(self._root),  # An event may lose its `cwd`.
            ):
                yield Project(self._root)
        finally:
            shutil.rmtree(self._root)

    def trial(self, seed, most_commands):
        """Raises, with a note of the damage, if vellum crashes, opens the gate or misbehaves."""
        chance = Random(seed)
        name = self._pick_file(chance)
        with self.copy() as project:
            how = damage(project.path(name), chance)
            lines = chance.sample(self.readers[name], min(most_commands, len(self.readers[name])))
            try:
                self._check(project, [line for line in lines if line in self.sample.checks], chance)
                self.send_events(project, chance.choice(self.sample.edited))
                for line in (line for line in self.sample.actions if line in lines):
                    project.run(line)
            except Exception as failure:
                failure.add_note(f"Seed {seed} damaged {name}: {how}")
                raise

    def event_trial(self, seed):
        """The project is sound, and it is the hook's events that are odd."""
        chance = Random(seed)
        with self.copy() as project:
            for event in odd_events(project, self.sample.edited, chance):
                try:
                    said = Host(project).feed(json.dumps(event).encode())
                    assert isinstance(said.data, dict)
                    assert said.code == 0 or (said.code == 2 and said.err)
                    assert "The system refused" not in said.err, said.err
                except Exception as failure:
                    failure.add_note(f"Seed {seed} sent {event!a:.2000}")
                    raise

    def _pick_file(self, chance):
        """Each folder and ending has the same chance, however many files it has."""
        kinds = defaultdict(list)
        for name in sorted(self.readers):
            kinds[Path(name).parent, Path(name).suffix].append(name)
        return chance.choice(chance.choice(list(kinds.values())))

    def _check(self, project, lines, chance):
        before = project.snapshot()
        assert project.run(self.sample.gate).code != 0, "The damage opened the gate."
        for line in lines:
            project.run(line, *chance.choice(((), ("--json",))))
        assert project.snapshot() == before, "A check wrote something."

    @staticmethod
    def send_events(project, edited):
        host = Host(project)
        write = host.call("Write", {"file_path": edited, "content": "Words.\n"})
        host.send("SessionStart", source="startup")
        host.send("PreToolUse", **write)
        host.send("PostToolUse", **write)
        host.send("Stop")


def _main(desk, first, count):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, LOCALAPPDATA=folder, XDG_CACHE_HOME=folder)
        fuzzer, seen = Fuzzer(desk, Path(folder)), set()
        for seed in range(int(first), int(first) + int(count)):
            try:
                fuzzer.trial(seed, most_commands=12)
                fuzzer.event_trial(seed)
            except Exception as failure:
                place = traceback.extract_tb(failure.__traceback__)[-1]
                if (place.filename, place.lineno) not in seen:
                    traceback.print_exception(failure, limit=-4)
                seen.add((place.filename, place.lineno))
    return bool(seen)


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
