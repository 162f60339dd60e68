"""Each rule, on both sides. A case names every rule that fires, so a stray finding fails too."""

import copy
import re

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.encoded import FRENCH, misread
from tests.support import REPO
from tests.team.designs import CONTRACT, CONTRACT_TEXT, DESIGN, DRAIN, HUB, TEAM, WORKFLOW, Shop
from vellum.desks.rules import all_rules

W, D, T, C = WORKFLOW, DRAIN, TEAM, CONTRACT_TEXT
END = "ledger:"
CHECK = "python tools/names.py exits 0"
ACCEPTANCE = "test -f accepted.txt"
GOAL = (
    "goal:\n  statement: Names drift between chapters.\n  lead_decides: [Fix spellings]\n"
    f"  done_when: ['One spelling per name [check: {CHECK}]']\n  user_decides: [Rename anyone]\n"
)
STEP = "  - {{id: m{}, name: M, output: O, go_no_go: G, hard_dependencies: []}}\n"
FAN = "fan_out: [{{when: Big, shape: split, n: {}, synthesize_to: lead}}]\n"


def added(text):
    return END, f"{text}\n{END}"


def assets(text):
    return added(f"reference_libraries: [shelf]\nasset_discovery: {{{text}}}")


CASES = [
    (C, "contract: 1", "contract: 2", "contract.schema"),
    (C, "Names drift between chapters.", "' '", "contract.schema"),
    (C, "[Fix spellings]", "[Fix spellings", "contract.schema"),
    (C, "[Fix spellings]", "{a: b}", "contract.schema"),
    (C, "route: machinery", "tasks: [{id: a}]\nextra: 1", ""),
    (C, "done_when:\n", "done_when: []\nold:\n", "contract.done-when"),
    (C, "done_when:\n", "done_when:\n  - It all works\n", "contract.done-when"),
    (C, CHECK, "''", "contract.done-when"),
    (C, CHECK, "THE name is one spelling per name", "contract.restates"),
    (C, CHECK, "count one spelling per name", ""),
    *(
        (C, CHECK, text, "contract.human-check")
        for text in (
            "TBD",
            "Check it by  hand",
            "It's fine if the user's copy seems so",
            "grep x y; then eyeball it",
            "ask the user",
        )
    ),
    *(
        (C, CHECK, text, "")
        for text in (
            "grep -r TODO src finds nothing",
            "python docs/manual/x.py",
            'run it with "looks good"',
            "make manual-pages",
            "cat todo.txt",
            "run `x --mode manual`",
        )
    ),
    (C, "user_decides: [Rename anyone]", "", "contract.decisions"),
    (C, "[Rename anyone]", "[fix spellings.]", "contract.decisions"),
    (C, "[Rename anyone]", "[]", ""),
    (C, "machinery", "quick", "contract.route"),
    (C, "route: machinery", "steps: [a]", "contract.steps"),
    (C, "route: machinery", "open_items: [Nicknames]", "contract.open-items"),
    (C, "route: machinery", "open_items: []", ""),
    (W, "domain: fiction", "domain: fiction: long", "team.schema"),
    (W, "domain: fiction", "domain: fiction\n  domain: crime", "team.schema"),
    (W, "  domain: fiction\n", "", "team.schema"),
    (W, "domain: fiction", "domain: [a, b]", "team.schema"),
    (W, "blast_radius: low", "blast_radius: huge", "team.schema"),
    (W, "dashboard: true", "dashboard: perhaps", "team.schema"),
    (W, *added("roster: [{name: a}]"), "team.schema"),
    (W, *added("queue: {wave_size: 1}"), "team.schema"),
    (D, *added("tasks: [{id: a}]"), "team.schema"),
    (T, "tracking:", "gates: {a: b}\ntracking:", "team.schema"),
    (W, *added("evolve: {factor: 5}"), ""),
    (W, "blast_radius: low", "Blast-Radius: Low", ""),
    (W, "gate_set: [listed]", "gate_set: listed #one", ""),
    (W, "name: names", "name: ../names", "team.name"),
    (W, "name: name-check", "name: ../../check", "team.name"),
    (W, "id: fix-chapters", "id: Fix_Chapters", "team.name"),
    (W, "name: names", f"name: {'n' * 56}", "team.name"),
    (W, "name: names", f"name: {'n' * 55}", ""),
    (T, "name: chief", "name: a/b", "team.name"),
    (T, "id: mend", "id: mend--it", "team.name"),
    (T, "name: chief", "name: sage", "team.duplicate"),
    (
        W,
        "id: tasks, type: list}",
        "id: tasks, type: list}\n    - {id: tasks, type: int}",
        "team.duplicate",
    ),
    (W, "name: name-check", "name: names-workflow", "team.duplicate"),
    (W, "contract.yaml", "gone.yaml", "team.contract"),
    (W, "contract: ..", "was: ..", "team.no-contract"),
    (W, *added(GOAL), ""),
    (W, *added(GOAL.replace("drift", "wander")), "team.goal-drift"),
    (W, "[list-names]", "[list-name]", "team.dep-unknown"),
    (T, "[survey]", "[scout]", "team.dep-unknown"),
    (W, "depends_on: []", "depends_on: [fix-chapters]", "team.dep-cycle"),
    (T, "hard_dependencies: []", "hard_dependencies: [survey]", "team.dep-cycle"),
    (W, "[listed, spelling]", "[listed, spelling, style]", "team.gate-unknown"),
    (D, *added("gate_tiers: {low: [style]}"), "team.gate-unknown"),
    (W, "gate_set: [listed]", "gate_set: []", "team.gate-cover"),
    (W, *added("gate_tiers: {low: [listed]}"), "team.gate-cover"),
    (W, *added("gate_tiers: {low: [spelling], high: [listed]}"), "team.gate-cover"),
    (W, *added("gate_tiers: {low: [listed], high: [listed, spelling]}"), ""),
    (W.replace("high", "medium"), "radius: low", "radius: high", "team.gate-weak"),
    (W, "radius: low", "radius: high", ""),
    (W, "gates:\n", "gates:\n  spare: make spare\n", "team.gate-unused"),
    (W, "test -f names.txt", "An editor signs it off", "team.gate-prose"),
    (W, "test -f names.txt", "aspell list", "team.gate-prose"),
    (W, "gates:\n  listed: test", "runnable_tools: [aspell]\ngates:\n  listed: aspell", ""),
    *(
        (W, "test -f names.txt", text, "")
        for text in ("'! A=\"b c\" B=1 python3.12 x'", "tools/x", "(cd a && make)", "'[ -f a ]'")
    ),
    *(
        (D, "wave_size: 2", f"wave_size: {size}", "team.queue")
        for size in (0, -1, 1.5, "true", "[]")
    ),
    (D, "[fix, park]", "[]", "team.queue"),
    (D, "cycle_box: 1 hour, ", "", "team.recurring"),
    (D, "cycle_box: 1 hour, unattended: true", "unattended: no", ""),
    (W, *added(FAN.format(1)), "team.fan-out"),
    (W, *added(FAN.format(2)), ""),
    (W, END, f"  escalation: advisor\n{END}", "team.escalation"),
    (W, END, f"  escalation: advisor\nadvisor: {{procedure: Think, skills: []}}\n{END}", ""),
    (W, "    - {id: plan_history, type: list}\n", "", "team.ledger-runtime"),
    (W, "current_plan, type: string", "current_plan, type: list", "team.ledger-runtime"),
    (
        W,
        "current_plan, type: string",
        "current_plan, type: string, value: a",
        "team.ledger-runtime",
    ),
    (W, END, f"{END}\n  current_plan: plan.md", "team.ledger-runtime"),
    (T, "milestones:\n", "milestones: []\nold:\n", "team.milestones"),
    (T, "roster:", "".join(map(STEP.format, range(4))) + "roster:", "team.milestones"),
    (T, "roster:", "".join(map(STEP.format, range(3))) + "roster:", ""),
    (T, "role: verify", "role: work", "team.roles"),
    (T, "role: verify", "combined_roles: [verify, orchestrator]", "team.roles"),
    (T, "role: verify", "role: verify, combined_roles: [work]", "team.self-verify"),
    (T, "role: work", "combined_roles: [work, verify]", ""),
    (T, "source: editor", "source: nobody", "team.comms"),
    (T, "source: editor", "source: lead", ""),
    (T, "editor, checker,", "editor, checker, ghost,", "team.respawn"),
    (T, "editor, checker,", "editor,", "team.respawn"),
    (T, "[keeper, advise,", "[advise, keeper,", "team.respawn"),
    (T, "checker, monitor]", "monitor, checker]", "team.respawn"),
    (T, "advise, editor,", "editor, advise,", "team.respawn-order"),
    (W, "recent_events]", "A chart of the names]", "team.panel"),
    (W, "recent_events]", "{Progress: a chart}]", "team.panel"),
    (W, "recent_events]", "milestone_timeline]", "team.panel"),
    (W, "[task_timeline, gate_matrix, recent_events]", "[]", "team.panel"),
    (W, "true\n  dashboard_panels: [task_timeline, gate_matrix, recent_events]", "false", ""),
    *(
        (W, "recent_events]", f"{panel}]", "team.panel-state")
        for panel in ("queue_state", "ticket_table", "integration_branch_status")
    ),
    (W.replace("id: tasks", "id: queue_open"), "task_timeline", "queue_state", ""),
    (W, *assets("collision_list: [names-worker]"), "team.collision"),
    (W, *assets("collision_list: [name-check]"), "team.collision"),
    (W, *assets("collision_list: [worker]"), ""),
    (W, *assets("reuse_candidates: [{name: other-critic, source: project_local}]"), "team.reuse"),
    (W, *assets("reuse_candidates: [{name: critic, source: shelf}]"), "team.reuse"),
    (W, *assets("adapt_candidates: [{name: proofreading, source: shelf}]"), "team.reuse"),
    (W, *assets("reuse_candidates: [critic]"), ""),
    (W, "kind: verification", "kind: other", "gap.fields"),
    (W, "Finds two spellings of one name.", "", "gap.fields"),
    (W, "may be misspelt", "is met in fix-chapters", "gap.one-capability"),
    (W, "name: name-check", "name: list-names-check", "gap.one-capability"),
    (W, "may be misspelt", "is in prefix-chapters", ""),
    (W, "Use when", "For when", "gap.trigger"),
    *(
        (W, ACCEPTANCE, text, "gap.acceptance")
        for text in ("Two editors agree", "'true'", "echo ok && true", "make it || true")
    ),
    (W, ACCEPTANCE, "echo Ada | tools/check", ""),
    (W, "backing: spelling", "backing: style", "gap.anchor"),
    (W, "[worker, lead]", "[advisor]", "gap.anchor"),
    (W, "[worker, lead]", "[names-worker]", ""),
    (W, "backing: spelling", "backing: worker", ""),
    (W, *assets("reuse_candidates: [name-check]"), "gap.discovery"),
    (W, *assets("adapt_candidates: [{name: a, adapt_into: name-check}]"), "gap.discovery"),
    (
        W.replace("    spec:", "    adapted_from: a\n    spec:"),
        *assets("adapt_candidates: [{name: a, adapt_into: name-check}]"),
        "",
    ),
]


