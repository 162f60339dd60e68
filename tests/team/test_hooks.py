import json

import pytest

from tests.hooks.host import Host, draft, verdict
from tests.support import outline, posix_only
from tests.team.designs import (
    CONTRACT,
    DASHBOARD,
    DESIGN,
    DRAFT,
    FOREIGN_MANIFEST,
    HUB,
    MANIFEST,
    STATUS,
    TASKS,
    WORKER,
)

REPORT = "proposals: {}\nissues: [Too few gates]"


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        *((line, "ask") for line in ("approve", "approve --reject r", "promote a --yes")),
        *((line, "ask") for line in ("review --choose a=b", "review --accept a")),
        *((line, "ask") for line in ("gate --confirm a", "run lenses --command a")),
        *((line, "pass") for line in ("check", "review", "emit", "gate", "run lenses", "new a")),
    ],
)
def test_the_persons_acts_are_asked(shop, line, kind):
    assert Host(shop).may_run(f"cd docs && vellum team {line}").kind == kind


def test_no_agent_file_is_written_but_by_emit(shop):
    host = Host(shop)
    assert host.may_write(WORKER, "x").kind == "refuse"
    assert host.may_write(".claude/skills/names-workflow/SKILL.md", "x").kind == "refuse"
    assert host.may_write(".claude/agents/mine.md", "x").kind == "pass"
    shop.approve()
    assert host.vellum("team emit").kind == "pass"
    assert {host.may_write(path, "x").kind for path in (WORKER, MANIFEST, DASHBOARD)} == {"refuse"}
    assert {host.may_write(path, "x").kind for path in (DRAFT, TASKS, STATUS)} == {"pass"}
    assert host.may_write(DESIGN, "x").kind == "ask"


@posix_only
def test_an_agent_cannot_promote_by_hand(emitted):
    host, skill = Host(emitted), ".claude/skills/name-check"
    assert host.may_run(f"mv {HUB}/skill-drafts/name-check {skill}").kind == "refuse"
    assert host.may_write(f"{skill}/SKILL.md", "x").kind == "refuse"
    emitted.tick()
    emitted.write("accepted.txt", "")
    assert host.vellum("team promote name-check --yes").kind == "pass"
    assert host.may_write(f"{skill}/SKILL.md", "x").kind == "pass"


def test_an_edit_is_told_its_findings_and_what_it_voids(emitted):
    host = Host(emitted)
    told = host.edit(DESIGN, "[listed]", "[lsted]").context
    assert "is void" in told
    assert "There is no gate lsted" in told
    assert "says “TBD”" in host.edit(CONTRACT, "python tools/names.py", "TBD").context
    assert "is missing" in host.write("docs/team-forge/next/contract.yaml", "contract: 1").context
    assert "Team names: 3 errors" in host.send("SessionStart", source="startup").context


def test_the_dashboard_follows_the_ledger(emitted):
    status = json.loads(emitted.read(STATUS)) | {"events": [{"kind": "task_completed"}]}
    Host(emitted).write(STATUS, json.dumps(status))
    assert "task_completed" in emitted.read(DASHBOARD)


def test_an_agent_does_not_write_a_lens_unasked_but_a_run_may(shop):
    host = Host(shop)
    assert host.may_write(f"{HUB}/lenses/tasks.yaml", "design_hash: a").kind == "ask"
    shop.ok("config set readers.a.command", shop.reviewer())
    assert host.vellum("team run lenses").kind == "pass"
    assert host.may_run(f"rm {HUB}/lenses/tasks.yaml").kind == "ask"


@pytest.mark.parametrize("form", ["foreground", "background", "background handback"])
def test_a_subagents_lens_is_witnessed(shop, form):
    host, prompt = Host(shop), shop.ok("team dispatch tasks")["prompt"]
    host.subagent(form, "team-lens", prompt, REPORT, reads=prompt.split("\n")[2])
    lens = shop.json("team review").data["lenses"][0]
    assert (lens["state"], lens["issues"]) == ("witnessed", ["Too few gates"])
    assert host.before("Agent", {"subagent_type": "team-lens", "prompt": prompt}).kind == "refuse"


