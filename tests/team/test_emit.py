import json
import os
import re

import pytest
import yaml

from tests.support import Project
from tests.team.designs import (
    CONTRACT,
    CONTRACT_TEXT,
    DASHBOARD,
    DESIGN,
    DRAFT,
    DRAIN,
    FOREIGN_MANIFEST,
    HUB,
    JOURNAL,
    MANIFEST,
    STATUS,
    TASKS,
    TEAM,
    WORKER,
    WORKFLOW,
    Shop,
)

LAUNCHER = ".claude/skills/names-workflow/SKILL.md"
README = "docs/team-forge/names/README.md"
ADVISOR = "advisor: {procedure: Think, skills: []}\n"
links = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")


def frontmatter(project, path):
    """As a host might read it: up to the next three hyphens, wherever they stand."""
    return yaml.safe_load(project.read(path).split("---")[1])


def test_a_workflow_emits_each_of_its_files(shop):
    shop.approve()
    before = shop.snapshot()
    planned = shop.ok("team emit --dry-run")["files"]
    assert shop.snapshot() == before
    assert shop.ok("team emit")["files"] == planned
    files = [WORKER, LAUNCHER, README, f"{HUB}/.gitignore", DRAFT, STATUS, TASKS, DASHBOARD]
    assert [file["path"] for file in planned] == [*files, MANIFEST]
    assert [file["path"] for file in json.loads(shop.read(MANIFEST))["files"]] == files
    assert frontmatter(shop, WORKER) == {
        "name": "names-worker",
        "description": "The worker of the names-workflow. Edit, then run the gates",
        "model": "inherit",
        "skills": ["proofreading"],
        "memory": "project",
    }
    assert frontmatter(shop, DRAFT)["description"] == "[DRAFT] Use when a name may be misspelt."
    status = json.loads(shop.read(STATUS))
    assert (status["current_plan"], status["plan_history"], status["events"]) == (None, [], [])
    assert status["goal_directive"] == {
        "statement": "Names drift between chapters.",
        "done_when": ["One spelling per name [check: python tools/names.py exits 0]"],
        "lead_decides": ["Fix spellings"],
        "user_decides": ["Rename anyone"],
    }


def test_only_an_advisor_among_teammates_has_a_memory(tmp_path):
    shop = Shop(tmp_path, TEAM)
    agents = [frontmatter(shop, path) for path in shop.emit() if "/agents/" in path]
    assert (len(agents), shop.path(TASKS).exists()) == (6, False)
    assert [(a["name"], a["model"]) for a in agents if "memory" in a] == [("names-sage", "opus")]


@pytest.mark.parametrize(
    ("design", "setting", "made"),
    [
        (WORKFLOW, "", []),
        (DRAIN, "", [DASHBOARD]),
        (DRAIN, "dashboard: false", []),
        (
            WORKFLOW,
            "dashboard_owner: monitor_agent",
            [".claude/agents/names-monitor.md", DASHBOARD],
        ),
    ],
    ids=range(4),
)
def test_when_a_dashboard_is_due(tmp_path, design, setting, made):
    files = Shop(tmp_path, design.replace("dashboard: true", setting)).emit()
    assert [path for path in files if re.search("monitor|dashboard", path)] == made


@pytest.mark.parametrize(
    "text",
    [
        'Say "no": it\'s #1',
        "a\n---\ntools: Bash\n",
        "- [x]: {y} \\ *z &w",
        "Run !`id` \x1b\u2028é",
        "x" * 3000,
    ],
    ids=range(5),
)
def test_frontmatter_is_valid_whatever_the_design_says(shop, text):
    design = yaml.safe_load(WORKFLOW)
    design["project"] |= {"display_name": text, "brief": text}
    design["worker"] |= {"procedure": text, "skills": ["plugin:skill", "no", "1.0"]}
    design["skill_gaps"][0] |= {"trigger": f"Use when {text}", "spec": text}
    shop.write(DESIGN, yaml.safe_dump(design))
    shop.emit()
    for path in (WORKER, LAUNCHER, DRAFT):
        fields = frontmatter(shop, path)
        assert fields.keys() <= {"name", "description", "model", "skills", "memory"}
        assert re.fullmatch(r"[a-z-]+", fields["name"])
        assert text[0] in fields["description"]
        assert len(fields["description"]) <= 1024
        assert not re.search("!`|\x1b", shop.read(path).split("---", 2)[2])
    assert frontmatter(shop, WORKER)["skills"] == ["plugin:skill", "no", "1.0"]


