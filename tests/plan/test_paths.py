import json
import os
from hashlib import sha256

import pytest

from tests.plan.plans import PLAN, TEXT, changed
from tests.support import posix_only
from vellum.desks.plan.baseline import canonical, survey
from vellum.desks.plan.draft import PlanDraft
from vellum.desks.plan.outline import PlanText

DELETE = "- Delete: `app.py`"
GREET, APP = "- Create: `src/greet.py`", "- Modify: `app.py`"
AFTER_ONE = ("None\n**Files:**\n- Modify", "Task 1\n**Files:**\n- Modify")


@pytest.mark.parametrize(
    ("edits", "rules"),
    [
        ((APP, "- Create: `app.py`"), ["path-transition"]),
        ((APP, "- Modify: `gone.py`"), ["path-transition"]),
        ((APP, "- Test: `gone.py`"), ["path-transition"]),
        ((*AFTER_ONE, APP, f"{APP}\n{GREET}"), ["path-transition"]),
        ((APP, f"{APP}\n- Test: `src/greet.py`"), ["path-dependency"]),
        ((*AFTER_ONE, APP, f"{APP}\n- Modify: `src/greet.py`"), []),
        ((GREET, f"{GREET}\n{APP}"), ["writer-dependency"]),
        ((*AFTER_ONE, GREET, f"{GREET}\n{APP}"), []),
        ((GREET, f"{GREET}\n- Test: `app.py`"), []),
        ((APP, DELETE), []),
        ((APP, "- Delete: `gone.py`"), ["path-transition"]),
        ((*AFTER_ONE, GREET, f"{GREET}\n{DELETE}"), ["path-transition"]),
        ((*AFTER_ONE, APP, DELETE, GREET, f"{GREET}\n{DELETE}"), ["path-transition"]),
        ((*AFTER_ONE, APP, "- Create: `app.py`", GREET, f"{GREET}\n{DELETE}"), []),
        ((APP, "- Create: `app.py`", GREET, f"{GREET}\n{DELETE}"), ["writer-dependency"]),
        ((APP, DELETE, GREET, f"{GREET}\n{APP}"), ["writer-dependency"]),
        ((APP, DELETE, GREET, f"{GREET}\n- Test: `app.py`"), ["delete-dependency"]),
        ((*AFTER_ONE, APP, DELETE, GREET, f"{GREET}\n- Test: `app.py`"), []),
        ((APP, "- Create: `app.py/inner.py`"), ["path-baseline-invalid"]),
        ((GREET, f"{GREET}\n- Create: `app.py`", APP, "- Test: `app.py`"), ["path-transition"]),
        ((GREET, f"{GREET}\n- Test: `gone.py`", APP, "- Test: `gone.py`"), ["path-transition"]),
    ],
)
def test_the_tasks_are_replayed_in_order(check, edits, rules):
    assert check(changed(*edits)).techniques == [f"plan.{rule}" for rule in rules]


def test_a_file_is_waited_for_by_each_who_uses_it_and_from_whoever_creates_it(check):
    text = changed(APP, "- Test: `src/greet.py`", "Task 1, Task 2", "Task 2")
    assert [key for key in check(text).keys if "path" in key] == [
        f"plan.path-dependency:{task}:src/greet.py" for task in (2, 3)
    ]


def test_a_file_that_is_used_after_its_deletion_names_who_deleted_it(check):
    [finding] = check(changed(*AFTER_ONE, GREET, f"{GREET}\n{DELETE}")).findings
    assert finding["issue"] == "Task 2 modifies app.py, which Task 1 has deleted by then."


def test_a_file_that_is_made_anew_is_waited_for(check):
    remade = (*AFTER_ONE, APP, "- Create: `app.py`", GREET, f"{GREET}\n{DELETE}")
    tested = ("- Test: `src/greet.py`", "- Test: `app.py`", "Task 1, Task 2", "Task 1")
    assert "plan.path-dependency:3:app.py" in check(changed(*remade, *tested)).keys


