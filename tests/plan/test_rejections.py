"""A REJECT stays with a plan's content, and its critics follow their findings from run to run."""

import json
import shutil

import pytest

from tests.hooks.host import Host
from tests.plan.plans import (
    COVERAGE,
    CRITICS,
    FEASIBILITY,
    OUT,
    PLAN,
    TEXT,
    answer,
    body,
    changed,
)
from tests.plan.test_released_formats import RELEASED
from tests.support import Project

COPY = "notes/other.md"
MET = "- O1: MET — it is cooler.\n"
REVISED = changed("Call it once by hand.", "Call it with an empty name too.")
UNRELATED = """\
# Plan: tides
**Goal:** Tomorrow's high water is printed beneath the ferry timetable.
**Architecture:** A nightly job fetches the table and stores it.
**Tech Stack:** Node
**Work Scope:** In: one harbour. Out: forecasts.
## Verification Strategy
**Level:** build-only
**Command:** `npm run build`
**What passing proves:** The job compiles.

### Task 1: Fetch the table
**Goal:** The table is stored each night.
**Dependencies:** None
**Files:**
- Create: `tides.js`
**Acceptance Criteria:**
- [ ] A row is stored for each tide.
**Step 1:** Fetch and store it.

### Task 2: Final Verification
**Goal:** It builds.
**Dependencies:** Task 1
**Files:**
- Test: `tides.js`
**Acceptance Criteria:**
- [ ] The build ends without an error.
**Step 1:** Run `npm run build`.
"""


@pytest.fixture
def rejected(opened):
    assert opened.review(COVERAGE, "REJECT").code == 1
    return opened


@pytest.fixture
def revised(rejected):
    rewrite(rejected, REVISED)
    return rejected


def rewrite(shop, text):
    shop.write(PLAN, text)
    shop.ok("plan seal")


def start(shop, path=PLAN, text=None):
    if text:
        shop.write(path, text)
    return shop.ok(f"plan start {path} --request Again.")


def reject(shop, times):
    for _ in range(times):
        shop.append(shop.state["plan"], "Revised.\n")
        shop.ok("plan seal")
        assert shop.review(COVERAGE, "REJECT").data["message"].startswith(f"{COVERAGE}: REJECT")


def assert_not_judged(shop):
    """No route takes it to a critic, and nothing is written."""
    shop.critics_will_say()
    before = shop.snapshot()
    tries = (shop.panel(), shop.json(f"plan dispatch {FEASIBILITY}"), shop.file(COVERAGE, body()))
    for done in tries:
        assert done.code == 1
        assert "work.rejected" in done.techniques
    assert shop.snapshot() == before
    shop.assert_shut("work.rejected")


def test_after_six_rejects_a_new_run_shows_no_clean_approvals(opened):
    reject(opened, 3)
    opened.ok("plan continue --reason 'One more go'")
    reject(opened, 3)
    opened.ok("plan decline")
    assert "6 REJECTs" in start(opened)["message"]
    assert_not_judged(opened)
    assert "plan.deadlock" in opened.blockers()

    opened.ok("plan continue --reason 'The critic misreads Task 2'")
    assert opened.panel().code == 0
    assert "6 REJECTs" in opened.run("plan gate").out
    opened.ok("plan approve")
    opened.ok("plan handoff")
    shown = opened.run("provenance").out
    assert shown.count(f"{COVERAGE} REJECT") == 6
    assert "“The critic misreads Task 2”" in shown
    manifest = json.loads(opened.read(f"{OUT}/manifest.json"))
    for record in (manifest, opened.ok("provenance")["plans"][0]):
        verdicts = [(each["number"], each["verdict"]) for each in record["verdicts"]]
        assert verdicts == [(1, "REJECT")] * 6 + [(2, "APPROVE")] * 3
        reasons = [each["reason"] for each in record["continued"]]
        assert reasons == ["One more go", "The critic misreads Task 2"]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n") + "\n\n",
        changed("Call it once by", "Call it\u200b  once\nby"),
        TEXT + "<!-- Please look\nagain. -->\n",
        changed("# Plan: greeting", "# Plan: welcome"),
    ],
    ids=["same", "line-ends", "spaces", "wrapping", "comment", "title"],
)
@pytest.mark.parametrize("where", ["this run", PLAN, COPY])
def test_rejected_content_is_not_judged_again(rejected, text, where):
    if where == "this run":
        rewrite(rejected, text)
    else:
        start(rejected, where, text)
    assert_not_judged(rejected)


