"""Tokens that are reviewed where they are: what is sealed, what is asked, what judges read."""

import json
import re

import pytest

from tests.hooks.host import Host
from tests.tokens.designs import FIDELITY, evidence, receipt, token
from tests.tokens.systems import BASE, LOOK, OUT, PALETTE, PURPOSES, ROLES, SETTINGS, START, System
from vellum.core.storage.files import Files
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.lookup import find

RESOLVER, EXTRA = "ui/ui.resolver.json", "ui/more/extra.json"
ON_RESOLVER = f"tokens start --in-place {RESOLVER} --request Harbour"
ON_FOLDER = "tokens start --in-place ui --request Harbour"
GAP = {"gap": token("dimension", "4px")}


@pytest.fixture
def system(tmp_path):
    return System(tmp_path / "system").write_system()


def resolver(*names, modes=None):
    order = [{"type": "set", "name": "all", "sources": [{"$ref": name} for name in names]}]
    if modes:
        contexts = {name: [{"$ref": f"{name}.json"}] for name in modes}
        order.append({"type": "modifier", "name": "m", "contexts": contexts, "default": modes[0]})
    return json.dumps({"version": "2025.10", "resolutionOrder": order}, indent=1)


def design_of(system):
    return find(Design, Files(system.root))


def sealed(system):
    return [part.name for part in design_of(system).run.seal.parts]


@pytest.fixture
def resolved(system):
    system.write(RESOLVER, resolver("base.json", "look.json"))
    return system.start(ON_RESOLVER)


def test_it_seals_what_is_read_and_writes_nothing_beside_it(system):
    system.write(RESOLVER, resolver("base.json", "look.json"))
    system.write_tokens(EXTRA, GAP)
    written = system.ok(ON_RESOLVER)["written"]
    assert sealed(system) == [RESOLVER, BASE, LOOK, SETTINGS]
    assert not [path for path in written if not path.startswith(".")]
    assert system.ok("tokens check")["profile"] == "open"


CHANGES = {
    "added": {RESOLVER: resolver("base.json", "look.json", "more/extra.json"), EXTRA: "{}"},
    "removed": {RESOLVER: resolver("base.json")},
    "reordered": {RESOLVER: resolver("look.json", "base.json")},
    "config": {SETTINGS: json.dumps({"roles": ROLES, "profile": "open"})},
    "value": {BASE: ("#1b2a33", "#1b2a34")},
}


@pytest.mark.parametrize("case", CHANGES)
def test_any_change_to_what_is_read_breaks_the_seal(resolved, case):
    resolved.approve().edit(CHANGES[case])
    resolved.assert_shut("design.seal")


def test_a_file_that_joins_or_leaves_a_folder_breaks_the_seal(system):
    system.start(ON_FOLDER).approve()
    first = design_of(system).run.seal
    system.write_tokens(EXTRA, GAP)
    system.assert_shut("design.seal")
    system.ok("tokens seal")
    assert EXTRA in sealed(system)
    system.path(LOOK).unlink()
    system.assert_shut("design.seal")
    system.path("ui").rename(system.path("gone"))
    assert set(design_of(system).report_at(first).themes[0].tokens) == {*PALETTE, *PURPOSES}


def test_line_ends_are_no_change(resolved):
    resolved.approve()
    for path in sealed(resolved):
        resolved.write(path, "\ufeff" + resolved.read(path).replace("\n", "\r\n"))
    assert resolved.gate.data["approved"]


def test_other_files_or_another_order_take_the_designs_place_unless_named(system):
    system.start().approve()
    system.start(f"tokens start --in-place {LOOK} {BASE} --request Harbour")
    assert "design.state" in system.blockers("gate --run 1")
    system.start(f"tokens start second --in-place {LOOK} {BASE} --request Harbour")
    assert [each["name"] for each in system.json("tokens verify").data["designs"]] == [
        "second",
        "ui",
    ]
    assert system.ok("tokens pause --run ui")
    assert system.json("tokens gate --run ui").data["number"] == 2
    assert "part of second and ui" in system.json(START).data["error"]


def test_moved_files_are_started_again_as_the_same_design(system):
    system.start().approve().ok("tokens handoff")
    system.path("ui").rename(system.path("look"))
    assert "tokens start ui --in-place PATH…" in system.gate.data["message"]
    system.start(START.replace("ui/", "look/")).approve().ok("tokens handoff")
    assert [each["folders"] for each in system.ok("tokens verify")["designs"]] == [[OUT]]


def test_a_conflict_copy_shuts_the_gate_but_a_source_that_is_named_like_one_does_not(system):
    system.write_tokens("ui/base 2.json", GAP)
    system.start(f"tokens start --in-place {BASE} 'ui/base 2.json' {LOOK} --request H").approve()
    system.write("ui/look (Sam's conflicted copy).json", system.read(LOOK))
    system.assert_shut("work.conflict-copy")


def test_a_conflict_copy_in_a_folder_cannot_be_sealed_away(system):
    system.write("ui/look (Sam's conflicted copy).json", system.read(LOOK))
    assert "work.conflict-copy" in system.start(ON_FOLDER).blockers()


