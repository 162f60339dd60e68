"""Gate runs, and the promotion of the skills that back them."""

import json
import os
import shutil

import pytest

from tests.support import tool
from tests.team.designs import DESIGN, DRAFT, HUB, TASKS, TEAM, Shop

SKILL = ".claude/skills/name-check/SKILL.md"
PROMOTE = "team promote name-check --yes"


@pytest.fixture(autouse=True)
def _shell():
    tool("bash")


def with_gate(shop, command):
    shop.replace(DESIGN, "test -f names.txt", json.dumps(command))
    shop.approve()


def test_a_gate_passes_and_fails_with_the_work_from_any_folder(emitted):
    assert emitted.json("team gate --task list-names").keys == ["gate.failed:listed"]
    emitted.write("names.txt", "Ada\n")
    results = emitted.ok("-C docs team gate --task list-names")["results"]
    assert [(each["gate"], each["status"]) for each in results] == [("listed", "passed")]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("echo Broken >&2; exit 3", "exited with 3"),
        ("tools/gone.sh", "No such file"),
        ("! tools/gone.sh", "No such file"),
        ("test -d . && no-such-program-here || true", "not found"),
        ("! grep -r Ada gone/", "did not work"),
        ("false | cat", "exited with 1"),
        ("! test -d docs\ntrue", "exited with 1"),
        ("false\ntrue", "exited with 1"),
        ("echo <touched paths> > ran", "<touched paths> was never filled in"),
        ("echo 'import <pkg>' > ran", "<pkg> was never filled in"),
        ("make test + make lint green (serialized lane)", "syntax error"),
        ("true; (sleep 1; echo > ran) & sleep 30", "stopped after 0.3 seconds"),
    ],
)
def test_a_gate_fails_closed(shop, command, said):
    with_gate(shop, command)
    done = shop.json("team gate listed --timeout", 0.3 if "sleep" in command else 30)
    assert (done.code, done.keys) == (1, ["gate.failed:listed"])
    assert said in done.findings[0]["issue"]
    assert not shop.path("ran").exists()


@pytest.mark.parametrize(
    "command",
    [
        "! grep -r Zed docs/",
        "test -d docs  # not <this>",
        "cat",
        "! test -d x\ntest '\n! a\n' = $'\\n! a\\n'",
    ],
)
def test_what_only_looks_like_a_failure_passes(shop, command):
    with_gate(shop, command)
    shop.ok("team gate listed")


# Each has one STEP, on which the gate's result must depend.
SHAPES = [
    "STEP && true\ntrue",
    "true && STEP && true; true",
    "STEP && true  # why\n\n# more\ntrue\n",
    "\n  STEP &&\n  true\ntrue",
    "STEP \\\n  && true\ntrue",
    "echo é | cat && STEP && true\ntrue",
    "true | cat | cat\nSTEP && true > out\ntrue",
    "true | cat | STEP && true\ntrue > out",
    "STEP && true\n\\true",
    "true\n\\STEP && true\ntrue",
    "! (! STEP); true",
    "cat <<END\na && b\nEND\n! (! STEP)\ntrue",
    "STEP <<END && true\ntext\nEND\ntrue",
    "STEP && cat <<'END' | cat\ntext\nEND\ntrue",
    "if true; then\n  STEP && true\n  true\nfi\ntrue",
    "if false; then :; elif false; true; then STEP && true; true; else false; fi",
    "if false; then :; else STEP && true; fi; true",
    "for n in 1 2; do\n  test $n = 2 || STEP && true\ndone",
    "for n in 1 2; do STEP; true; done && true",
    "for n in 1 2; do STEP; true; done || exit 1",
    "echo a | while read n; do STEP && true; true; done\ntrue",
    "case a in\n  a) STEP && true; true;;\nesac",
    "(STEP; true) && true",
    "{ STEP && true; true; } > out",
    "cd docs\nSTEP && test -d team-forge\ncd ..",
    "true\ncheck() { STEP && true; true; }\ncheck",
    "true\ncheck() { STEP && true; }\nif check; then :; else exit 1; fi",
    "for n in 1 2; do test $n = 3 && continue; false && exit 1; done\nSTEP",
    "false && { echo Found; exit 1; }\nSTEP",
    "false && true || STEP\ntrue",
    "set +e\nSTEP && true\nstatus=$?\ntest $status = 0",
    "set +e\nfalse | STEP\ntest ${PIPESTATUS[1]} = 0",
    "true &\nwait\n((1)) && [[ -d docs ]] && STEP && true\ntrue",
]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("step", "status"), [("true", "passed"), ("false", "failed")])
def test_any_step_that_fails_fails_the_gate(shop, shape, step, status):
    with_gate(shop, shape.replace("STEP", step))
    assert shop.json("team gate listed").data["results"][0]["status"] == status


def test_steps_that_cannot_be_told_apart_are_not_run(shop):
    with_gate(shop, "echo > ran; cat <<END; false && true\ntext\nEND\ntrue")
    assert "cannot tell the steps apart" in shop.json("team gate listed").findings[0]["issue"]
    assert not shop.path("ran").exists()


def test_a_failing_gate_shows_its_last_words_as_text(shop):
    with_gate(shop, r"printf 'Line 7 \033[2J is wrong'; false")
    assert "Line 7 \ufffd[2J is wrong" in shop.run("team gate listed").out