def test_a_lens_reads_its_packet_alone_and_only_of_the_design_as_it_is(shop):
    host, prompt = Host(shop), shop.ok("team dispatch tasks")["prompt"]
    host.launch("team-lens", prompt)
    other = {"file_path": str(shop.path(f"{HUB}/lenses/profiles.yaml"))}
    assert host.before("Read", other, agent_id="a", agent_type="team-lens").kind == "refuse"
    shop.append(DESIGN, "# more\n")
    assert (
        "has changed" in host.before("Agent", {"subagent_type": "team-lens", "prompt": prompt}).err
    )


def test_the_rooms_blind_reader_is_confined_and_witnessed(book):
    book.ok("team new room --archetype writers-room")
    draft(book, 6, pivotal=True)
    host, prompt = Host(book), book.ok("read dispatch blind 6")["prompt"]
    call, who = (
        host.launch("room-blind-reader", prompt),
        {"agent_type": "room-blind-reader", "agent_id": "a"},
    )
    assert host.before("Read", {"file_path": str(book.path(outline(6)))}, **who).kind == "refuse"
    said = host.proved(prompt, verdict("ENGAGED"))
    reply = {"status": "completed", "agentId": "a", "content": [{"text": said}]}
    host.send("PostToolUse", **call, tool_response=reply)
    assert "witnessed" in book.json("provenance").data["reads"][1]["records"]


@posix_only
def test_an_install_ships_the_lens_and_the_guide(shop):
    assert ".claude/agents/team-lens.md" in shop.ok("hooks install")["written"]
    assert "vellum team emit" in shop.read(".claude/skills/vellum/SKILL.md")
    shop.ok("doctor")


def test_only_the_teams_own_new_files_are_kept_from_an_agent(shop):
    host = Host(shop)
    assert host.may_write(".claude/skills/mine/SKILL.md", "x").kind == "pass"
    shop.write(WORKER, "The person's own.")
    assert host.may_write(WORKER, "x").kind == "pass"
    shop.write(".claude/skills/name-check/SKILL.md", "Moved by hand.")
    assert host.may_run("rm .claude/skills/name-check/SKILL.md").kind == "pass"


@pytest.mark.parametrize("name", ["tasks", "mine"])
def test_a_lens_that_a_script_wrote_is_reported(shop, name):
    def write():
        shop.write(f"{HUB}/lenses/{name}.yaml", "design_hash: a")

    assert Host(shop).use("Bash", {"command": "./go"}, write).kind == "block"


def test_a_witnessed_lens_that_a_script_removed_is_reported(shop):
    shop.run_lenses()
    said = Host(shop).use("Bash", {"command": "./go"}, shop.path(f"{HUB}/lenses/tasks.yaml").unlink)
    assert said.kind == "block"
    assert "counts as a review of names" in said.out


def test_an_agent_may_remove_a_skill_that_was_promoted_by_hand(emitted):
    emitted.write(".claude/skills/name-check/SKILL.md", "Moved by hand.")
    assert Host(emitted).may_run("rm .claude/skills/name-check/SKILL.md").kind == "pass"


def test_a_file_that_only_begins_with_the_teams_name_is_not_kept_from_an_agent(shop):
    assert Host(shop).may_write(".claude/agents/names-helper.md", "x").kind == "pass"


def test_a_team_that_another_tool_emitted_here_is_left_to_that_tool(shop):
    shop.write(MANIFEST, FOREIGN_MANIFEST)
    assert Host(shop).may_write(WORKER, "x").kind == "pass"
    shop.replace(DESIGN, "target_repo: .", "target_repo: ../elsewhere")
    assert Host(shop).may_write(WORKER, "x").kind == "refuse"