@pytest.mark.parametrize("design", [WORKFLOW, DRAIN, TEAM])
def test_a_sound_design_has_no_finding_and_is_left_alone(tmp_path, design):
    shop = Shop(tmp_path, design)
    before = shop.snapshot()
    assert (shop.ok("team check")["findings"], shop.snapshot()) == ([], before)


@pytest.mark.parametrize(("text", "old", "new", "fires"), CASES, ids=lambda value: value[-24:])
def test_a_rule_fires_on_its_fault_alone(shop, text, old, new, fires):
    file = CONTRACT if text is C else DESIGN
    shop.edit({file: text, ".claude/team-forge/other/design.yaml": TEAM})
    shop.replace(file, old, new)
    done = shop.json("team check", file)
    assert done.techniques == fires.split()
    assert done.code == any(finding["severity"] == "blocker" for finding in done.findings)
    assert all(finding["fix"] for finding in done.findings)


def test_every_rule_of_the_files_has_a_case():
    ids = {
        rule.id
        for rule in all_rules().values()
        if rule.id.startswith(("contract.", "team.", "gap."))
    }
    assert ids - {"team.left-out", "team.folder"} == {case[-1] for case in CASES} - {""}


@pytest.mark.parametrize(("owner", "fires"), [("other", ["team.reuse"]), ("names", [])])
def test_only_another_teams_name_makes_an_agent_that_teams(shop, owner, fires):
    shop.write(".claude/team-forge/other/design.yaml", TEAM)
    shop.replace(DESIGN, *assets(f"reuse_candidates: [{owner}-critic]"))
    assert shop.json("team check names").techniques == fires


