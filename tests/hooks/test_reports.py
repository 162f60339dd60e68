"""Who may write a reader's report, on every desk; and writes to approved work."""

import shlex

import pytest

from tests.hooks.host import Host, draft, verdict
from tests.hooks.test_commands import hidden
from tests.plan import plans
from tests.plan import test_hooks as plan_hooks
from tests.support import BLIND
from tests.team import designs as teams
from tests.tokens import designs
from tests.tokens import test_hooks as design_hooks

SIXTH = BLIND.replace("04", "06")
TYPED = "---\nverdict: {0}\nrun_stamp: blind-reader {0} 2025-03-01\n---\n"
WRITER = {"agent_id": "a1", "agent_type": "general-purpose"}


def subagents_answers(host, path):
    """What a subagent is told of a write by tool, one by shell, and one that a script hides."""
    given = {"file_path": str(host.cwd / path), "content": TYPED.format("STALLED")}
    kinds = [host.before("Write", given, **WRITER).kind]
    kinds.append(host.before("Bash", {"command": f"echo x > {path}"}, **WRITER).kind)
    call = host.call("Bash", {"command": "python script.py"}, **WRITER)
    host.send("PreToolUse", **call)
    host.project.write(path, given["content"])
    return [*kinds, host.send("PostToolUse", **call).kind]


def read_blind(host, word):
    prompt = host.project.ok("read dispatch blind 6")["prompt"]
    host.subagent("foreground", "blind-reader", prompt, verdict(word))


@pytest.mark.parametrize("path", [BLIND, SIXTH, "work/critique-reports/readiness-report.md"])
def test_no_subagent_writes_a_books_report(host, path):
    assert subagents_answers(host, path) == ["refuse", "refuse", "block"]


def test_a_subagent_may_write_a_critique_but_not_remove_a_report(host):
    given = {"file_path": "work/critique-reports/chapter-02-critic.md", "content": "Notes."}
    assert host.before("Write", given, **WRITER).kind == "pass"
    assert host.before("Bash", {"command": f"rm {BLIND}"}, **WRITER).kind == "refuse"


def test_a_reply_filed_during_a_subagents_command_is_not_laid_to_it(book, host):
    draft(book, 6, pivotal=True)
    call = host.call("Bash", {"command": "sleep 9"}, **WRITER)
    host.send("PreToolUse", **call)
    read_blind(host, "ENGAGED")
    assert host.send("PostToolUse", **call).kind == "pass"


@pytest.mark.parametrize("by_script", [False, True])
def test_the_main_agents_report_waits_for_adoption(book, host, by_script):
    draft(book, 6, pivotal=True)
    text = TYPED.format("ENGAGED")
    said = hidden(host, lambda: book.write(SIXTH, text)) if by_script else host.write(SIXTH, text)
    assert "opens nothing until the author runs `vellum read adopt blind 6`" in said.context
    assert book.run("chapter accept 6").code == 1
    book.ok("read adopt blind 6")
    book.ok("chapter accept 6")


@pytest.mark.parametrize(
    ("witnessed", "text"),
    [("LOST", TYPED.format("ENGAGED")), ("ENGAGED", TYPED.format("LOST")), ("ENGAGED", "Fine.")],
)
def test_it_never_displaces_a_witnessed_verdict(book, host, witnessed, text):
    draft(book, 6, pivotal=True)
    read_blind(host, witnessed)
    report = book.read(SIXTH)
    assert f"its verdict, {witnessed}, stands" in host.write(SIXTH, text).context
    assert book.read(SIXTH) == report
    assert book.run("chapter accept 6").code == (witnessed == "LOST")


@pytest.fixture(params=["plan", "tokens"])
def run(request, tmp_path):
    """An approved piece of work: its host, its desk, one of its files and a receipt."""
    if request.param == "plan":
        shop = plans.Workshop(tmp_path / "repo")
        shop.write("app.py", "")
        shop.write(plans.PLAN, plans.TEXT)
        start, roles, file = plans.PLAN, plans.CRITICS, plans.PLAN
        play = plan_hooks.play
    else:
        shop = designs.Studio(tmp_path / "repo")
        shop.write_design()
        start, roles, file = designs.FOLDER, (*designs.PROSPECTS, *designs.JUDGES), designs.SPEC
        play = design_hooks.play
    host = Host(shop)
    shop.ok(f"{request.param} start {start} --request Ferry.")
    for role in roles:
        play(host, role)
    [receipt] = shop.path(".glm-hammer").rglob(f"{roles[-1]}.md")
    return host, request.param, file, receipt.relative_to(shop.root).as_posix()


def test_receipts_are_written_by_vellum(run):
    host, _, _, receipt = run
    assert host.may_write(receipt, "VERDICT: APPROVE").kind == "refuse"
    later = receipt.replace("round-1", "round-2")
    assert "counts for nothing" in host.write(later, "VERDICT: APPROVE").context
    assert subagents_answers(host, later) == ["refuse", "refuse", "block"]


def test_approved_work_is_not_overwritten_in_silence(run):
    host, desk, file, _ = run
    shop, earlier = host.project, host.project.read(file)
    assert host.may_write(file, "x").kind == "pass"
    for verb in ("approve", "handoff"):
        shop.ok(f"{desk} {verb}")
        assert host.may_write(file, "x").kind == "ask"
        assert host.may_run(f"echo x > {file}").kind == "ask"
    said = hidden(host, lambda: shop.write(file, "x")).data["systemMessage"]
    _, copy, target = shlex.split(said.split("`")[1])
    assert (shop.read(copy), target) == (earlier, file)
    shop.write(file, "- [ ] Step one\n")
    assert host.may_write(file, "- [x] Step one\n").kind == "pass"


def test_a_teams_lenses_and_approved_design(tmp_path):
    shop = teams.Shop(tmp_path / "repo")
    host = Host(shop)
    assert host.may_write(teams.DESIGN, "x").kind == "pass"
    shop.approve()
    for path in (teams.DESIGN, teams.CONTRACT):
        assert "brings it back" in host.may_write(path, "x").out
    lens = f"{teams.HUB}/lenses/mine.yaml"
    assert host.may_write(lens, "x").kind == "ask"
    assert subagents_answers(host, lens) == ["refuse", "refuse", "block"]


def test_a_script_that_brings_back_approved_work_is_reported_with_no_earlier_copy(run):
    host, desk, file, _ = run
    host.project.ok(f"{desk} approve")
    host.project.path(file).unlink()
    assert "It is new." in hidden(host, lambda: host.project.write(file, "x")).data["reason"]
