"""The designs and contracts that the team-forge plugin tests itself with."""

import re

import pytest

from tests.support import shared
from tests.team.designs import Shop

RESULTS = {
    "team-greeter/design.yaml": "team.no-contract team.respawn-order:helper",
    "workflow-tidy/design.yaml": "team.no-contract",
    "workflow-drain/design.yaml": "team.gate-prose:leak team.gate-prose:review team.no-contract",
    "evolve/design.yaml": "gap.acceptance:queue-triage-rubric gap.anchor:queue-triage-rubric "
    "team.gate-prose:leak_guard team.gate-prose:review team.ledger-runtime:current_plan "
    "team.ledger-runtime:plan_history team.no-contract team.panel-state:queue_state "
    "team.schema:project.brief",
    "team-greeter/contract.yaml": "",
    "workflow-tidy/contract.yaml": "",
    "workflow-drain/contract.yaml": "",
    "contracts/contract-good.yaml": "contract.open-items:0",
    "contracts/contract-bad.yaml": "contract.decisions:lead_decides contract.decisions:user_decides"
    " contract.done-when:0 contract.human-check:2 contract.restates:1 contract.route:quick-pass",
}


def local(project, name, contract=None):
    text = shared(f"teams/{name}/design.yaml").read_text(encoding="utf-8")
    text = re.sub(r"target_repo: .*", "target_repo: .", text)
    if contract:
        project.write("contract.yaml", shared(f"teams/{contract}").read_bytes())
        text += "contract: contract.yaml\n"
    project.write("design.yaml", text)


def emitted(project, name):
    local(project, name)
    project.ok("team approve design.yaml --waive-lenses Known")
    return [path.split("/", 1)[1] for path in project.ok("team emit design.yaml")["written"]]


@pytest.mark.parametrize(("name", "keys"), RESULTS.items())
def test_each_gives_its_findings(empty, name, keys):
    done = empty.json("team check", shared(f"teams/{name}"))
    assert (done.keys, done.code) == (keys.split(), "evolve" in name or "bad" in name)


def test_a_contract_clears_the_warning_unless_it_wants_no_machinery(empty):
    local(empty, "workflow-tidy", "workflow-tidy/contract.yaml")
    assert empty.json("team check design.yaml").keys == []
    local(empty, "workflow-tidy", "contracts/contract-good.yaml")
    assert empty.json("team check design.yaml").keys == [
        "contract.open-items:0",
        "team.contract:route",
    ]


def test_the_greeter_emits_six_agents_a_launcher_and_a_dashboard(empty):
    written = emitted(empty, "team-greeter")
    assert sum(path.startswith("agents/") for path in written) == 6
    wanted = {"skills/greeter-team/SKILL.md", "team-forge/greeter/playground/dashboard.html"}
    assert wanted < set(written)


def test_tidy_has_a_draft_and_no_dashboard_and_its_parity_gate_is_shut(empty):
    assert [path for path in emitted(empty, "workflow-tidy") if path.endswith((".md", "html"))] == [
        *("agents/tidy-worker.md", "agents/tidy-advisor.md", "skills/tidy-workflow/SKILL.md"),
        *("team-forge/tidy/README.md", "team-forge/tidy/skill-drafts/tidy-parity-check/SKILL.md"),
    ]
    assert empty.json("team gate parity").keys == ["gate.unpromoted:parity"]


def test_no_gate_of_the_drain_passes_as_it_is_written(empty):
    assert "team-forge/drain/playground/dashboard.html" in emitted(empty, "workflow-drain")
    assert {each["gate"]: each["status"] for each in empty.json("team gate").data["results"]} == {
        **dict.fromkeys(("import_check", "unit_scoped", "test_lint"), "failed"),
        **dict.fromkeys(("leak", "review"), "waiting"),
    }


def test_one_whose_repository_is_elsewhere_is_not_approved(tmp_path):
    text = shared("teams/workflow-tidy/design.yaml").read_text(encoding="utf-8")
    shop = Shop(tmp_path, re.sub(r"target_repo: .*", f"target_repo: {tmp_path / 'gone'}", text))
    assert shop.refused("team approve --waive-lenses Known") == ["emit.path"]