def test_the_gates_that_run_are_the_approved_ones(emitted):
    emitted.replace(TASKS, "test -f names.txt", "true")
    assert emitted.run("team gate listed").code == 1


def test_a_prose_gate_waits_for_a_person_every_time(tmp_path):
    shop = Shop(tmp_path, TEAM)
    shop.approve()
    assert shop.json("team gate mend").keys == ["gate.waiting:mend"]
    assert shop.ok("team gate --confirm mend")["results"][0]["status"] == "confirmed"
    assert shop.json("team gate mend").keys == ["gate.waiting:mend"]
    for wrong in ("--confirm survey", "nothing", "--task nothing"):
        assert shop.run(f"team gate {wrong}").code == 2


def test_a_gate_on_a_draft_fails_unrun_until_that_is_promoted(shop):
    shop.replace(DESIGN, "grep -q Ada names.txt", "echo > ran")
    shop.emit()
    assert shop.json("team gate spelling").keys == ["gate.unpromoted:spelling"]
    assert not shop.path("ran").exists()
    assert shop.refused(PROMOTE) == ["promote.checklist"]
    shop.tick()
    assert shop.refused(PROMOTE) == ["promote.acceptance"]
    script = f"{HUB}/skill-drafts/name-check/scripts/.check"
    shop.edit({"accepted.txt": "", script: "#!/bin/sh\n"})
    shop.path(script).chmod(0o755)
    assert shop.run("team promote name-check").code == 2
    draft = shop.read(DRAFT)
    shop.ok(PROMOTE)
    assert shop.read(SKILL) == draft.replace("[DRAFT] ", "")
    assert os.access(shop.path(".claude/skills/name-check/scripts/.check"), os.X_OK)
    shop.ok("team gate spelling")
    assert shop.path("ran").exists()
    shop.ok("team emit")
    assert list(shop.path(f"{HUB}/skill-drafts").iterdir()) == []
    shutil.rmtree(shop.path(".claude/skills/name-check"))
    assert shop.json("team gate spelling").keys == ["gate.unpromoted:spelling"]


def test_moving_a_draft_by_hand_promotes_nothing(emitted):
    emitted.edit({SKILL: emitted.read(DRAFT), "names.txt": "Ada", "accepted.txt": ""})
    assert emitted.json("team gate spelling").keys == ["gate.unpromoted:spelling"]
    emitted.tick()
    assert emitted.refused(PROMOTE) == ["emit.clobber"]


@pytest.mark.parametrize(
    ("edit", "rule"),
    [
        (("- [x] **Anchor**", "Anchor"), "promote.checklist"),
        (("- [x] **Anchor**", "- [ ] Mine\n- [x] **Anchor**"), "promote.checklist"),
        (("test -f accepted.txt", "true"), "promote.acceptance"),
    ],
)
def test_a_draft_cannot_lower_its_own_bar(emitted, edit, rule):
    emitted.tick()
    emitted.replace(DRAFT, *edit)
    assert emitted.refused(PROMOTE) == [rule]


def test_with_no_name_every_gate_runs_and_a_call_to_a_draft_fails(shop):
    with_gate(shop, f"test -d {HUB}/skill-drafts/name-check || true")
    done = shop.json("team gate")
    assert done.keys == ["gate.unpromoted:listed", "gate.unpromoted:spelling"]
    assert "Failed: listed and spelling." in shop.run("team gate").out


def test_a_failure_is_recorded_as_one(emitted):
    assert emitted.json("team gate listed").data["results"][0]["status"] == "failed"
    assert "Waiting" not in emitted.run("team gate listed").out


def test_only_a_gate_of_the_design_is_confirmed(emitted):
    assert "There is no gate nothing" in emitted.run("team gate --confirm nothing").err


class TestPromoting:
    @pytest.fixture(autouse=True)
    def ready(self, emitted):
        emitted.tick()
        emitted.write("accepted.txt", "")

    @pytest.mark.parametrize("field", ["name", "description"])
    def test_a_skill_needs_its_frontmatter(self, emitted, field):
        emitted.replace(DRAFT, f"\n{field}:", "\nother:")
        assert "lacks a `name` or a `description`" in emitted.run(PROMOTE).err

    def test_only_a_gap_with_a_draft_is_promoted_and_only_once(self, emitted):
        assert "Did you mean name-check?" in emitted.run("team promote name-chek --yes").err
        emitted.path(DRAFT).rename(emitted.path("aside.md"))
        assert "There is no draft" in emitted.run(PROMOTE).err
        emitted.path("aside.md").rename(emitted.path(DRAFT))
        emitted.ok(PROMOTE)
        assert "promoted already" in emitted.run(PROMOTE).err

    @pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
    def test_a_link_is_not_carried_into_the_skill(self, emitted):
        emitted.path(DRAFT).with_name("link").symlink_to(emitted.path("accepted.txt"))
        assert "It is a link" in emitted.run(PROMOTE).err

    def test_a_draft_that_its_acceptance_edits_is_not_the_one_confirmed(self, emitted):
        emitted.replace(DESIGN, "test -f accepted.txt", f"grep x {DESIGN} >> {DRAFT}")
        emitted.approve()
        assert "has just changed" in emitted.run(PROMOTE).err