@posix_only
def test_the_baseline_of_each_kind_of_path(empty, tmp_path):
    empty.write("src/é.py", "x")
    (tmp_path / "outside").mkdir()
    for name, target in (("link", "src/é.py"), ("alias", "src"), ("out", tmp_path / "outside")):
        empty.path(name).symlink_to(target)
    sound = survey(empty.root, ["src/é.py", "link", "new/file"])
    link, file = (sha256(text.encode()).hexdigest() for text in ("src/é.py", "x"))
    assert canonical(sound) == (
        f'{{"link":{{"sha256":"{link}","state":"SYMLINK","type":"symlink"}},'
        '"new/file":{"sha256":null,"state":"ABSENT","type":"absent"},'
        f'"src/é.py":{{"sha256":"{file}","state":"FILE","type":"regular"}}}}'
    )
    unsound = survey(empty.root, ["src", "alias/é.py", "out", "out/new.py", "x" * 300])
    assert {entry["state"] for entry in unsound.values()} == {"INVALID"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_named_pipe_is_not_opened(empty, check):
    os.mkfifo(empty.path("pipe"))
    assert check(changed("app.py", "pipe")).techniques == ["plan.path-baseline-invalid"]


def test_a_sealed_baseline_that_does_not_fit(shop):
    sound = survey(shop.root, ["app.py", "src/greet.py"])

    def rules(baseline):
        return [
            f.technique
            for f in PlanDraft(shop.root, PlanText(PLAN, TEXT), baseline).path_check.findings
        ]

    assert rules(sound) == []
    assert rules({"app.py": sound["app.py"]}) == ["plan.path-baseline-missing"]
    assert rules({**sound, "more.py": sound["app.py"]}) == ["plan.path-baseline-missing"]
    assert rules({**sound, "app.py": {"state": "FILE"}}) == ["plan.path-baseline-invalid"]


def test_carrying_the_plan_out_changes_nothing(approved):
    before = approved.gate.data
    approved.write("src/greet.py", "def greet(name): ...\n")
    approved.write("app.py", "import greet\n")
    assert approved.gate.data == before
    assert approved.ok(f"plan check {PLAN}")["findings"] == []
    assert "Nothing has changed" in approved.ok("plan seal")["message"]
    approved.ok("plan handoff")
    approved.path("app.py").unlink()
    approved.ok("plan gate")
    assert approved.json("plan handoff").techniques == ["plan.path-gone"]
    approved.write("copy.md", TEXT)
    assert approved.json("plan check copy.md").techniques == ["plan.path-transition"]


@pytest.mark.parametrize("becomes_a_folder", [False, True])
def test_a_file_that_has_gone_shuts_the_gate_until_it_is_back(approved, becomes_a_folder):
    approved.path("app.py").unlink()
    if becomes_a_folder:
        approved.path("app.py").mkdir()
    approved.assert_shut("plan.path-gone")
    assert "modifies app.py, which has gone" in approved.json("plan handoff").findings[0]["issue"]
    assert approved.json("plan gate").techniques == ["plan.path-gone"]
    if becomes_a_folder:
        approved.path("app.py").rmdir()
    approved.write("app.py", "")
    approved.ok("plan handoff")


def test_a_seal_takes_a_failing_baseline_afresh(shop):
    shop.path("app.py").unlink()
    shop.ok(f"plan start {PLAN} --request x")
    assert "Nothing has changed" in shop.json("plan seal").data["message"]
    shop.write("app.py", "")
    assert "plan.path-transition" in shop.blockers()
    shop.ok("plan seal")
    assert (shop.blockers(), shop.state["generation"]) == ({"plan.panel"}, 1)


def test_a_lost_baseline(approved):
    sealed = json.loads(approved.journal.read_text().splitlines()[1])
    approved.path(f".vellum/objects/{sealed['data']['baseline']}").unlink()
    approved.assert_shut("plan.path-baseline-missing")
