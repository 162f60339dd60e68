"""Two designs in one project: neither takes the other's folder, or a command meant for it."""

import pytest

from tests.tokens.designs import token
from tests.tokens.systems import START, System
from tests.tokens.test_verify import faults

ADS = "ads/ads.json"


def gap(system, amount):
    system.write_tokens(ADS, {"gap": token("dimension", f"{amount}px")})


@pytest.fixture
def second(tmp_path):
    """`ui` is handed off to `web`, and the newer `ads` is approved."""
    system = System(tmp_path / "system").write_system().start().approve()
    system.ok("tokens handoff --to css,ts --out web")
    gap(system, 3)
    return system.start(f"tokens start --in-place {ADS} --request Ads").approve()


def test_a_folder_is_refused_to_another_design_even_when_emptied(second):
    for _ in range(2):
        before = second.snapshot()
        done = second.json("tokens handoff --out web/../web")
        assert done.code == 2
        assert "web belongs to the design ui (run 1)" in done.data["error"]
        assert "handoff --out web --replace" in done.data["error"]
        assert second.snapshot() == before
        for path in second.path("web").iterdir():
            path.unlink()
    second.ok("tokens handoff --out web/ads")
    second.start(START).approve().ok("tokens handoff --out web")
    assert faults(second) == []


def test_a_design_is_replaced_on_purpose_and_the_advice_ends(second):
    said = second.ok("tokens handoff --out web --replace")["message"]
    assert "It replaces ui in web" in said
    assert "`vellum tokens decline --run 1`" in said
    assert "gap" in second.read("web/tokens.ts")
    assert not list(second.root.rglob("kept-*"))
    assert [found[0] for found in faults(second)] == ["design.handoff"]
    assert second.json("tokens handoff --out web --run ui").code == 2
    second.ok("tokens decline --run 1")
    assert faults(second) == []


def test_a_forgotten_folder_is_free(second):
    second.ok("tokens handoff --forget web --run ui")
    second.ok("tokens handoff --out web")


def test_a_conflicted_export_is_kept_where_no_build_finds_it(second):
    conflicted = f"<<<<<<< HEAD\n{second.read('web/tokens.ts')}=======\n>>>>>>> other\n"
    second.write("web/tokens.ts", conflicted)
    [told] = second.json("tokens ship --run ui").findings
    copy = told["location"]["file"]
    assert (copy.startswith(".vellum/kept/"), copy.endswith("tokens.ts.txt")) == (True, True)
    assert (second.read(copy), second.read(".vellum/kept/.gitignore")) == (conflicted, "*\n")
    left = sorted(path.name for path in second.path("web").iterdir())
    assert left == ["manifest.json", "tokens.css", "tokens.ts"]