def test_a_file_that_is_not_read_is_named(shop):
    strays = [f"{HUB}/design (conflicted copy).yaml", f"{HUB}/lenses/tasks.yml"]
    shop.edit(dict.fromkeys([*strays, f"{HUB}/notes.md", f"{HUB}/lenses/.DS_Store"], "a: 1"))
    assert shop.json("team check").keys == [f"team.left-out:{path}" for path in strays]


def test_the_manuals_example_is_sound_and_emits_from_beside_its_contract(empty):
    page = (REPO / "docs/team.md").read_text(encoding="utf-8")
    contract, design = re.findall(r"(?s)```yaml\n(.*?)```", page)
    beside = CONTRACT.replace("contract.yaml", "design.yaml")
    empty.edit(
        {CONTRACT: contract, beside: design.replace(f"../../../{CONTRACT}", "contract.yaml")}
    )
    empty.ok("team approve --waive-lenses Known")
    assert DESIGN in empty.ok("team emit")["written"]
    assert empty.ok("team check", DESIGN)["findings"] == []


@pytest.mark.parametrize(
    ("new", "fires"),
    [("direct-execution", ["team.contract"]), ("quick", ["contract.route", "team.contract"])],
)
def test_a_design_needs_a_sound_contract_that_asks_for_machinery(shop, new, fires):
    shop.replace(CONTRACT, "machinery", new)
    assert shop.json("team check").techniques == fires