def test_a_revision_is_judged_but_going_back_is_not(revised):
    assert revised.panel().code == 0
    rewrite(revised, TEXT)
    assert_not_judged(revised)
    assert "continue --reason" in revised.run("plan gate").out.splitlines()[-1]


def test_a_comment_in_code_is_content(rejected):
    rewrite(rejected, TEXT + "```html\n<!-- the slot -->\n```\n")
    assert rejected.review(COVERAGE, "REJECT").code == 1
    rewrite(rejected, TEXT + "```html\n<!-- the greeting -->\n```\n")
    assert rejected.panel().code == 0


def test_a_reason_is_good_for_one_rejection_of_one_content(revised):
    assert revised.run("plan continue --reason Early").code == 2
    revised.review(COVERAGE, "REJECT")
    assert revised.run("plan continue --reason ' '").code == 2
    revised.ok("plan continue --reason Misread")
    rewrite(revised, TEXT)
    assert_not_judged(revised)
    rewrite(revised, REVISED)
    assert "has not changed" in revised.prompt(COVERAGE)
    revised.review(COVERAGE, "REJECT")
    assert_not_judged(revised)
    assert "plan.deadlock" in revised.blockers()  # The reason did not clear the count.


def test_a_reject_of_a_copy_shuts_the_gate_of_the_original(approved):
    start(approved, COPY, TEXT)
    approved.review(COVERAGE, "REJECT")
    assert approved.blockers("handoff --run 1") == {"work.rejected"}
    approved.ok("plan continue --run 1 --reason 'Three approved it'")
    approved.ok("plan handoff --run 1")


def test_a_reject_that_comes_after_an_edit_stays_with_what_was_judged(opened):
    host, prompt = Host(opened), opened.prompt(COVERAGE)
    call = host.launch(COVERAGE, prompt)
    rewrite(opened, REVISED)
    reply = {"status": "completed", "agentId": "a", "content": [{"text": answer(prompt, "REJECT")}]}
    host.send("PostToolUse", **call, tool_response=reply)
    assert "work.rejected" not in opened.blockers()
    assert "still says the same" in host.write(PLAN, TEXT).context
    assert_not_judged(opened)


def test_a_damaged_earlier_run_hides_no_reject(rejected):
    journal = rejected.journal
    start(rejected)
    journal.write_text(journal.read_text().replace('"opens":false', '"opens":true'))
    assert rejected.json(f"plan dispatch {COVERAGE}").techniques == ["journal-damaged"]


@pytest.mark.parametrize("where", ["this run", PLAN, COPY])
def test_each_critic_is_shown_the_difference_and_only_its_own_findings(rejected, where):
    if where == "this run":
        rewrite(rejected, REVISED)
    else:
        start(rejected, where, REVISED)
    printed = {role: rejected.prompt(role) for role in CRITICS}
    assert rejected.panel().code == 0
    for role in CRITICS:
        for prompt in (printed[role], rejected.desk.read(f"{role}.prompt")):
            assert "\n-**Step 2:** Call it once by hand.\n+**Step 2:** Call it with an" in prompt
            assert ("O1. Too warm." in prompt) == (role == COVERAGE)
    assert rejected.gate.findings == []


def test_another_plan_has_no_part_in_it(opened):
    reject(opened, 3)
    start(opened, COPY, UNRELATED)
    prompt = opened.prompt(COVERAGE)
    assert "Too warm." not in prompt
    assert "has changed" not in prompt
    assert opened.panel().code == 0
    assert len(opened.json("provenance").data["plans"][0]["verdicts"]) == 3


