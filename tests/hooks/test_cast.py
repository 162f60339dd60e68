"""The book's roles and routines: what they are told, and what the hooks let each of them do."""

import json
import re
import shlex

import pytest

from tests.book.looks import QUOTE, critique, finding, handing_in, reply_to, sit
from tests.hooks.host import Host, chapter_text, outline_text
from tests.support import Project, chapter, outline, small_book
from vellum.cli.parser import parse
from vellum.desks.book.writing import roles
from vellum.desks.book.writing.routines import ROUTINES

TEXTS = {each.name: each.instructions for each in (*roles.STAFF, *ROUTINES)} | {
    "guide": roles.GUIDE
}
FINDINGS = "work/critique-reports/critic-findings.json"
ISSUES = "work/cold-reads/2020-01/issues.md"
OPEN = 'CR-001 | 2:18 | MAJOR | PLOT | "bridge 2x3 and" | Why?\n'


@pytest.fixture
def host(tmp_path):
    return Host(small_book(tmp_path / "book"))


def commands_in(text):
    typed = re.findall(r"`vellum\s([^`]+)`", text)
    return [re.sub(r"\bN\b", "2", " ".join(each.split())).replace("KIND", "beta") for each in typed]


def decided(host, role, tool, **given):
    fields = {"agent_id": "a1", "agent_type": role} if role else {}
    kind = host.before(tool, given, **fields).kind
    return "pass" if kind == "allow" else kind


def writing(host, role, path, content="x"):
    return decided(host, role, "Write", file_path=str(host.cwd / path), content=content)


@pytest.mark.parametrize("name", TEXTS)
def test_every_command_that_an_agent_is_told_of_parses(name):
    typed = commands_in(TEXTS[name])
    assert typed
    for line in typed:
        assert parse(shlex.split(line)).command


@pytest.mark.parametrize("role", roles.STAFF, ids=lambda role: role.name)
def test_a_role_may_run_every_command_in_its_brief(host, role):
    for line in commands_in(role.instructions):
        assert decided(host, role.name, "Bash", command=f"vellum {line}") == "pass", line


@pytest.mark.parametrize("role", ["critic", "continuity-checker"])
def test_the_example_finding_in_a_brief_is_accepted(host, role):
    [example] = json.loads(re.search(r"(?s)```json(.*?)```", TEXTS[role])[1])["findings"]
    assert (example["audit"] == "continuity") == (role != "critic")
    example["location"] |= {"file": chapter(2), "quote": QUOTE}
    assert critique(host.project, example).code == 0


@pytest.mark.parametrize(
    ("role", "own"),
    [
        ("outliner", outline(6)),
        ("critic", "work/hand-in/critic-2.json"),
        ("continuity-checker", "work/hand-in/continuity-2.json"),
        ("cold-reader", "work/hand-in/cold-read.txt"),
        ("bible-keeper", "kb/clock.md"),
    ],
)
def test_a_role_writes_only_in_its_own_place(host, role, own):
    assert writing(host, role, own, outline_text(6, approved=False)) == "pass"
    revised = host.project.read(chapter(2)).replace("grey", "green", 1)
    assert writing(host, "", chapter(2), revised) == "pass"
    assert writing(host, role, chapter(2), revised) == "refuse"
    assert writing(host, role, chapter(6), chapter_text(6, body="")) == "refuse"
    assert writing(host, role, "kb/characters/character-ada.md") == "refuse"
    assert writing(host, role, FINDINGS, "[]") == "refuse"
    assert decided(host, role, "Bash", command="echo x >> kb/story.md") == "refuse"