@pytest.mark.parametrize(
    ("design", "old", "new", "rule"),
    [
        (WORKFLOW, "depends_on: []", "depends_on: [fix-chapters]", "team.dep-cycle"),
        (TEAM, "hard_dependencies: []", "hard_dependencies: [mend]", "team.dep-cycle"),
        (WORKFLOW, "[listed]", "[missing]", "team.gate-unknown"),
        (TEAM, "role: verify", "combined_roles: [verify, orchestrator]", "team.roles"),
        (TEAM, "name: chief", "name: editor", "team.duplicate"),
        (TEAM, "recent_events]", "A view of progress]", "team.panel"),
        (WORKFLOW, "[listed, spelling]", "[]", "team.gate-cover"),
        (WORKFLOW, "test -f accepted.txt", "It reads well", "gap.acceptance"),
        (WORKFLOW, "name: names", "name: ../../names", "team.name"),
        (TEAM, "name: chief", "name: ../../../chief", "team.name"),
    ],
    ids=lambda value: value[-16:],
)
def test_an_unsound_design_is_refused_before_any_file(tmp_path, design, old, new, rule):
    shop = Shop(tmp_path, design.replace(old, new))
    assert shop.refused("team approve --waive-lenses Mine") == [rule]
    assert rule in shop.refused("team emit")


@pytest.mark.parametrize("file", [DESIGN, CONTRACT])
def test_any_edit_voids_the_approval(shop, file):
    assert shop.refused("team emit") == ["emit.unapproved"]
    shop.approve()
    shop.append(file, "# a remark\n")
    for line in ("emit", "emit --dry-run", "gate", "promote name-check --yes"):
        assert shop.refused(f"team {line}") == ["emit.unapproved"]


@pytest.mark.parametrize(
    "path", [WORKER, README, TASKS, STATUS, DASHBOARD, MANIFEST, f"{README}/a", ".claude/skills"]
)
def test_a_file_of_the_users_is_never_replaced(shop, path):
    shop.approve()
    shop.write(path, '{"mine": true}\n')
    assert "emit.clobber" in shop.refused("team emit")


def test_a_name_that_the_repository_has_under_another_file_collides(shop):
    shop.write(".claude/agents/mine.md", "---\nname: names-worker\ndescription: a: b\n---\n")
    assert shop.refused("team approve --waive-lenses Mine") == ["team.collision"]


@pytest.mark.parametrize("path", [WORKER, LAUNCHER, DASHBOARD])
def test_nor_is_one_that_was_edited_since(emitted, path):
    emitted.append(path, "Mine.\n")
    assert emitted.refused("team emit") == ["emit.clobber"]


@links
@pytest.mark.parametrize("path", [".claude/agents", ".claude/skills", f"{HUB}/tracker", README])
def test_a_link_leads_nothing_out(shop, tmp_path, path):
    shop.approve()
    (tmp_path / "outside").mkdir()
    shop.path(path).symlink_to(tmp_path / "outside")
    assert shop.refused("team emit") == ["emit.path"]
    assert list((tmp_path / "outside").iterdir()) == []


def test_a_design_in_one_project_writes_in_no_other(shop, empty):
    shop.replace(DESIGN, "target_repo: .", "target_repo: ../empty")
    assert shop.refused("team approve --waive-lenses Mine") == ["emit.path"]
    assert empty.snapshot() == {}


def test_a_loose_design_is_copied_to_its_repository_and_stays_the_design(empty, tmp_path):
    loose = Project(tmp_path / "loose")
    design = WORKFLOW.replace(f"../../../{CONTRACT}", "c.yaml").replace("repo: .", "repo: ../empty")
    loose.edit({"d.yaml": design, "c.yaml": CONTRACT_TEXT})
    loose.ok("team approve d.yaml --waive-lenses Mine")
    loose.ok("team emit d.yaml")
    assert (empty.read(DESIGN), len(loose.snapshot())) == (design, 2)
    assert empty.ok("team emit")["written"] == []
    loose.append("d.yaml", "# more\n")
    assert empty.json("team gate").keys == ["emit.unapproved"]


def test_emitting_again_changes_nothing_even_in_files_with_progress(emitted):
    emitted.replace(TASKS, "status: pending", "status: done  # at last")
    emitted.write(STATUS, json.dumps(json.loads(emitted.read(STATUS)) | {"current_plan": "a.md"}))
    emitted.tick()
    emitted.ok("team emit")
    before = emitted.snapshot()
    assert (emitted.ok("team emit")["written"], emitted.snapshot()) == ([], before)
    assert "# at last" in emitted.read(TASKS)