@pytest.mark.parametrize(
    ("said", "counts"),
    [
        ("", False),
        ("- O1: UNMET — still warm.\n", False),
        ("- O1: not met.\n", False),
        ("- O1: Partly met — nearly.\n", False),
        ("- O1: MET/UNMET\n", False),
        ("- O2: MET — cooler.\n", False),
        (f"{MET}- O1: UNMET — on reflection.\n", False),
        (f"```\n{MET}```\n", False),
        (MET, True),
        ("* **O1:** Met.\n", True),
        ("O1. MET — see Step 2: it is cooler.\n", True),
        ("1. O1 (too warm): YES, it is cooler.\n", True),
    ],
)
def test_an_approval_must_call_each_open_finding_met(revised, said, counts):
    by_model = revised.panel({COVERAGE: f"HEADER{body().replace(MET, said)}"})
    assert by_model.code == (0 if counts else 2)
    assert revised.gate.code == (0 if counts else 1)
    if not counts:
        by_person = revised.file(COVERAGE, answer(revised.prompt(COVERAGE)).replace(MET, said))
        assert by_person.techniques == ["receipt.open-finding"]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("", "O1. Too warm.\nO2. Too long."),
        ("- O1: UNMET\n", "O2. Too long."),
        (MET, "O1. Too long."),
    ],
)
def test_a_reject_always_counts_and_closes_only_what_it_calls_met(revised, said, left):
    reply = answer(revised.prompt(COVERAGE), "REJECT").replace("Too warm.", "Too long.")
    revised.file(COVERAGE, reply + said)
    assert_not_judged(revised)
    revised.revise()
    assert left in revised.prompt(COVERAGE)


def test_a_subagent_must_be_given_its_findings_and_the_difference(revised):
    host, prompt = Host(revised), revised.prompt(COVERAGE)
    for left_out in ("O1. Too warm.", "+**Step 2:** Call it with an empty name too."):
        cut = {"subagent_type": COVERAGE, "prompt": prompt.replace(left_out, "")}
        assert host.before("Agent", cut).kind == "refuse"
    silent = host.subagent("foreground", COVERAGE, prompt, answer(prompt).replace(MET, ""))
    assert "it lacks O1" in silent[-1].context
    prompt = revised.prompt(COVERAGE)
    assert "APPROVE" in host.subagent("foreground", COVERAGE, prompt, answer(prompt))[-1].context


def test_a_long_revision_is_read_with_its_difference_and_check_words(rejected):
    rewrite(rejected, TEXT + "".join(f"Note {n} says a little more.\n" for n in range(400)))
    assert rejected.panel().code == 0
    prompt = rejected.desk.read(f"{COVERAGE}.prompt")
    assert (
        prompt.index("+Note 399") < prompt.rindex("\nCHECK WORD:") < prompt.index("O1. Too warm.")
    )


def test_a_long_difference_is_a_file_that_the_subagent_may_open(rejected):
    rewrite(rejected, TEXT + f"{'Uncharacteristically ' * 9}so.\n" * 50)
    host, prompt = Host(rejected), rejected.prompt(COVERAGE)
    path = prompt.partition("since it was last judged: ")[2].split()[0]
    assert "+Uncharacteristically" in rejected.read(path)
    host.launch(COVERAGE, prompt)
    read = {"file_path": str(rejected.path(path))}
    assert host.before("Read", read, agent_id="a", agent_type=COVERAGE).kind == "pass"


@pytest.mark.parametrize("where", [PLAN, COPY])
@pytest.mark.parametrize("is_handed_off", [False, True])
def test_the_count_goes_on_until_a_handoff(opened, where, is_handed_off):
    reject(opened, 2)
    if is_handed_off:
        opened.revise()
        opened.panel()
        opened.ok("plan approve")
        opened.ok("plan handoff")
    start(opened, where, REVISED)
    reject(opened, 1)
    assert ("plan.deadlock" in opened.blockers()) != is_handed_off
    assert len(opened.json("provenance").data["plans"][0]["verdicts"]) == 3 + 3 * is_handed_off


def test_a_handoff_does_not_clear_what_was_rejected_before_it(revised):
    revised.panel()
    revised.ok("plan approve")
    revised.ok("plan handoff")
    start(revised, PLAN, TEXT)
    assert_not_judged(revised)


def test_only_the_person_continues(rejected):
    assert Host(rejected).may_run("vellum plan continue --reason Misread").kind == "ask"


def test_a_released_runs_reject_stays_with_its_content(tmp_path):
    project = Project(shutil.copytree(RELEASED / "v1", tmp_path / "v1"))
    project.write("app.py", "")
    verdicts = project.json("provenance").data["plans"][0]["verdicts"]
    [rejection] = [each for each in verdicts if each["verdict"] == "REJECT"]
    [journal] = project.path(".vellum/journal").glob("plan_*")
    records = map(json.loads, journal.read_text().splitlines())
    first = next(record["data"]["seal"] for record in records if record["event"] == "sealed")
    start(project, COPY, project.read(f".vellum/objects/{first[0][2]}"))
    assert "work.rejected" in project.json(f"plan dispatch {rejection['role']}").techniques