@pytest.mark.parametrize(
    ("role", "line", "kind"),
    [
        ("outliner", "outline approve 6", "refuse"),
        ("outliner", "outline approve --help", "pass"),
        ("outliner", "help outline approve", "pass"),
        ("outliner", "gate outline 6", "pass"),
        ("outliner", "state check 6", "pass"),
        ("critic", "critique record continuity 2 --from x.json", "refuse"),
        ("critic", "-C . critique record critic 2 --from x.json --json", "pass"),
        ("critic", "bible set character-ada status=deceased", "refuse"),
        ("bible-keeper", "chapter sync 2 --write", "refuse"),
        ("cold-reader", "pack 2", "refuse"),
        ("", "critique record both --all --nothing", "ask"),
        ("", "cold-read triage CR-001 accepted-limitation --reason x", "ask"),
        ("", "cold-read triage CR-001 fixed --elsewhere --reason x", "ask"),
        ("", "cold-read triage CR-001 fixed --reason x", "pass"),
    ],
)
def test_who_may_run_what(host, role, line, kind):
    assert decided(host, role, "Bash", command=f"vellum {line}") == kind


def test_the_outliner_cannot_approve_by_editing(host):
    assert writing(host, "outliner", outline(6), outline_text(6, approved=True)) == "ask"


@pytest.mark.parametrize(("role", "kind"), [("cold-reader", "refuse"), ("critic", "pass")])
def test_only_the_cold_reader_is_kept_from_the_plans(host, role, kind):
    assert decided(host, role, "Read", file_path=str(host.cwd / outline(2))) == kind
    for command in ("grep -r Ada kb", "vellum cold-read next; cat kb/story.md"):
        if role == "cold-reader" or "vellum" not in command:
            assert decided(host, role, "Bash", command=command) == kind


@pytest.mark.parametrize(
    "after", [[], [finding(severity="note")], [finding("never there")], [finding(number=3)]]
)
def test_editing_a_blocker_away_is_asked(host, after):
    critique(host.project, finding())
    assert writing(host, "", FINDINGS, json.dumps(after)) == "ask"


@pytest.mark.parametrize("command", [f"rm {FINDINGS}", f"sed -i s/blocker/note/ {FINDINGS}"])
def test_removing_a_blocker_is_asked_only_while_it_stands(host, command):
    critique(host.project, finding())
    assert decided(host, "", "Bash", command=command) == "ask"
    host.project.replace(chapter(2), QUOTE, "Ada fell in, and missed")
    assert decided(host, "", "Bash", command=command) == "pass"


def test_adding_to_a_critics_file_is_not_asked(host):
    critique(host.project, finding())
    assert writing(host, "", FINDINGS, json.dumps([finding(), finding("bridge 2x9")])) == "pass"


def test_a_damaged_file_may_be_mended_but_not_emptied(host):
    whole = json.dumps([finding()])
    host.project.write(FINDINGS, whole[:-1])
    assert writing(host, "", FINDINGS, whole) == "pass"
    assert writing(host, "", FINDINGS, "[]") == "ask"


@pytest.mark.parametrize(
    ("path", "after"),
    [
        (ISSUES, ""),
        (ISSUES, OPEN.replace("MAJOR", "MINOR")),
        (ISSUES, OPEN.replace("2x3", "9x9")),
        (ISSUES, f"{OPEN}CR-001 | triage | accepted-limitation | Meant."),
        (ISSUES, f"{OPEN}CR-001 | triage | fixed | Trust me."),
        ("work/cold-reads/2020-02/issues.md", "# Nothing found"),
    ],
)
def test_closing_a_cold_read_issue_unmended_is_asked(host, path, after):
    host.project.write(ISSUES, OPEN)
    assert writing(host, "", path, after) == "ask"


def test_the_issues_file_is_not_removed_or_rewritten_unseen(host):
    host.project.write(ISSUES, OPEN)
    for command in ("rm -r work/cold-reads", f"sed -i s/MAJOR/MINOR/ {ISSUES}"):
        assert decided(host, "", "Bash", command=command) == "ask"


def test_a_mended_issue_may_be_marked_fixed_but_not_accepted(host):
    host.project.write(ISSUES, OPEN)
    host.project.replace(chapter(2), "bridge 2x3", "the ford")
    assert writing(host, "", ISSUES, f"{OPEN}CR-001 | triage | fixed | A ford.") == "pass"
    assert writing(host, "", ISSUES, f"{OPEN}CR-001 | triage | accepted-limitation | x") == "ask"