def test_all_findings_come_in_one_pass_each_on_its_line(shop):
    shop.replace(DESIGN, "domain: fiction", "domain: a\n  domain: b")
    shop.replace(DESIGN, "output: A list", "output: [a]")
    shop.replace(DESIGN, "depends_on: []", "depends_on: [fix-chapters]")
    shop.replace(DESIGN, "Use when", "When")
    findings = shop.json("team check").findings
    lines = shop.read(DESIGN).split("\n")
    assert [lines[finding["location"]["line"] - 1].strip()[:16] for finding in findings] == [
        *("domain: b", "- id: list-names", "output: [a]", "trigger: When a ")
    ]
    assert "list-names → fix-chapters → list-names" in findings[1]["issue"]


def test_a_file_is_checked_with_no_project_and_none_of_its_commands_run(empty):
    design = WORKFLOW.replace(f"../../../{CONTRACT}", "contract.yaml")
    empty.edit({"contract.yaml": C, "d.yml": design.replace("test -f names.txt", "echo > ran")})
    empty.ok("team check d.yml")
    empty.ok("team check contract.yaml")
    assert sorted(empty.snapshot()) == ["contract.yaml", "d.yml"]
    assert [empty.run(line).code for line in ("team check gone.yaml", "team check")] == [2, 2]


@pytest.mark.parametrize("content", [b"", b"- a\n", b"\xff\xfe\x00", b"a: *b", b"<<<<<<< x\n"])
def test_what_is_no_design_is_a_schema_error(shop, content):
    shop.write(DESIGN, content)
    assert "team.schema" in shop.json("team check").techniques
    assert "team.schema" in shop.refused("team emit")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_another_encoding_or_line_end_is_the_same_design(emitted, encoding):
    for file in (DESIGN, CONTRACT):
        emitted.write(file, emitted.read(file).replace("\n", "\r\n").encode(encoding))
    assert emitted.ok("team emit")["written"] == []


def test_a_garbled_design_is_not_emitted(emitted):
    emitted.append(DESIGN, f"# {misread(FRENCH)}\n")
    done = emitted.json("team emit")
    assert done.code == 1
    assert any("garbled text" in finding["issue"] for finding in done.findings)


def _places(value):
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in members:
        yield value, key
        yield from _places(item) if isinstance(item, dict | list) else ()


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([W, D, T]), st.data())
def test_no_value_in_any_place_is_a_crash(shop, text, data):
    design = yaml.safe_load(text)
    odd = st.sampled_from([None, "", "\0", 3, [], {}, [None], [[]], {"a": []}, [{"a": 1}], "a b"])
    for _ in range(3):
        holder, key = data.draw(st.sampled_from(list(_places(design))))
        holder[key] = copy.deepcopy(data.draw(odd))
    shop.write(DESIGN, yaml.safe_dump(design))
    for line in ("check", "review", "emit --dry-run"):
        assert shop.json(f"team {line}").code in (0, 1)
