import pytest

from tests.plan.plans import COVERAGE, TEXT, changed
from tests.support import REPO

GREET, APP = "- Create: `src/greet.py`", "- Modify: `app.py`"


def found(done):
    return [(f["technique"], f["location"]["line"]) for f in done.findings]


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ("**Goal:** The site", "- **Goal:** The site"),
        ("**Goal:** The site", "## Goal (one sentence)\n\nThe site"),
        ("**Command:** `pytest -q`", "**Command:**\n```sh\npytest -q\n```"),
        ("**Level:** test-suite", "- **Level:** `e2e`, in a browser"),
        ("Add the paragraph.", "Add:\n```md\n### Task 9 - no\n**Goal:** no\n```\nThat is all."),
        ("Add the paragraph.", "Add:\n```md\n**Step 9: no**\n```"),
        ("**Step 1:** Add", "**Steps:**\n**Step 1:** Add"),
        ("the paragraph", "`it works correctly`"),
        ("Run `pytest -q`.", "Follow the Verification Strategy."),
        ("None\n**Files:**\n- Modify", "Task 1\n**Files:**\n- Modify", "Task 1, Task 2", "Task 2"),
        (APP, f"{APP}\n- Create: `docs/café menu.md`"),
        ("Add the paragraph.", "Add it to the todo list of TODOS.\n\n**Expected:** a slot."),
        ("Run `pytest -q`.\n", "Run `pytest -q`.\n## Critic Responses\n### Task 2\nTBD is gone."),
    ],
)
def test_a_sound_plan(check, edits):
    done = check(changed(*edits))
    assert (done.code, done.findings, done.data["tasks"]) == (0, [], 3)


@pytest.mark.parametrize(
    ("rule", "line", "old", "new"),
    [
        ("header", 1, "**Architecture:**", "Architecture:"),
        ("header", 4, " Python, pytest", " <!-- later -->"),
        ("strategy", 6, "test-suite", "unit"),
        ("strategy", 6, " Ada is greeted as Ada.", ""),
        *(
            ("tasks", 21, "### Task 2:", near)
            for near in (
                "### Task 2 -",
                "## Task 2:",
                "#### Task 2:",
                " ### Task 2:",
                "### task 2:",
            )
        ),
        ("tasks", 21, "### Task 2:", "### Task 02:"),
        ("tasks", 21, "### Task 2:", "### Task 1:"),
        ("tasks", 38, "Run `pytest -q`.\n", "Run `pytest -q`.\n```\n"),
        ("goal", 21, "**Goal:** The page has a slot.\n", ""),
        ("goal", 22, " The page has a slot.", ""),
        ("goal", 23, "has a slot.", "has a slot.\n**Goal:** And more."),
        ("dependencies", 11, "**Dependencies:** None\n", ""),
        ("dependencies", 13, "** None", "** None (the first)"),
        *(
            ("dependencies", 32, "Task 1, Task 2", wrong)
            for wrong in ("Tasks 1-2", "Task 2, Task 1", "Task 1, Task 2, Task 2", "Task 3")
        ),
        ("file", 24, f"{APP}\n", ""),
        *(
            ("file", 25, APP, wrong)
            for wrong in ("- Remove: `app.py`", "- Modify `app.py`", "- Modify: a", f"{APP} (top)")
        ),
        *(
            ("file", 25, "`app.py`", f"`{path}`")
            for path in ("/etc/a", "C:/a", "../a", "./app.py", "a//b", "a\\b", "cafe\u0301", "~/a")
        ),
        ("file-duplicate", 26, APP, f"{APP}\n- Test: `app.py`"),
        ("acceptance", 35, "- [ ] No test fails.\n", ""),
        ("acceptance", 36, "[ ] No test", "[x] No test"),
        ("acceptance", 36, " No test fails.", ""),
        ("acceptance", 36, "[ ] No test", "[] No test"),
        ("steps", 21, "**Step 1:** Add", "Add"),
        ("tasks", 30, "### Task 3: Final", "### Task 3 - Last"),
        ("file-duplicate", 26, APP, "- Create: `b.py`\n- Create: `b.py`"),
        ("placeholder", 29, "the paragraph", "this:\nTBD"),
        ("steps", 28, "**Step 1:** Add", "**Steps:** Add"),
        ("steps", 19, "**Step 2:**", "**Step 3:**"),
        ("steps", 19, "**Step 2:** Call", "**Step 2: Call**"),
        ("steps", 19, " Call it once by hand.", ""),
        ("final", 30, "Final Verification", "Wrap up"),
        ("final", 30, "Task 1, Task 2", "Task 1"),
        ("final", 30, "Run `pytest -q`.", "Run `pytest -qq`."),
        *(("placeholder", 28, "the paragraph", w) for w in ("TBD", "_TODO_", "Implement\nlater")),
    ],
)
def test_one_fault_is_one_finding_with_its_line_and_a_fix(check, rule, line, old, new):
    done = check(changed(old, new))
    assert (done.code, found(done)) == (1, [(f"plan.{rule}", line)])
    assert done.findings[0]["fix"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("placeholder", "`# TODO`"),
        ("vague", "it so that it works correctly"),
        ("vague", "and handle edge cases"),
        ("vague", "one similar to Task 1"),
    ],
)
def test_a_warning_does_not_fail(check, rule, words):
    done = check(changed("the paragraph", words))
    assert (done.code, found(done)) == (0, [(f"plan.{rule}", 28)])


