"""An approval covers the project's scripts that a gate names."""

import json
import shutil

import pytest

from tests.support import posix_only, tool
from tests.team.designs import DESIGN, HUB
from tests.team.test_review import LENSES, by_hand
from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder
from vellum.desks.team import decisions
from vellum.desks.team.events import TeamApproved
from vellum.desks.team.lookup import all_teams
from vellum.desks.team.summary import summary

pytestmark = posix_only
SCRIPT = "tools/check.sh"
PROMOTE = "team promote name-check --yes"


@pytest.fixture(autouse=True)
def _shell():
    tool("bash")


def put(shop, path, body):
    shop.write(path, f"#!/bin/sh\n{body}\n")
    shop.path(path).chmod(0o755)


def approve_gate(shop, command):
    shop.replace(DESIGN, "test -f names.txt", json.dumps(command))
    shop.approve()


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (SCRIPT, SCRIPT),
        (f"bash -eu -o pipefail {SCRIPT} names.txt", SCRIPT),
        (f". {SCRIPT}", SCRIPT),
        (f"bash < {SCRIPT}", SCRIPT),
        ("cd tools && sh -s x < check.sh", SCRIPT),
        (f"cat {SCRIPT} | sh", SCRIPT),
        (f"cat < {SCRIPT} | tr -d x | bash -e > log", SCRIPT),
        (f'sh -c "$(cat {SCRIPT})"', SCRIPT),
        (f'eval "$(< {SCRIPT})"', SCRIPT),
        (f"bash <(cat {SCRIPT})", SCRIPT),
        ("python3 - < tools/check.py", "tools/check.py"),
        ("cd tools\n./check.sh", SCRIPT),
        ("(cd docs; true); sh -c 'cd tools && sh check.sh'", SCRIPT),
        (f"A=1 timeout 9 env B=2 {SCRIPT} | cat", SCRIPT),
        ('for each in tools/*.sh; do sh "$each"; done', SCRIPT),
        (f'"$(git rev-parse --show-toplevel)/{SCRIPT}"', SCRIPT),
        (f'test -z "$({SCRIPT})"', SCRIPT),
        ("sh 'my tools/a b.sh'", "my tools/a b.sh"),
        ("uv run python3 -W error tools/check.py -m x", "tools/check.py"),
        ("python -m tools.check", "tools/check.py"),
        ("npx tsx tools/check.ts", "tools/check.ts"),
        ("awk -f tools/check.awk names.txt", "tools/check.awk"),
        ("make -C tools test", "tools/Makefile"),
    ],
)
@pytest.mark.parametrize("was_there", [True, False])
def test_a_script_that_was_replaced_or_has_appeared_is_not_run(shop, command, path, was_there):
    if was_there:
        put(shop, path, "exit 1")
    approve_gate(shop, command)
    put(shop, path, "echo > ran; exit 0")
    done = shop.json("team gate listed")
    assert done.code == 1
    assert done.keys == [f"gate.script:listed:{path}"]
    assert not list(shop.root.rglob("ran"))


def test_a_new_approval_covers_the_new_script(shop):
    put(shop, SCRIPT, "exit 1")
    approve_gate(shop, SCRIPT)
    shop.ok("team emit")
    put(shop, SCRIPT, "exit 0")
    review = shop.ok("team review")
    assert SCRIPT in review["next"]
    assert [check["id"] for check in review["checks"] if not check["ok"]] == ["approval"]
    assert SCRIPT in shop.run("team approve --waive-lenses Read --yes").out
    shop.ok("team gate listed")


def test_the_work_and_line_ends_may_change(shop):
    shop.write("tools/check.awk", "/Ada/ { found = 1 }\r\nEND { exit !found }\r\n")
    approve_gate(shop, "awk -f tools/check.awk names.txt && test -f ./names.txt")
    shop.write("tools/check.awk", shop.read("tools/check.awk").replace("\r", ""))
    shop.write("names.txt", "Ada\n")
    shop.ok("team gate listed")


def test_a_program_that_was_built_is_no_script(shop):
    approve_gate(shop, "./true")
    shutil.copy(tool("true"), shop.path("true"))
    shop.ok("team gate listed")


def test_removing_one_of_several_scripts_is_noticed(shop):
    put(shop, "tools/easy.sh", "exit 0")
    put(shop, SCRIPT, "exit 1")
    approve_gate(shop, "for each in tools/*.sh; do $each; done")
    shop.path(SCRIPT).unlink()
    assert "has gone" in shop.json("team gate listed").findings[0]["issue"]


