"""`python -m bench.mutation [AREA]`. Exits 1 if a mutant survives. Needs `fork`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest

from bench.mutation.instrument import install
from bench.mutation.trials import Trials

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
AREAS = tomllib.loads((HERE / "areas.toml").read_text("utf-8"))


def _paths(folder, patterns):
    for pattern in patterns:
        if not (found := sorted((ROOT / folder).glob(pattern))):
            sys.exit(f"areas.toml names {folder}/{pattern}, which is not there.")
        yield from (path.relative_to(ROOT).as_posix() for path in found)


def run(name, resume, tries):
    area = AREAS[name]
    files = dict.fromkeys(_paths("vellum", area["refusals"]), True)
    files |= dict.fromkeys(_paths("vellum", area["conditions"]), False)
    mutants = install(ROOT, files, area["describing"])
    listed = tomllib.loads((HERE / "equivalent.toml").read_text("utf-8"))
    equivalent = {f"{file} {name}" for file in files for name in listed.get(file, ())}
    if gone := equivalent - {mutant.key for mutant in mutants}:
        sys.exit("equivalent.toml lists what is no longer there:\n" + "\n".join(sorted(gone)))
    to_kill = [mutant for mutant in mutants if mutant.key not in equivalent]

    kept = ROOT / ".mutation" / f"{name}.json"
    kept.parent.mkdir(exist_ok=True)
    memory = json.loads(kept.read_text()) if resume and kept.exists() else {}
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["TMPDIR"] = tempfile.tempdir = temporary  # For the crash logs of mutants.
        scratch = Path(temporary, "tests")
        trials = Trials(
            to_kill, memory, lambda: kept.write_text(json.dumps(memory)), scratch, tries
        )
        options = ["-p", "no:terminal", "-p", "no:cacheprovider", "-o", "addopts="]
        options += ["--import-mode=importlib", "--assert=plain", f"--basetemp={scratch}"]
        tests = [str(ROOT / path) for path in _paths("tests", area["tests"])]
        pytest.main([*options, *tests], [trials])
    if not trials.finished:
        sys.exit("The tests did not run to the end. Try them with pytest alone.")

    survivors = [mutant for mutant in to_kill if mutant.key not in trials.killed]
    for mutant in survivors:
        print(f"{mutant.file}:{mutant.line} {mutant.name} ({len(trials.tried[mutant.key])} tried)")
    print(
        f"{name}: {len(mutants)} mutants, {len(to_kill) - len(survivors)} killed, "
        f"{len(equivalent)} equivalent, {len(survivors)} surviving"
    )
    return bool(survivors)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.mutation")
    parser.add_argument("area", nargs="?", choices=AREAS, help="default: each in turn")
    parser.add_argument(
        "--resume", action="store_true", help="keep earlier kills, and try only what is new"
    )
    parser.add_argument("--tries", type=int, help="give up on a mutant after this many tests")
    args = parser.parse_args()
    if args.area:
        return run(args.area, args.resume, args.tries)
    # A module is instrumented as it is imported, so each area needs a process of its own.
    command = [sys.executable, "-m", "bench.mutation", *sys.argv[1:]]
    return max([subprocess.run([*command, area]).returncode for area in AREAS])


sys.exit(main())
