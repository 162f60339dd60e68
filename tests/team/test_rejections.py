"""A rejection, and a lens's findings, stay with a team's content."""

import json

import pytest

from tests.hooks.host import Host
from tests.support import posix_only
from tests.team.designs import CONTRACT, DESIGN, HUB, MANIFEST, TEAM, WORKFLOW
from tests.team.test_review import LENSES, by_hand
from tests.tui.driving import in_loop, opened

CLEAN = "proposals: {}\nissues: []\n"
FOUND = "proposals: {worker.model: opus}\nissues: [Too few gates]"
REVISED = WORKFLOW.replace("A list", "A sorted list")
OTHER = ".claude/team-forge/spelling/design.yaml"


@pytest.fixture
def rejected(shop):
    shop.run_lenses()
    shop.ok("team approve --reject 'No nicknames'")
    return shop


@pytest.fixture
def revised(shop):
    shop.run_lenses(tasks=FOUND)
    shop.write(DESIGN, REVISED)
    return shop


def copy_as_other(shop, text):
    shop.write(OTHER, text.replace("name: names", "name: spelling").replace("Name pass", "Other"))


def assert_not_judged(shop, team=""):
    assert shop.refused(f"team run lenses {team} --command", shop.reviewer()) == ["lens.judged"]
    assert shop.refused(f"team dispatch tasks {team}") == ["lens.judged"]


@pytest.mark.parametrize(
    "text",
    [
        WORKFLOW,
        f"# Look again.\n{WORKFLOW}\n\n".replace("\n", "\r\n"),
        WORKFLOW.replace("A list", "'A  list'").replace("[listed]", "\n      - listed"),
    ],
    ids=["same", "comment", "layout"],
)
def test_a_rejected_design_is_not_sent_again_under_any_name(rejected, text):
    rejected.write(DESIGN, text)
    assert_not_judged(rejected)
    copy_as_other(rejected, text)
    assert_not_judged(rejected, "spelling")
    assert rejected.json("team review spelling").data["status"] == "rejected"


def test_a_revision_is_sent_but_going_back_is_not(rejected):
    rejected.write(DESIGN, REVISED)
    assert rejected.run_lenses().code == 0
    rejected.write(DESIGN, WORKFLOW)
    assert_not_judged(rejected)
    rejected.replace(CONTRACT, "Fix spellings", "Fix nicknames")
    assert rejected.run_lenses().code == 0


def test_again_takes_a_reason_which_is_on_the_record(rejected):
    for wrong in ("--again", "--reason Why", "--again --reason ' '"):
        assert rejected.run(f"team run {wrong} --command", rejected.reviewer()).code == 2
    assert_not_judged(rejected)
    rejected.ok("team run --again --reason 'I misread it' --command", rejected.reviewer())
    assert all("No nicknames" in rejected.prompt(lens) for lens in LENSES)
    rejected.emit()
    shown = rejected.run("provenance").out
    assert "REJECT · “No nicknames”" in shown
    assert "“I misread it”" in shown
    for record in (json.loads(rejected.read(MANIFEST)), rejected.ok("provenance")["teams"][0]):
        said = [each["verdict"] for each in record["verdicts"]]
        assert said == [*["REVIEWED"] * 3, "REJECT", *["REVIEWED"] * 3, "APPROVE"]
        assert [each["reason"] for each in record["continued"]] == ["I misread it"]
    rejected.ok("team approve --reject 'Still no'")
    assert_not_judged(rejected)


def test_again_is_the_persons_and_lets_an_agent_dispatch(shop):
    host, early = Host(shop), shop.ok("team dispatch tasks")["prompt"]
    shop.ok("team approve --reject No")
    assert host.before("Agent", {"subagent_type": "team-lens", "prompt": early}).kind == "refuse"
    assert host.may_run("vellum team run --again --reason Misread").kind == "ask"
    assert host.may_run("vellum team run lenses").kind == "pass"
    shop.ok("team run --again --reason Misread")
    prompt = shop.ok("team dispatch tasks")["prompt"]
    host.subagent("foreground", "team-lens", prompt, CLEAN, reads=prompt.split("\n")[2])
    assert shop.json("team review").data["lenses"][0]["state"] == "witnessed"