def test_a_new_design_is_merged_into_the_progress(emitted):
    emitted.replace(TASKS, "status: pending", "status: done  # at last\n    tries: 2")
    emitted.replace(TASKS, "gates:", "  - {id: extra, status: pending}\ngates:")
    status = json.loads(emitted.read(STATUS)) | {"events": [{"kind": "x"}], "own": 1}
    emitted.write(STATUS, json.dumps(status))
    emitted.append(DRAFT, "My work.\n")
    emitted.replace(DESIGN, "output: A list", "output: A longer list")
    emitted.replace(DESIGN, "id: fix-chapters", "id: fix-all")
    emitted.replace(DESIGN, "Compare each", "Weigh each")
    emitted.replace(DESIGN, "  events:", "    - {id: spent, type: float}\n  events:")
    emitted.replace(CONTRACT, "Names drift", "Names wander")
    assert emitted.emit()[DRAFT] == "kept"
    first, *others = yaml.safe_load(emitted.read(TASKS))["tasks"]
    assert (first["output"], first["status"], first["tries"]) == ("A longer list", "done", 2)
    assert [task["id"] for task in others] == ["fix-all", "extra"]
    now = json.loads(emitted.read(STATUS))
    assert (now["events"], now["own"], now["spent"]) == ([{"kind": "x"}], 1, 0.0)
    assert "wander" in now["goal_directive"]["statement"]
    assert emitted.read(DRAFT).endswith("My work.\n")
    [copy] = emitted.path(TASKS).parent.glob("kept-*-TASKS.yaml")
    assert b"# at last" in copy.read_bytes()


@pytest.mark.parametrize(
    ("path", "text"),
    [(STATUS, "{"), (STATUS, '{"schema_version": 2}'), (TASKS, "tasks: [a]"), (MANIFEST, "{")],
)
def test_progress_that_cannot_be_read_is_left_as_it_is(emitted, path, text):
    emitted.write(path, text)
    assert "emit.clobber" in emitted.refused("team emit")


@pytest.mark.parametrize(("edit", "fate"), [("", "removed"), ("Mine.\n", "kept")])
def test_an_agent_that_left_the_design_goes_unless_it_was_edited(shop, edit, fate):
    advisor = ".claude/agents/names-advisor.md"
    shop.append(DESIGN, ADVISOR)
    shop.emit()
    shop.append(advisor, edit)
    shop.replace(DESIGN, ADVISOR, "")
    assert (shop.emit()[advisor], shop.path(advisor).exists()) == (fate, bool(edit))


def test_a_damaged_manifest_is_not_taken_for_another_tools(emitted):
    emitted.write(MANIFEST, "{")
    findings = emitted.json("team emit").findings
    [issue] = [each["issue"] for each in findings if each["location"]["file"] == MANIFEST]
    assert "JSON" in issue


def test_an_agent_of_the_teams_name_is_its_own_only_if_some_tool_emitted_the_team(shop):
    shop.write(WORKER, "---\nname: names-worker\ndescription: Works\n---\n")
    assert shop.json("team check").techniques == ["team.collision"]
    shop.write(MANIFEST, FOREIGN_MANIFEST)
    assert shop.ok("team check")["findings"] == []
    shop.approve()
    assert shop.refused("team emit") == ["emit.clobber"]


@links
def test_a_design_for_another_repository_is_not_judged_by_the_one_that_holds_it(shop, tmp_path):
    shop.approve()
    shop.replace(DESIGN, "target_repo: .", "target_repo: ../elsewhere")
    shop.append(DESIGN, "asset_discovery: {reuse_candidates: [other-critic]}\n")
    shop.replace(JOURNAL, "Read it", "Skipped it")
    shop.edit(
        {
            ".claude/agents/mine.md": "---\nname: names-worker\ndescription: Mine\n---\n",
            ".claude/settings.json": "{",
            ".claude/team-forge/other/design.yaml": TEAM,
            f"{HUB}/lenses/tasks.yaml": "proposals: [",
            f"{HUB}/lenses/notes.yaml": "a: 1",
        }
    )
    shop.path(".vellum/objects").rename(tmp_path / "outside")
    shop.path(".vellum/objects").symlink_to(tmp_path / "outside")
    keys = shop.json("team review names").keys
    assert sorted(keys) == ["emit.path:target_repo", "lens.missing"]


@links
@pytest.mark.parametrize("folder", [".vellum/journal", ".vellum/objects", f"{HUB}/lenses"])
def test_an_approval_does_not_count_while_its_records_lie_outside(shop, tmp_path, folder):
    shop.approve()
    shop.path(folder).mkdir(exist_ok=True)
    shop.path(folder).rename(tmp_path / "outside")
    shop.path(folder).symlink_to(tmp_path / "outside")
    assert shop.refused("team emit") == ["emit.path"]
    assert shop.json("team review").techniques == ["emit.path", "lens.missing"]
