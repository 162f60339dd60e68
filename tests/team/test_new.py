import pytest
import yaml

from tests.support import Project, chapter
from tests.team.designs import CONTRACT, CONTRACT_TEXT, DESIGN


@pytest.mark.parametrize(
    ("options", "agents"),
    [
        ("", "lead advisor maker checker"),
        (
            "--role editor:verify --tracking agents",
            "tracker lead advisor maker checker editor monitor",
        ),
        ("--archetype workflow --tracking ledger", "worker"),
        ("--shape parallel-drain --role advisor --tracking agents", "worker advisor monitor"),
    ],
)
def test_a_skeleton_lacks_only_its_blanks(empty, options, agents):
    empty.ok(f"team new names --budget '500k: a \"day\"' {options}")
    assert empty.run("team check").code == 1
    empty.write(DESIGN, empty.read(DESIGN).replace(': ""', ": make it"))
    for words in ("Names drift.", "One spelling", "make names"):
        empty.replace(CONTRACT, '""', words)
    assert empty.ok("team check")["findings"] == []
    empty.ok("team approve --waive-lenses Mine")
    written = [path for path in empty.ok("team emit")["written"] if "/agents/" in path]
    assert written == [f".claude/agents/names-{name}.md" for name in agents.split()]
    assert 'Token budget: 500k: a "day"' in empty.read(written[0])


def test_a_terminal_asks_and_a_workflow_starts_with_the_repositorys_gates(empty, monkeypatch):
    answers = iter(["what", "w", "p", "advisor", "", "1M"])
    monkeypatch.setattr("vellum.commands.command.Call.can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    empty.edit({"Makefile": "test:\n", CONTRACT: CONTRACT_TEXT})
    assert empty.run("team new names").code == 0
    design = yaml.safe_load(empty.read(DESIGN))
    assert (design["shape"], design["gates"]) == ("parallel-drain", {"test": "make test"})
    assert "advisor" in design
    assert "1M" in design["constraints"][0]
    assert empty.read(CONTRACT) == CONTRACT_TEXT


@pytest.mark.parametrize(
    "line",
    [
        "../up",
        "a --role maker:verify",
        "a --role b:orchestrator",
        "a --archetype writers-room",
        "a --shape parallel-drain --role b",
    ],
)
def test_what_cannot_be_started_writes_nothing(empty, line):
    assert (empty.run(f"team new {line}").code, empty.snapshot()) == (2, {})


def test_a_design_is_not_started_over(shop):
    assert shop.refused("team new names") == ["emit.clobber"]


def test_the_writers_room_works_on_the_sample_book(empty):
    empty.ok("init --sample book")
    book = Project(empty.path("book"))
    assert "approve" in book.ok("team new room --archetype writers-room")["message"]
    assert book.ok("team check")["findings"] == []
    book.ok("team approve --waive-lenses Ready-made")
    book.ok("team emit")
    _, fields, body = book.read(".claude/agents/room-blind-reader.md").split("---", 2)
    assert {"tools": "Read", "omitClaudeMd": True}.items() < yaml.safe_load(fields).items()
    assert "bible" not in body
    assert [each["status"] for each in book.ok("team gate")["results"]] == ["passed"] * 4
    book.ok("state rebuild")
    book.append(chapter(4), "\nShe drove on.\n")
    assert book.json("team gate read").keys == ["gate.failed:read"]