def test_vellums_own_records_are_not_taken_for_breaches(host):
    book = host.project
    book.write(ISSUES, OPEN)
    critique(book, finding())
    call = host.call("Bash", {"command": "vellum cold-read record reply.txt"})
    host.send("PreToolUse", **call)
    sit(book)
    critique(book, finding("bridge 2x9", "note"))
    assert host.send("PostToolUse", **call, tool_response={}).kind in ("pass", "tell")


@pytest.mark.parametrize(("role", "is_told"), [("cold-reader", False), ("critic", True)])
def test_the_cold_reader_is_not_told_the_story_after_a_compaction(host, role, is_told):
    said = host.send("SessionStart", source="compact", agent_id="a1", agent_type=role)
    assert ("Ada" in said.context) == is_told


@pytest.mark.parametrize("folder", ["", "manuscript", "kb/characters"])
def test_work_is_handed_in_by_the_printed_command_from_any_folder(host, folder):
    book, below = host.project, Project(host.project.path(folder))
    part, sitting = below.run("critique read 2").out, below.run("cold-read next").out
    for text in (part, sitting):
        assert (str(book.path("work/hand-in")) in text) == bool(folder)
    book.write("work/hand-in/critic-2.json", handing_in([part], finding()))
    book.write("work/hand-in/cold-read.txt", reply_to(sitting))
    for line in commands_in(TEXTS["critic"] + sitting):
        below.ok(line)
    assert book.ok("cold-read status")["sittings"] == 1
    assert len(json.loads(book.read(FINDINGS))) == 1
    assert not list(book.path("work/hand-in").glob("*"))


def test_any_other_path_is_from_the_folder_where_it_is_typed(host):
    host.project.write("found.json", "[]")
    done = Project(host.project.path("kb")).run("critique record critic 2 --from found.json")
    assert f"no file {host.project.path('kb/found.json')}" in done.err


@pytest.mark.parametrize(
    ("role", "own"),
    [("outliner", outline(6)), ("cold-reader", "work/hand-in/x"), ("bible-keeper", "kb/clock.md")],
)
def test_a_role_that_writes_from_a_subfolder_is_given_the_full_path(host, role, own):
    given = {"file_path": str(host.cwd / "manuscript" / own), "content": ""}
    said = host.before("Write", given, agent_id="a1", agent_type=role)
    assert said.kind == "refuse"
    assert f"write {host.cwd / own}." in said.err


def test_the_cold_reader_may_look_for_the_shim_and_no_further(host):
    host.project.ok("hooks install")
    host.cwd = host.project.path("manuscript")
    assert decided(host, "cold-reader", "Bash", command="ls ../.claude/hooks/vellum.sh") == "pass"
    assert decided(host, "cold-reader", "Bash", command="ls ../kb/story.md") == "refuse"


def test_closing_what_was_mended_around_its_quote_is_no_breach(host):
    book = host.project
    critique(book, finding())
    sit(book)
    book.replace(chapter(1), "1x2 and", "1x2, and")
    book.replace(chapter(2), "2x3 and", "2x3, and")
    given = {"command": "vellum critique record critic 2 --from work/hand-in/found.json"}
    assert host.use("Bash", given, lambda: critique(book)).kind in ("pass", "tell")
    assert json.loads(book.read(FINDINGS)) == []
    assert host.vellum("cold-read triage CR-001 fixed --reason Comma").kind in ("pass", "tell")


def test_a_blocker_mended_around_its_quote_is_not_the_agents_to_drop(host):
    book = host.project
    critique(book, finding())
    book.replace(chapter(2), "2x3 and", "2x3, and")
    assert writing(host, "", FINDINGS, "[]") == "ask"
    said = host.use("Bash", {"command": "./tidy"}, lambda: book.write(FINDINGS, "[]"))
    assert said.kind == "block"