def test_a_placeholder_in_a_fence_only_warns(check):
    done = check(changed("Add the paragraph.", "Add:\n```\nTODO\n```"))
    assert (done.code, found(done)) == (0, [("plan.placeholder", 30)])


def test_one_gap_in_the_numbers_is_one_fault(check):
    text = changed("Task 3:", "Task 4:", "Task 2:", "Task 3:", "1, Task 2", "1, Task 3")
    assert found(check(text)) == [("plan.tasks", 21)]


@pytest.mark.parametrize(
    ("edits", "issue"),
    [
        (("Run `pytest -q`.", "Look."), "does not run the strategy's command"),
        (("`pytest -q`", "", "`pytest -q`", "the Verification Strategy"), "no command to match"),
    ],
)
def test_the_last_task_runs_the_strategys_command(check, edits, issue):
    assert issue in check(changed(*edits)).findings[-1]["issue"]


def test_a_plan_of_exactly_the_limit_is_read(check, monkeypatch):
    monkeypatch.setattr("vellum.core.limits.PLAN_CHARACTERS", len(TEXT))
    assert [check(text).code for text in (TEXT, TEXT + "\n")] == [0, 2]


def test_every_fault_is_told_in_one_pass(check):
    text = changed("test-suite", "", "[ ] No", "[x] No", APP, "- Modify: `gone.py`", "once", "TBD")
    assert [line for _, line in found(check(text))] == [6, 19, 25, 36]


def test_an_invisible_character_is_named(check):
    assert "U+00A0" in check(changed("Modify: ", "Modify:\xa0")).findings[0]["fix"]


def test_a_file_with_no_task(check):
    assert check("").techniques == ["plan.header", "plan.strategy", "plan.tasks"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(check, encoding):
    done = check(changed("Ada is", "Zoë is").replace("\n", "  \r\n").encode(encoding))
    assert (done.code, done.findings) == (0, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"{TEXT}<<<<<<< HEAD\n", "conflict markers"), (TEXT + "\0", "NUL"), ("x" * 2**20, "limit")],
    ids=["merge", "damage", "size"],
)
def test_a_file_that_cannot_be_judged(check, opened, text, cause):
    done = check(text)
    assert done.code == 2
    assert cause in done.data["error"]
    opened.write(opened.state["plan"], text)
    assert opened.json("plan seal").code == 1
    assert [cause in finding["issue"] for finding in opened.gate.findings] == [True]
    assert opened.json(f"plan dispatch {COVERAGE}").techniques == ["plan.seal", "plan.state"]
    assert "Tasks: 3" not in opened.run("plan gate").out
    opened.assert_shut("plan.state")


def test_the_graph(check):
    data = check(TEXT, "graph").data
    assert data["waves"] == [[1, 2], [3]]
    assert data["tasks"][0]["files"] == [{"action": "create", "path": "src/greet.py"}]
    assert data["tasks"][0]["steps"] == ["Write `greet`.", "Call it once by hand."]
    assert check(changed("### Task 2:", "## Task 2:"), "graph").code == 1
    clash = check(changed(GREET, f"{GREET}\n{APP}"), "graph")
    assert (clash.code, clash.techniques) == (1, ["plan.writer-dependency"])


def test_the_manuals_example(check):
    page = (REPO / "docs/plans.md").read_text(encoding="utf-8")
    assert check(page.partition("```markdown\n")[2].partition("```")[0]).code == 0
