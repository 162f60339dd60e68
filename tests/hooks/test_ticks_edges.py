"""Near misses among the files that tick a check, readers' reports, and the roles' commands."""

import json

import pytest

from tests.book.looks import finding
from tests.hooks.host import draft
from tests.hooks.test_accepted import question
from tests.hooks.test_cast import OPEN
from tests.hooks.test_commands import hidden
from tests.hooks.test_handing_over import steps
from tests.hooks.test_reports import SIXTH, TYPED, WRITER, read_blind
from tests.hooks.test_ticks import ISSUES, MINE, NOTE
from vellum.agents.hosts.registry import host_named

COLD_READ = "would count as a cold read"
EARLIER = ISSUES.replace("2999", "2998")


def test_removing_a_cold_read_is_asked_about_if_an_older_one_would_count(host, book):
    book.write(ISSUES, "No issues.")
    assert COLD_READ not in host.may_run(f"rm {ISSUES}").out
    book.write(EARLIER, "No issues.")
    assert COLD_READ in question(host.may_run(f"rm {ISSUES}"))


def test_a_later_cold_read_from_a_command_is_asked_about(host, book):
    book.write(EARLIER, "No issues.")
    assert COLD_READ in question(host.may_run(f"date > {ISSUES}"))


def test_adding_to_a_cold_read_with_open_issues_does_not_finish_it(host, book):
    book.write(ISSUES, OPEN)
    assert COLD_READ not in host.may_run(f"date >> {ISSUES}").out
    assert "closes CR-001" in question(host.may_write(ISSUES, "No issues."))


def test_a_file_that_cannot_hold_findings_is_no_critique(host):
    assert host.may_run("python chart.py > work/critique-reports/chart.png").kind == "pass"


@pytest.mark.parametrize(("issue", "is_new"), [("Nothing changes.", False), ("Too slow.", True)])
def test_a_finding_may_follow_its_scene_but_a_new_one_is_noticed(host, book, issue, is_new):
    book.write(MINE, NOTE)
    moved = json.dumps([finding("never there", "note", number=3, issue=issue)])
    said = hidden(host, lambda: book.write(MINE, moved))
    assert ("a critic's look at chapter 3" in said.out) is is_new


def by_a_subagents_script(host, act):
    call = host.call("Bash", {"command": "python script.py"}, **WRITER)
    host.send("PreToolUse", **call)
    act()
    return host.send("PostToolUse", **call)


@pytest.mark.parametrize("harm", ["removes", "flips"])
def test_a_subagents_script_may_not_touch_a_report_that_vellum_wrote(host, book, harm):
    draft(book, 6, pivotal=True)
    read_blind(host, "LOST")
    flipped = book.read(SIXTH).replace("verdict: LOST", "verdict: ENGAGED")
    acts = {"removes": book.path(SIXTH).unlink, "flips": lambda: book.write(SIXTH, flipped)}
    said = by_a_subagents_script(host, acts[harm])
    assert said.kind == "block"
    assert "no subagent may write or remove" in said.out
    assert book.run("chapter accept 6").code == 1


def test_an_earlier_report_does_not_displace_the_latest(host, book):
    draft(book, 6, pivotal=True)
    read_blind(host, "ENGAGED")
    earlier = book.read(SIXTH)
    book.append("manuscript/chapters/chapter-06.md", "\nThen the rope parted.\n")
    read_blind(host, "LOST")
    latest = book.read(SIXTH)
    assert "its verdict, LOST, stands" in host.write(SIXTH, earlier).context
    assert book.read(SIXTH) == latest


def test_the_agent_is_sent_to_the_one_role_whose_job_it_is(host):
    said = host.may_run("vellum critique record continuity 2 --from x.json")
    assert "start the `continuity-checker`." in question(said)


@pytest.mark.parametrize("command", ["vellum cold-read next", "vellum chapter reopen 2"])
@pytest.mark.parametrize(("to", "folder"), [("kb", "kb"), ('"$(cat place)"', ".")])
def test_the_author_is_given_a_folder_that_exists(host, book, monkeypatch, command, to, folder):
    monkeypatch.setattr(host_named("claude"), "can_ask", False)
    assert steps(host.may_run(f"cd {to} && {command}")) == [(str(book.path(folder)), command)]


def test_a_verdict_that_the_agent_changes_is_put_back(host, book):
    draft(book, 6, pivotal=True)
    read_blind(host, "LOST")
    report = book.read(SIXTH)
    host.write(SIXTH, report.replace("verdict: LOST", "verdict: ENGAGED"))
    assert book.read(SIXTH) == report


def test_a_second_report_of_one_read_leaves_vellums_alone(host, book):
    draft(book, 6, pivotal=True)
    read_blind(host, "LOST")
    report, second = book.read(SIXTH), SIXTH.replace("06", "6")
    assert "as vellum wrote it again" not in host.write(second, TYPED.format("ENGAGED")).context
    assert book.read(SIXTH) == report
    assert book.run("chapter accept 6").code == 1