def test_a_source_outside_the_project_shuts_the_gate(system):
    (system.root.parent / "far.json").write_text("{}")
    system.write(RESOLVER, resolver("base.json", "look.json", "../../far.json"))
    assert "design.outside" in system.start(ON_RESOLVER).blockers()


@pytest.mark.parametrize(
    "words", ["", "--in-place nothing.json", f"--in-place {SETTINGS}", f"{BASE} --in-place {LOOK}"]
)
def test_what_cannot_be_started_writes_nothing(system, words):
    before = system.snapshot()
    assert system.json(f"tokens start {words} --request Harbour").code == 2
    assert system.snapshot() == before


@pytest.mark.parametrize("names", [("fgColor.default", "bgColor.default"), ("ink", "paper"), "ab"])
def test_unchecked_contrast_shuts_the_gate_until_the_offered_config_is_written(system, names):
    system.path(SETTINGS).unlink()
    values = token("color", "{grey.9}"), token("color", "{grey.0}")
    system.write_tokens(LOOK, dict(zip(names, values, strict=True)))
    assert system.start().record(FIDELITY).code == 1
    [found] = [f for f in system.gate.findings if f["technique"] == "design.contrast"]
    system.write(SETTINGS, re.search("`(.*?)`", found["fix"])[1])
    system.ok("tokens seal")
    assert system.approve().ok("tokens check")["contrast"][0]["ratio"] > 14


def test_a_text_colour_that_cannot_be_measured_shuts_the_gate(system):
    system.write_tokens(LOOK, {**PURPOSES, "fgColor.link": token("color", "var(--link)")})
    assert "token.contrast-unmeasured" in system.start().blockers()


def test_tokens_with_no_colours_need_no_roles(system):
    system.write_tokens(EXTRA, GAP)
    system.start(f"tokens start --in-place {EXTRA} --request Gaps").approve()
    assert system.gate.data["approved"]


def test_exports_may_not_go_among_the_sources(system):
    system.start(ON_FOLDER).approve()
    done = system.json("tokens handoff --out ui/dist")
    assert "would be read as the design's own tokens" in done.data["error"]
    assert not system.path("ui/dist/tokens.css").exists()


def test_a_judges_packet_is_bounded_and_has_every_group_and_theme(system):
    modes = [f"mode{n}" for n in range(4)]
    for n, mode in enumerate(modes):
        many = {
            f"g{i % 30}.step-{i}": token("number", i + n, description="x" * 200)
            for i in range(1500)
        }
        system.write_tokens(f"ui/{mode}.json", many)
    system.write(RESOLVER, resolver("base.json", "look.json", modes=modes))
    system.start(ON_RESOLVER).stage("assay")
    prompt = system.prompt(FIDELITY)
    assert len(prompt) < 110_000
    assert "This is a sample" in prompt
    for line in ("g29.step-29: 29", "corner.card: 6px", "new in the theme mode3", "passes 4.5:1"):
        assert line in prompt


def test_a_subagent_judges_from_the_listing_and_must_be_told_its_own_checks(system):
    host = Host(system.start())
    prompt = system.ok(f"tokens dispatch {FIDELITY}")["prompt"]
    assert "corner.card: 6px" in system.read(re.search(r"\.vellum/objects/\w+", prompt)[0])
    bare = prompt[prompt.index("===== BEGIN the user's request") :]
    assert host.before("Agent", {"subagent_type": FIDELITY, "prompt": bare}).kind == "refuse"
    said = f"{receipt(FIDELITY)}\nEVIDENCE_RECORDED: {evidence(FIDELITY)}"
    host.subagent("foreground", FIDELITY, prompt, said)
    assert system.gate.data["assay"]["verdict"] == "approve"


def test_the_hooks_reseal_what_an_agent_edits_and_report_on_it(resolved):
    host = Host(resolved)
    assert "fgColor.default has a contrast" in host.edit(BASE, "#1b2a33", "#eeeeee").context
    host.edit(BASE, "#eeeeee", "#111111")
    host.write(RESOLVER, resolver("base.json", "look.json", "more/extra.json"))
    host.write(EXTRA, "{}")
    assert EXTRA in sealed(resolved)
    host.write(RESOLVER, resolver("base.json", "look.json"))
    assert EXTRA not in sealed(resolved)
    assert "design.seal" not in resolved.blockers()


def test_the_hooks_report_a_shell_write_and_do_not_seal_it(resolved):
    told = Host(resolved).use("Bash", {"command": "make"}, resolved.change_radius)
    assert f"The seal of {LOOK} is broken" in told.context
    assert "design.seal" in resolved.blockers()


def test_the_hooks_leave_the_persons_part_to_the_person(resolved):
    host = Host(resolved)
    assert host.may_edit(LOOK, "6", "8").kind == "pass"
    assert host.may_write(SETTINGS, "{}").kind == "ask"
    assert host.may_run(f"vellum {START}").kind == "pass"
    for line in (
        f"{START} --waive-prospects R",
        "tokens waive --reason R",
        "tokens handoff --forget a",
    ):
        assert host.may_run(f"vellum {line}").kind == "ask"
    resolved.approve().ok("tokens handoff --out web")
    assert host.may_edit(LOOK, "6", "8").kind == "ask"
    assert host.may_write("web/tokens.css", "").kind == "refuse"
    assert host.may_write("web/site.css", "").kind == "pass"