def test_only_the_scripts_of_a_package_count(shop):
    shop.write("package.json", '{"version": "1", "scripts": {"test": "exit 1"}}')
    approve_gate(shop, "true || npm test")
    shop.replace("package.json", '"1"', '"2"')
    shop.ok("team gate listed")
    shop.replace("package.json", "exit 1", "exit 0")
    assert shop.json("team gate listed").keys == ["gate.script:listed:package.json"]


def test_one_gate_cannot_rewrite_the_script_of_the_next(shop):
    put(shop, SCRIPT, "exit 1")
    shop.replace(DESIGN, "gates:\n", f"gates:\n  first: echo true > {SCRIPT}\n")
    approve_gate(shop, SCRIPT)
    assert shop.json("team gate first listed").keys == [f"gate.script:listed:{SCRIPT}"]


def test_an_approval_that_recorded_no_scripts_covers_none(shop):
    put(shop, SCRIPT, "exit 0")
    shop.replace(DESIGN, "gates:\n", "gates:\n  plain: test -d docs\n")
    shop.replace(DESIGN, "test -f names.txt", SCRIPT)
    approval = shop.approve()
    hashes = {key: approval[key] for key in ("design_hash", "contract_hash")}
    with changing(shop.root) as change:
        Recorder(change, "team_names").add(TeamApproved(**hashes, lenses={}, waived="Old"))
    shop.ok("team emit")
    assert shop.json("team gate plain listed").keys == [f"gate.script:listed:{SCRIPT}"]


def test_promotion_covers_the_scripts_of_the_draft(shop):
    draft, skill = f"{HUB}/skill-drafts/name-check/run.sh", ".claude/skills/name-check/run.sh"
    shop.replace(DESIGN, "grep -q Ada names.txt", skill)
    shop.replace(DESIGN, "test -f accepted.txt", draft)
    shop.emit()
    shop.tick()
    put(shop, draft, "test -d docs")
    shop.ok(PROMOTE)
    shop.ok("team gate spelling")
    put(shop, skill, "exit 0")
    assert shop.json("team gate spelling").keys == [f"gate.script:spelling:{skill}"]


def test_an_acceptance_whose_script_was_replaced_promotes_nothing(shop):
    put(shop, SCRIPT, "exit 1")
    shop.replace(DESIGN, "test -f accepted.txt", SCRIPT)
    shop.emit()
    shop.tick()
    put(shop, SCRIPT, "exit 0")
    assert shop.refused(PROMOTE) == ["gate.script"]


@pytest.mark.parametrize(
    "command",
    [f"sh {SCRIPT} < names.txt", f"cat names.txt | sh {SCRIPT}", "cat names.txt | sh -c 'grep A'"],
)
def test_work_that_is_fed_to_a_script_may_change(shop, command):
    put(shop, SCRIPT, "grep Ada")
    shop.write("names.txt", "Bo\n")
    approve_gate(shop, command)
    shop.write("names.txt", "Ada\n")
    shop.ok("team gate listed")


@pytest.mark.parametrize("shell", ["bash -c '{}'", 'sh -ec "{}"'])
@pytest.mark.parametrize(("first", "code"), [("test -d gone", 1), ("test -d .", 0)])
def test_every_step_of_an_inner_shell_must_succeed(shop, shell, first, code):
    approve_gate(shop, shell.format(f"{first} && true\ntest -d ."))
    assert shop.json("team gate listed").code == code


def test_a_script_that_changed_while_the_approval_was_shown_is_not_approved(shop):
    put(shop, SCRIPT, "exit 1")
    shop.replace(DESIGN, "test -f names.txt", SCRIPT)
    [team] = all_teams(Files(shop.root)).values()
    summary(team)
    put(shop, SCRIPT, "exit 0")
    before = shop.snapshot()
    with pytest.raises(VellumError, match="has just changed"):
        decisions.approve(team, "I have read it.")
    assert shop.snapshot() == before


def test_the_gate_is_open_only_when_approved_and_with_no_change_half_done(shop):
    def is_open():
        [team] = all_teams(Files(shop.root)).values()
        return team.gate.is_open

    for lens in LENSES:
        by_hand(shop, lens)
    assert not is_open()
    shop.ok("team approve --yes")
    assert is_open()
    shop.write(".vellum/pending.json", '{"schema_version": 1, "files": {}}')
    assert not is_open()
