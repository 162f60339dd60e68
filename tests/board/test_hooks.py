import shutil

import pytest

from tests.board.boards import CANVAS, EARLY, FLOOD, HOME, LATE, LOGS, REGISTRY, idea
from tests.hooks.host import Host
from vellum.core.storage.files import Files
from vellum.desks.board.agents import after_writes
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.desk import BoardDesk


@pytest.fixture
def host(desk):
    return Host(desk)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        (f"rm {HOME}/{LATE}", "refuse"),
        (f"cd {HOME} && rm -rf ideas", "refuse"),
        (f"git rm {HOME}/{LATE}", "refuse"),
        (f"mv {HOME}/{LATE} /tmp/late.md", "refuse"),
        (f"rm {LOGS}", "refuse"),
        (f"echo '- 2030-01-01 · a · b' > {LOGS}", "refuse"),
        (f"sed -i s/a/b/ {LOGS}", "refuse"),
        (f"sed -i s/a/b/ {CANVAS}", "refuse"),
        (f"rm {REGISTRY}", "refuse"),
        (f"echo '- 2030-01-01 · output · sync' >> {LOGS}", "ask"),
        ("vellum board archive late --reason a --yes", "ask"),
        ("vellum board resolve a b --keep both --reason a --yes", "ask"),
        ("vellum board synced --reason a --yes", "ask"),
        ("vellum board assemble", "ask"),
        ("vellum board log --accept-ledger --reason a", "ask"),
        (f"echo '- 2030-01-01 · a · b' >> {LOGS}", "pass"),
        (f"cat {LOGS} {CANVAS}; rm {HOME}/ideas/index.md", "pass"),
        (f"sed -i s/9/8/ {HOME}/{LATE}", "pass"),
        ("vellum board add-idea A; vellum board log late --delta a --reason b", "pass"),
    ],
)
def test_shell_commands(host, command, answer):
    assert host.may_run(command).kind == answer


def test_edits(desk, host):
    desk.ok("board add-idea New --conflicts late")
    assert host.may_edit(LOGS, "Begun", "Began").kind == "refuse"
    assert host.may_write(CANVAS, "x").kind == "refuse"
    assert host.may_write(f"{HOME}/{LATE}", "").kind == "refuse"
    assert host.may_edit(f"{HOME}/ideas/new.md", "conflicts: [late]\n", "").kind == "ask"
    assert host.may_edit(f"{HOME}/ideas/new.md", "# New", "# Newer").kind == "pass"
    assert host.may_edit(LOGS, "One line", "A line").kind == "pass"
    assert host.may_edit(f"{HOME}/ideas/new.md", "[late]", "[late").kind == "pass"
    assert host.may_write(f"{HOME}/ideas/later.md", "").kind == "pass"
    assert host.may_write(LOGS, f"{desk.read(LOGS)}- 2030-01-01 · output · sync\n").kind == "ask"


def test_even_an_empty_ledger_is_not_removed(empty):
    empty.ok("board init")
    assert Host(empty).may_run(f"rm {LOGS}").kind == "refuse"


@pytest.mark.parametrize("verb", ["synced", "resolve new late --keep both"])
def test_what_the_person_allowed_is_not_reported_afterwards(desk, host, verb):
    desk.ok("board add-idea New --conflicts late")
    assert host.vellum(f"board {verb} --reason Mine --yes").kind != "block"


def test_a_write_is_told_of_errors_anywhere_but_of_warnings_only_in_its_own_file(desk, host):
    said = host.write(f"{HOME}/ideas/flood.md", idea("flood")).context
    assert f"{LATE}:8: [[flood]] could be" in said
    assert "logs.md" not in host.write(LOGS, f"{desk.read(LOGS)}- 2030-01-01 · a · b\n").context


def test_with_no_earlier_view_only_the_written_file_is_told_of(desk):
    desk.put({EARLY: idea("early", "[x](no.md)"), LATE: idea("late", "[x](no.md)")})
    told = after_writes(BoardCheck(desk.board.workspace), [f"{HOME}/{LATE}"], None)
    assert {line.partition(":")[0] for line in told} == {f"{HOME}/{LATE}"}


def test_a_write_is_told_what_it_added_and_behind_is_said_once_a_sync(desk, host):
    said = host.write(f"{HOME}/ideas/new.md", idea("new", "[x](no.md)")).context
    for words in ("new.md:8: It links “no.md”", "vellum board log ideas/new", "1 idea behind: new"):
        assert words in said
    assert host.edit(f"{HOME}/ideas/new.md", "no.md", "late.md").kind == "pass"
    assert "behind" not in host.send("SessionStart", session_id="s2").context
    desk.ok("board log new --delta a --reason b")
    desk.ok("board synced --reason a --yes")
    assert "1 idea behind: early" in host.edit(f"{HOME}/{EARLY}", "3", "4").context


def test_a_hidden_deletion_is_reported_and_a_merge_is_not(desk, host):
    assert "without their gate" not in host.vellum("board merge early late --reason One").out
    said = host.use("Bash", {"command": "python tidy.py"}, desk.path(f"{HOME}/{EARLY}").unlink)
    assert "An idea is never deleted" in said.out


def test_a_session_is_briefed_and_a_commit_is_checked(desk, host):
    desk.ok("board add-idea New --conflicts late")
    assert "Open conflict: new against late" in host.send("SessionStart").context

    def passes():
        checks = BoardDesk(Files(desk.root)).commit_checks()
        return all(check.passed for check in checks)

    assert passes()
    shutil.rmtree(desk.path(f"{HOME}/sources/archives"))
    assert not passes()


def test_a_decision_that_a_pull_brings_is_no_breach(desk, host):
    desk.ok("board add-idea New --conflicts late")

    def pull():
        desk.ok("board resolve new late --keep both --reason Theirs --yes")
        desk.ok("board synced --reason Theirs --yes")

    assert host.use("Bash", {"command": "git pull"}, pull).kind != "block"


def test_a_warning_that_a_write_causes_in_another_file_is_not_told(desk, host):
    desk.add(LATE, f"See [the wall](../{FLOOD}#the-wall).\n")
    assert LATE not in host.edit(f"{HOME}/{FLOOD}", "The wall", "The dyke").context
    assert desk.found("link-anchor")