def test_deleting_a_report_does_not_buy_a_kinder_one(shop):
    shop.run_lenses(tasks=FOUND)
    shop.path(f"{HUB}/lenses/profiles.yaml").unlink()
    assert shop.run_lenses().code == 0
    shop.path(f"{HUB}/lenses/tasks.yaml").unlink()
    assert_not_judged(shop)
    assert "has not called met: Too few gates" in shop.run("team approve --waive-lenses Mine").out


@pytest.mark.parametrize("team", ["names", "spelling"])
def test_each_lens_is_shown_the_difference_and_only_its_own_findings(revised, team):
    if team == "spelling":
        copy_as_other(revised, REVISED)
    reviewer = revised.reviewer(tasks=f"{CLEAN}findings: {{O1: met, O2: met}}")
    revised.ok(f"team run lenses {team} --command", reviewer)
    for lens in LENSES:
        prompt = revised.prompt(lens)
        assert "-    output: A list\n+    output: A sorted list" in prompt
        assert ('O1. Too few gates\nO2. Set worker.model to "opus".' in prompt) == (lens == "tasks")
    assert revised.ok(f"team review {team}")["lenses"][0]["open_findings"] == {}


def test_another_team_has_no_part_in_it(rejected):
    copy_as_other(rejected, TEAM)
    rejected.ok("team run lenses spelling --command", rejected.reviewer())
    assert "No nicknames" not in rejected.prompt("roster")


@pytest.mark.parametrize("said", ["", "findings: {O1: met}", "findings: {O1: met, O2: perhaps}"])
def test_a_clean_report_must_answer_each_open_finding(revised, said):
    assert revised.run_lenses(tasks=CLEAN + said).code == 2
    assert revised.refused("team approve") == ["lens.missing"]


@pytest.mark.parametrize(
    ("reply", "issues"),
    [
        (f"{CLEAN}findings: {{O1: unmet, O2: met}}", ["Too few gates"]),
        ("findings: [{O2: true}]\nissues: [Slow]", ["Too few gates", "Slow"]),
    ],
)
def test_what_is_not_called_met_stays_open_and_stands(revised, reply, issues):
    assert revised.run_lenses(tasks=reply).code == 0
    lens = revised.ok("team review")["lenses"][0]
    assert lens["issues"] == list(lens["open_findings"].values()) == issues
    assert revised.refused("team dispatch tasks") == ["lens.judged"]


def test_a_person_is_shown_the_same_and_answers_too(revised):
    shown = revised.run("team review").out
    assert "open: O1. Too few gates" in shown
    assert "+    output: A sorted list" in shown
    by_hand(revised, "tasks")
    assert revised.refused("team approve --waive-lenses Mine") == ["lens.unanswered"]
    by_hand(revised, "tasks", "findings: {O1: met, O2: met}")
    assert "has not called met" not in revised.run("team approve --waive-lenses Mine").out
    revised.ok("team emit")


def test_a_persons_findings_outlast_their_file(shop):
    by_hand(shop, "tasks", "issues: [Too slow]")
    shop.ok("team approve --reject 'See the report'")
    shop.path(f"{HUB}/lenses/tasks.yaml").unlink()
    shop.write(DESIGN, REVISED)
    shop.run_lenses()
    assert "O1. Too slow" in shop.prompt("tasks")


def test_an_approval_settles_what_came_before_it(revised):
    revised.emit()
    revised.write(DESIGN, REVISED.replace("sorted", "long"))
    assert revised.run_lenses().code == 0
    assert "Too few gates" not in revised.prompt("tasks")


@posix_only
@in_loop
async def test_the_app_asks_why_again(rejected):
    async with opened(rejected, (80, 24)) as user:
        await user.press("m")
        await user.submit(command=rejected.reviewer(), reason="I misread it")
        await user.until(lambda: "It is for you" in user.page)
    assert "“I misread it”" in rejected.run("provenance").out
