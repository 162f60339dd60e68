"""A pytest plugin: runs each test once to see what it could kill, then forks for each mutant."""

import gc
import inspect
import json
import os
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from importlib import import_module

import pytest

from bench.mutation import probes

_MEMORY = 4 << 30


class Trials:
    """`memory` is what earlier runs found; this run adds to it, and calls `save` as it goes."""

    def __init__(self, mutants, memory, save, scratch, tries):
        self.mutants, self.save, self.scratch, self.tries = mutants, save, scratch, tries
        self.tests = memory.setdefault("tests", {})
        """For each test: its seconds, the mutants that would change a value in it, its hash."""
        self.killed = memory.setdefault("killed", {})
        self.tried = memory.setdefault("tried", {})
        self.finished = self._failed = False
        self._is_sound = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self._failed = True
            return pytest.TestReport(item.nodeid, item.location, {}, "failed", "", call.when)
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return None
        self._items = {item.nodeid: item for item in session.items}
        modules = [import_module(m.file[:-3].replace("/", ".")) for m in self.mutants]
        values = (value for module in set(modules) for value in vars(module).values())
        self._caches = [value for value in values if hasattr(value, "cache_clear")]
        self._hashes = {test: _hash(item) for test, item in self._items.items()}
        self._forget_edited_tests()
        # In a process of its own, since a thread that a test leaves behind would not be forked.
        self.tests.update(_in_a_child(self._observe))
        for mutant in self.mutants:
            self.tried.setdefault(mutant.key, [])
        self.save()
        self._warm_up()
        gc.freeze()  # Or each child would copy every page as it collects.
        self._hunt()
        self.finished = True
        return True

    def _passes(self, test):
        for cache in self._caches:
            cache.cache_clear()
        self._failed, item = False, self._items[test]
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(exist_ok=True)
        return not self._failed

    def _forget_edited_tests(self):
        edited = {test for test, seen in self.tests.items() if seen[2] != self._hashes.get(test)}
        for test in edited:
            del self.tests[test]
        for key, tests in self.tried.items():
            tests[:] = (test for test in tests if test not in edited)
            if self.killed.get(key) in edited:
                del self.killed[key]

    def _observe(self):
        """Runs each test that is new, noticed nothing, or reaches a function that has changed."""
        changed = tuple(
            {f"{m.file} {m.function}:" for m in self.mutants if m.key not in self.tried}
        )
        for test in self._items:
            seen = self.tests.get(test)
            if not (seen and seen[1]) or any(key.startswith(changed) for key in seen[1]):
                probes.noticed.clear()
                start = _processor_seconds()
                passed = self._passes(test)
                noticed = sorted(probes.noticed) if passed else []
                self.tests[test] = [_processor_seconds() - start, noticed, self._hashes[test]]
                if not passed:
                    print(f"Left out, as it fails with no mutant: {test}", file=sys.stderr)
        return self.tests

    def _warm_up(self):
        """Runs one quick test of each file, so that no child has to import what they need."""
        quick = {i.path: test for test, i in self._items.items() if self.tests[test][0] < 0.2}
        sys.modules["typst"] = None  # It starts threads.
        for test in quick.values():
            self._passes(test)
        del sys.modules["typst"]

    def _hunt(self):
        able, kills = defaultdict(list), defaultdict(Counter)
        paths = defaultdict(lambda: defaultdict(list))
        for test in sorted(self._items, key=lambda test: self.tests[test][0]):
            for key in self.tests[test][1]:
                able[key].append(test)
                paths[key.partition(" ")[0]][test].append(key)
        for count, mutant in enumerate(self.mutants, 1):
            key, nearby = mutant.key, kills[mutant.file, mutant.function]
            if key not in self.killed:
                tried = set(self.tried[key])
                left = [test for test in able[key] if test not in tried]
                left = _likeliest_first(left, nearby, paths[mutant.file])
                if killer := self._killer(key, left[: self.tries]):
                    self.killed[key] = killer
                else:
                    self.tried[key] += left[: self.tries]
            if key in self.killed:
                nearby[self.killed[key]] += 1
            if count % 100 == 0:
                print(f"{count} of {len(self.mutants)}", file=sys.stderr)
                self.save()
        self.save()

    def _killer(self, key, tests):
        """A test counts only if it passes in a child that has no mutant."""
        while tests and (failed := self._first_to_fail(key, tests)):
            if failed not in self._is_sound:
                self._is_sound[failed] = not self._first_to_fail("none", [failed])
            if self._is_sound[failed]:
                return failed
            tests = tests[tests.index(failed) + 1 :]
        return None

    def _first_to_fail(self, key, tests):
        """A test that hangs or dies has failed too."""
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os.setpgid(0, 0)
                resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
                probes.active = key
                for test in tests:
                    os.write(writing, f"{test}\n".encode())
                    signal.alarm(60)
                    signal.setitimer(signal.ITIMER_PROF, 5 + 5 * self.tests[test][0])
                    if not self._passes(test):
                        break
                else:
                    os.write(writing, b"\n")
            finally:
                os._exit(0)
        os.close(writing)
        try:
            with open(reading, "rb") as started:
                return started.read().decode().split("\n")[-2]
        finally:
            with suppress(OSError):
                os.killpg(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _likeliest_first(tests, nearby, paths):
    """Those that killed a neighbour; then, of each table, a row for each path through the file."""
    rows, turn = Counter(), {}
    for test in tests:
        rows[kind := (test.partition("[")[0], tuple(paths[test]))] += 1
        turn[test] = rows[kind]
    rarity = Counter(tuple(paths[test]) for test in tests)
    return sorted(tests, key=lambda t: (-nearby[t], turn[t], rarity[tuple(paths[t])].bit_length()))


def _hash(item):
    row = getattr(item, "callspec", None)
    source = inspect.getsource(item.function) + repr(row and row.params)
    return zlib.crc32(re.sub("0x[0-9a-f]+", "", source).encode(errors="replace"))


def _processor_seconds():
    return time.process_time() + sum(os.times()[2:4])


def _in_a_child(work):
    with tempfile.TemporaryFile("w+") as result:
        if not (child := os.fork()):
            try:
                json.dump(work(), result)
                result.flush()
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        result.seek(0)
        return json.load(result)
