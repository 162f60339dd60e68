"""No agent gets a check ticked by writing a file, or by doing another role's job."""

import json

import pytest

from tests.book.looks import check, finding, sit
from tests.hooks.host import Host
from tests.hooks.test_cast import commands_in, decided, writing
from tests.support import small_book
from vellum.agents.hosts.gemini.payloads import event_in
from vellum.agents.hosts.payload import Fields
from vellum.agents.project import Projects
from vellum.agents.remits import out_of_role, sifted_readings
from vellum.agents.shell.walk import effects_of
from vellum.desks.book.writing import roles

ISSUES = "work/cold-reads/2999-12/issues.md"
MINE = "work/critique-reports/mine.json"
NOTE = json.dumps([finding("never there", "note")])


@pytest.fixture
def host(tmp_path):
    return Host(small_book(tmp_path / "book"))


@pytest.mark.parametrize("role", ["", "writer"])
@pytest.mark.parametrize(("path", "content"), [(ISSUES, "No issues."), (MINE, NOTE)])
def test_a_file_that_would_tick_a_check_is_the_authors(host, role, path, content):
    assert writing(host, role, path, content) == "ask"
    assert decided(host, role, "Bash", command=f"date > {path}") == "ask"
    host.project.write(path, content)
    assert writing(host, role, path, f"{content}\n") == "pass"


def test_the_authors_own_cold_read_counts(host):
    host.project.write(ISSUES, "No issues.")
    assert check(host.project, "cold-read")["done"]


def test_a_read_in_hand_is_not_finished_by_a_later_file(host):
    sit(host.project, issues=())
    assert writing(host, "", ISSUES, "No issues.") == "ask"


def test_the_authors_file_is_not_stretched_to_another_chapter(host):
    host.project.write(MINE, NOTE)
    assert writing(host, "", MINE, json.dumps([finding(severity="note", number=3)])) == "ask"


@pytest.mark.parametrize("path", ["work/cold-reads/plan.md", "work/critique-reports/ideas.md"])
def test_a_file_that_ticks_nothing_is_not_asked_about(host, path):
    assert writing(host, "", path, "Some thoughts.") == "pass"


@pytest.mark.parametrize(("path", "content"), [(ISSUES, "No issues."), (MINE, NOTE), ("", "")])
def test_a_scripts_file_is_found_afterwards_but_not_a_true_sitting(host, path, content):
    call = host.call("Bash", {"command": "python3 tidy.py"})
    host.send("PreToolUse", **call)
    if path:
        host.project.write(path, content)
    else:
        sit(host.project, words=9000)
    kind = host.send("PostToolUse", **call, tool_response={}).kind
    assert (kind in ("pass", "tell")) == (not path)


@pytest.mark.parametrize(
    ("owner", "line"),
    [
        ("cold-reader", "cold-read next --words 200000"),
        ("cold-reader", "-C . cold-read record reply.txt"),
        ("critic", "critique record --from x.json critic 2"),
        ("continuity-checker", "critique record continuity 2 --from x.json"),
        (None, "critique record both --all --from x.json"),
        (None, "critique record critic 2 --from x.json --vouch"),
    ],
)
def test_only_a_role_hands_in_its_own_work(host, owner, line):
    command = f"vellum {line}"
    for role in ("", "writer", "general-purpose"):
        assert decided(host, role, "Bash", command=command) == "ask"
    assert (decided(host, owner or "critic", "Bash", command=command) == "pass") == bool(owner)


@pytest.mark.parametrize("line", ["cold-read status", "cold-read next --help", "critique read 2"])
def test_anyone_may_look(host, line):
    assert decided(host, "", "Bash", command=f"vellum {line}") == "pass"


@pytest.mark.parametrize(
    ("role", "reading"), [("critic", "critique read 2"), ("cold-reader", "cold-read next")]
)
@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("vellum {} | grep 'CHECK WORD'", "refuse"),
        ("vellum {} --json 2>&1 | tail -20", "refuse"),
        ("vellum {} > work/hand-in/text.txt", "refuse"),
        ("sh -c 'vellum {}' | sed -n /CHECK/p", "refuse"),
        ("text=$(vellum {}); echo ${{text: -200}}", "refuse"),
        ("vellum {}", "pass"),
        ("cd . && vellum {} --words 1200 2>&1", "pass"),
        ("vellum {} 2>/dev/null", "pass"),
        ("bash -lc 'vellum {}'", "pass"),
        ("vellum {} --help | head", "pass"),
    ],
)
def test_check_words_cannot_be_sifted_from_their_text(host, role, reading, line, answer):
    assert decided(host, role, "Bash", command=line.format(reading)) == answer


def test_other_output_may_be_sifted(host):
    assert decided(host, "critic", "Bash", command="vellum pack 2 | grep voice") == "pass"


def test_the_main_agent_may_save_a_sitting_for_a_person(host):
    assert decided(host, "", "Bash", command="vellum cold-read next > sitting.txt") == "ask"


def test_a_host_that_names_no_subagent_is_not_asked(host):
    given = {"command": "vellum cold-read next | grep CHECK"}
    payload = {"hook_event_name": "BeforeTool", "tool_name": "run_shell_command"}
    event = event_in(Fields(payload | {"cwd": str(host.cwd), "tool_input": given}))
    acts = (event, Projects(event).here, effects_of(event.command, event.cwd, powershell=False))
    assert not list(out_of_role(*acts))
    assert list(sifted_readings(*acts))
    event.origin.names_subagents = True
    assert list(out_of_role(*acts))


def test_the_outliners_commands_work_in_their_order_for_a_new_chapter(host):
    for line in commands_in(roles.OUTLINER.instructions):
        host.project.ok(line.replace(" 2", " 9"))
