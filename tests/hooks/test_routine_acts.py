"""What needs no approval from the author, and all that must not ride along with it."""

import pytest

from tests.hooks.host import draft
from vellum.agents.routine_acts import _LEFT_TO_THE_HOST
from vellum.cli.parser import is_personal
from vellum.commands.index import WORDS, commands


def answer(host, line, tool="Bash", mode="default", **given):
    return host.before(tool, {"command": line, **given}, permission_mode=mode).kind


@pytest.mark.parametrize(
    "line",
    [
        "vellum",
        "vellum status\n",
        "vellum readiness --json 2>&1",
        "vellum pack 2 2>&1 && vellum gate outline 2; vellum ledger check || vellum --help",
        """vellum chapter new 6 --title "Ada's tide; é (2)" """,
        "vellum notes list --reader 'costs $5 && more'",
        "vellum -C manuscript status",
        "vellum notes map --out=work/map.html",
    ],
)
def test_vellums_own_commands_need_no_approval(host, line):
    assert answer(host, line) == "allow"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "ls",
        "vellum status; ls",
        "ls && vellum status",
        "vellum status\nls",
        "vellum status & ls",
        "vellum status | sh",
        "vellum status > notes.txt",
        "vellum status 2>&1x",
        "vellum status # it's\nls #'",
        "vellum explain $(ls)",
        'vellum explain "$(ls)"',
        'vellum explain "`ls`"',
        'vellum explain "a\\"; ls; "\\"',
        "vellum explain <(ls)",
        "vellum explain *",
        "vellum explain =ls",
        "PYTHONPATH=. vellum status",
        "./vellum status",
        "vellumx status",
        "vellum notes map --out ../map.html",
        "vellum notes map --out=/map.html",
        "vellum notes map --out '~/map.html'",
        "vellum notes map --out away/map.html",
        "vellum notes map --out kb/story.md",
        "vellum notes map --out mine.txt",
        "vellum notes map --out .claude/rules/map.md",
        "vellum notes map --out manuscript/chapters/chapter-09.md",
        "vellum -C .. status",
        "vellum status -C..",
        "vellum -C manuscript notes map --out ../mine.txt",
        "vellum findings /elsewhere.json",
        "vellum read run beta",
        "vellum read run beta --command cat",
        "vellum init kb",
        "vellum import mine.txt --into kb",
        "vellum status && vellum outline approve 2",
    ],
)
def test_nothing_else_is_allowed(host, book, line):
    book.write("mine.txt", "Mine.")
    book.path("away").symlink_to(book.root.parent)
    assert answer(host, line) != "allow"


def test_no_leave_is_given_against_the_persons_own_wish(host):
    assert answer(host, "vellum status", mode="plan") == "pass"
    assert answer(host, "vellum status", dangerouslyDisableSandbox=True) == "pass"
    assert answer(host, "vellum status", tool="PowerShell") == "pass"


def test_leave_is_only_for_the_project_where_the_agent_started(host, book, unadopted, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(book.path("manuscript")))
    assert answer(host, "vellum status") == "allow"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(unadopted.root))
    assert answer(host, "vellum status") == "pass"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(book.root.parent))
    assert answer(host, "vellum status") == "pass"


def test_every_command_that_starts_a_program_is_left_to_the_host():
    timed = [
        command.name
        for command in commands(WORDS)
        if any("--timeout" in argument.names for argument in command.arguments)
    ]
    assert "read run" in timed
    for name in timed:
        words = name.split()
        is_left = any(kind.issubset(words) for kind in _LEFT_TO_THE_HOST)
        assert is_left or is_personal(words), name


def test_a_reader_may_read_its_packet_and_nobody_is_given_more(host, book):
    draft(book, 6, pivotal=True)
    sent = book.ok("read dispatch blind 6")
    host.before("Agent", {"subagent_type": "blind-reader", "prompt": sent["prompt"]})

    def reading(path, role):
        who = {"agent_id": role, "agent_type": role, "permission_mode": "default"}
        return host.before("Read", {"file_path": str(book.path(path))}, **who).kind

    assert reading(sent["packet"], "blind-reader") == "allow"
    assert reading("kb/story.md", "blind-reader") == "refuse"
    assert reading("kb/story.md", "writer") == "pass"
    assert reading(".vellum/packets/../../kb/story.md", "writer") == "pass"


def test_an_output_with_an_equals_sign_is_one_name(host, book):
    assert answer(host, "vellum notes map --out a=b.html") == "allow"
    book.write("a=b.html", "Mine.")
    assert answer(host, "vellum notes map --out a=b.html") == "pass"


def test_no_leave_is_given_once_the_agent_has_left_the_project(host, book, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(book.root))
    line = f"vellum -C '{book.root}' status"
    assert answer(host, line) == "allow"
    host.cwd = book.root.parent
    assert answer(host, line) == "pass"
