"""Two designs in one project: neither takes the other's folder, or a command meant for it."""

import pytest

from tests.tokens.designs import HARMONY, JUDGES, receipt, token
from tests.tokens.systems import START, System
from tests.tokens.test_changes import Person, ship
from tests.tokens.test_verify import faults
from vellum.cli.running import run_command
from vellum.core.storage.files import Files
from vellum.desks.tokens.desk import TokensDesk
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.lookup import find
from vellum.tui.design.tokens_forms import design_forms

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


@pytest.fixture
def both(second):
    second.ok("tokens handoff --out mk")
    return second


class Chooser(Person):
    def __init__(self, name, says=False):
        super().__init__(says)
        self.name = name

    def ask(self, questions):
        return {question.name: self.name for question in questions}


def banner(system):
    return TokensDesk(Files(system.root)).banner()[1:]


def test_the_older_designs_change_is_the_one_that_is_meant(both):
    assert banner(both) == (("ads",), True, "handed off")
    both.change_radius()
    assert banner(both)[:2] == (("ui",), False)
    assert "6px → 8px" in both.run("tokens diff").out
    assert both.run("tokens check").out.startswith("Design: ui\n")
    assert both.run("tokens approve").out.startswith("Design: ui\n")
    assert both.ok("tokens decline")["message"].startswith("You declined this change")
    both.ok("tokens continue --reason Oops")
    assert "ui" in both.ok("tokens packet --reader Sam")["written"][0]
    assert ship(both).code == 0
    assert "--corner-card: 8px" in both.read("web/tokens.css")
    assert faults(both) == []
    assert both.ok("tokens ship")["other_designs"] == []


def test_the_older_designs_change_goes_through_step_by_step(both):
    both.change_radius()
    both.ok("tokens seal")
    assert "6px → 8px" in both.ok(f"tokens dispatch {JUDGES[0]}")["prompt"]
    both.approve().ok("tokens handoff")
    assert faults(both) == []


def test_with_two_changes_it_asks_which(both):
    both.change_radius()
    gap(both, 4)
    both.write("review.md", receipt(HARMONY))
    before = both.snapshot()
    record = f"record {HARMONY} review.md --reader Sam"
    for verb in ("diff", "ship --yes", "decline", "approve", "packet --reader Sam", record):
        assert "`--run ads` or `--run ui`" in both.json(f"tokens {verb}").data["error"]
    assert not run_command(["tokens", "decline"], both.root, Chooser("")).ok
    assert both.snapshot() == before
    done = run_command(["tokens", "decline"], both.root, Chooser("ui"))
    assert "You declined this change" in done.message
    [other] = done.data["other_designs"]
    assert (other["name"], "ship --run 2" in other["next"]) == ("ads", True)


def test_a_new_design_keeps_its_commands_but_a_decline_is_not_guessed(second):
    second.change_radius()
    assert second.json("tokens decline").code == 2
    assert "6px → 8px" in second.run("tokens diff").out
    said = second.run("tokens handoff --out mk").out
    assert "Handed off ads" in said
    assert "The design ui needs work" in said


def test_all_is_not_well_while_another_designs_export_is_edited(both):
    both.append("web/tokens.css", "a {}\n")
    for verb in ("ship --yes", "diff", "gate"):
        assert "The design ui needs work" in both.run(f"tokens {verb}").out
    assert banner(both) == (("ui",), False, "hand-off out of date")


def test_a_design_that_is_handed_off_is_ended_only_on_purpose(both):
    before = both.snapshot()
    for options in ("", "--whole"):
        assert "Say which" in both.json(f"tokens decline {options}").data["error"]
    assert "decline --whole --run 1" in both.json("tokens decline --run ui").data["error"]
    assert not run_command(["tokens", "decline"], both.root, Chooser("ui", says=False)).ok
    assert both.snapshot() == before
    assert run_command(["tokens", "decline"], both.root, Chooser("ui", says=True)).ok
    gap(both, 4)
    both.ok("tokens decline --whole")
    assert [found[0] for found in faults(both)] == ["design.declined"] * 2


def test_the_apps_form_ends_a_design_only_if_it_says_so(both):
    def forms():
        return design_forms(find(Design, Files(both.root), "ui"))

    form = forms()["decline"](None)
    assert (form.title, "--whole" in form.job({}).words) == ("Decline all of ui", True)
    both.change_radius()
    assert "decline" not in forms()
