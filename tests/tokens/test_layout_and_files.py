"""A change of layout alone needs no judge, and a change that loses an exported file says so."""

import json

import pytest

from tests.tokens.designs import FIDELITY, receipt, token
from tests.tokens.systems import LOOK, OUT, System
from tests.tokens.test_verify import faults

RESOLVER, DARK = "ui/ui.resolver.json", "ui/dark.json"


def with_themes(system, *names):
    sources = {"light": [], "dark": [{"$ref": "dark.json"}], "dim": [{"$ref": "dark.json"}]}
    resolver = {
        "version": "2025.10",
        "sets": {"all": {"sources": [{"$ref": "base.json"}, {"$ref": "look.json"}]}},
        "modifiers": {"mode": {"contexts": {n: sources[n] for n in names}, "default": "light"}},
        "resolutionOrder": [{"$ref": "#/sets/all"}, {"$ref": "#/modifiers/mode"}],
    }
    system.write(RESOLVER, json.dumps(resolver))


@pytest.fixture
def shipped(tmp_path):
    system = System(tmp_path / "system").write_system()
    system.write_tokens(DARK, {f"shade.s{n}": token("color", f"#1111{n}") for n in range(10, 50)})
    with_themes(system, "light", "dark", "dim")
    system.start(f"tokens start --in-place {RESOLVER} --request Harbour").approve()
    system.ok("tokens handoff --to css,ts")
    return system


def reformat(system, **options):
    system.write(LOOK, json.dumps(json.loads(system.read(LOOK)), **options))


def test_a_new_layout_needs_the_persons_approval_alone(shipped):
    for options in ({"indent": 4}, {"sort_keys": True}):
        earlier = shipped.read(f"{OUT}/manifest.json")
        reformat(shipped, **options)
        done = shipped.json("tokens ship")
        assert (done.data["stopped_at"], "no judge is needed" in done.out) == ("approval", True)
        assert faults(shipped)
        assert shipped.json("tokens handoff").code == 1
        shipped.ok("tokens ship --yes")
        assert faults(shipped) == []
        since = json.loads(shipped.read(f"{OUT}/manifest.json"))["layout_only"]["since"]
        assert shipped.read(f".vellum/objects/{since['manifest']}") == earlier
    assert "no judge needed" in shipped.run("provenance").out

    shipped.change_radius()
    assert shipped.json("tokens ship --yes").data["stopped_at"] == "review"
    shipped.change_radius(6)
    reformat(shipped, sort_keys=True)
    assert faults(shipped) == []


def test_another_order_of_themes_needs_the_judges(shipped):
    with_themes(shipped, "light", "dim", "dark")
    assert shipped.json("tokens ship --yes").data["stopped_at"] == "review"


def test_a_new_layout_is_no_way_round_a_reject(shipped):
    reformat(shipped, indent=4)
    shipped.ok("tokens seal")
    shipped.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    shipped.ok("tokens continue --reason Again")
    reformat(shipped, indent=3)
    assert shipped.json("tokens ship --yes").data["stopped_at"] == "review"


def test_files_that_go_or_are_renamed_would_break_a_consumer(shipped):
    with_themes(shipped, "light", "dark")
    first = shipped.ok("tokens diff")["breaking"][0]
    assert first["issue"] == f"{OUT}/tokens_dim.ts is gone."

    with_themes(shipped, "light")
    first = shipped.ok("tokens diff")["breaking"][0]
    assert f"{OUT}/tokens_light.ts" in first["names"]
    assert first["issue"].endswith("the ts export is now tokens.ts.")
    assert "shade: 40 tokens → (none)" in shipped.run("tokens diff").out
    assert "#111149" in shipped.run("tokens diff --all").out
    shipped.ok("tokens seal")
    shipped.approve().ok("tokens handoff")
    assert not any(shipped.path(name).exists() for name in first["names"])
