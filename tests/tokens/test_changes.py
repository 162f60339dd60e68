"""After a hand-off: the difference, its review alone, and `tokens ship`."""

import json

import pytest

from tests.tokens.designs import (
    CONFIG,
    FIDELITY,
    FOLDER,
    HARMONY,
    JUDGES,
    RIGOR,
    SPEC,
    TOKENS,
    receipt,
    token,
    tokens_text,
)
from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.core.checks.errors import VellumError
from vellum.desks.tokens.runs.design import Design
from vellum.review.launch import launch
from vellum.review.rounds.reviews import review_for

CSS, MANIFEST = "web/tokens.css", "web/manifest.json"
MANY = {f"step.g{n // 30}.n{n}": token("dimension", f"{n}px") for n in range(1500)}


def radius(project, amount, more=None):
    changes = {"radius.card": token("dimension", f"{amount}px"), **(more or {})}
    project.write(TOKENS, tokens_text(changes))


def ship(project, replies=None, flags="--yes"):
    project.will_say(replies)
    return project.json(f"tokens ship {flags} --command", project.command)


def prompt(project, role):
    return project.desk.read(f"{role}.prompt")


@pytest.fixture
def handed(approved):
    approved.ok("tokens handoff --to css,ts --out web")
    return approved


@pytest.fixture
def changed(handed):
    radius(handed, 8)
    return handed


class Person(Face):
    can_ask = True

    def __init__(self, says, meanwhile=lambda: None):
        self.says, self.meanwhile, self.shown, self.asked = says, meanwhile, [], []

    def show(self, blocks):
        self.shown += blocks

    def confirm(self, question):
        self.asked.append((question, repr(self.shown)))
        self.meanwhile()
        return self.says


def ship_with(project, person):
    project.will_say()
    return run_command(["tokens", "ship", "--command", project.command], project.root, person)


def test_before_a_hand_off_there_is_no_change(approved):
    for verb in ("diff", "ship --yes"):
        done = approved.json(f"tokens {verb}")
        assert (done.code, "tokens handoff" in done.out) == (2, True)


def test_edits_add_up_and_the_spec_and_config_are_part_of_it(changed):
    changed.ok("tokens seal")
    radius(changed, 10)
    changed.append(SPEC, "Cards are rounder.\n")
    changed.write(CONFIG, json.dumps({"profile": "open"}))
    before = changed.snapshot()
    out = changed.run("tokens diff").out
    for said in ("radius.card: 6px → 10px", "+Cards are rounder.", 'profile: (none) → "open"'):
        assert said in out
    assert changed.snapshot() == before


def test_gate_and_status_name_the_one_command(changed):
    assert "`vellum tokens ship`" in changed.gate.data["message"]
    assert "`vellum tokens ship`" in changed.run("status").out


def test_one_command_hands_it_off_as_last_time_and_the_record_says_of_what(changed):
    first = json.loads(changed.read(MANIFEST))
    done = ship(changed)
    assert (done.code, done.data["stopped_at"]) == (0, None)
    assert "--radius-card: 8px" in changed.read(CSS)
    manifest = json.loads(changed.read(MANIFEST))
    assert manifest["outputs"].keys() == first["outputs"].keys()
    assert "change_of" not in first
    assert json.loads(changed.read(f".vellum/objects/{manifest['change_of']['manifest']}")) == first
    assert [each["role"] for each in manifest["receipts"] if "change_of" in each] == list(JUDGES)
    assert changed.run("provenance").out.count("of the change since the hand-off of") == 3
    assert not changed.json("tokens diff").data["changed"]

    radius(changed, 12)
    assert ship(changed).code == 0
    assert "8px → 12px" in prompt(changed, RIGOR)
    assert json.loads(changed.read(MANIFEST))["change_of"] != manifest["change_of"]


def test_with_nothing_changed_it_writes_nothing_unless_an_export_is_gone(handed):
    before = handed.snapshot()
    assert "Nothing has changed" in ship(handed).data["message"]
    assert handed.snapshot() == before
    handed.path(CSS).unlink()
    assert ship(handed).code == 0
    assert "--radius-card: 6px" in handed.read(CSS)


def test_the_prompt_for_one_radius_among_many_tokens_is_short(prospected):
    radius(prospected, 6, MANY)
    prospected.write(SPEC, prospected.read(SPEC).replace("The color", "Each step and the color"))
    prospected.ok("tokens seal")
    prospected.pass_reviews()
    prospected.ok("tokens approve")
    prospected.ok("tokens handoff")
    radius(prospected, 6, {**MANY, "step.g3.n100": token("dimension", "7px")})
    assert ship(prospected).code == 0
    for role in JUDGES:
        said = prompt(prospected, role)
        assert len(said.split()) < 700
        assert "step.g3.n100: 100px → 7px" in said
        assert "step.g3.n101: 101px" in said
        assert "You judge the change" in said
        assert "n700" not in said


def test_a_failed_check_stops_it_before_the_seal(handed):
    radius(handed, 8, {"color.text.default": token("color", "#eeeeee")})
    before = handed.snapshot()
    done = ship(handed)
    assert (done.code, done.data["stopped_at"]) == (1, "check")
    assert done.data["difference"]["contrast"][0]["after"]["ok"] is False
    assert handed.snapshot() == before
    handed.write(TOKENS, "{")
    assert ship(handed).data["stopped_at"] == "check"
    assert handed.json("tokens diff").code == 1


def test_a_reject_stops_it_and_its_finding_is_put_to_the_judge_after_a_revision(changed):
    done = ship(changed, {HARMONY: receipt(HARMONY, "REJECT")})
    assert (done.code, done.data["stopped_at"]) == (1, "review")
    assert "Too warm." in done.out
    assert "revise the change" in done.data["message"]
    assert ship(changed).code == 1
    assert "--radius-card: 6px" in changed.read(CSS)

    radius(changed, 7)
    assert ship(changed).code == 0
    for said in ("6px → 7px", "8px → 7px", "O1. Too warm."):
        assert said in prompt(changed, HARMONY)


def test_three_rejects_are_a_deadlock_that_only_continue_lifts(handed):
    for amount in (7, 8, 9):
        radius(handed, amount)
        assert ship(handed, {FIDELITY: receipt(FIDELITY, "REJECT")}).code == 1
    radius(handed, 10)
    assert "deadlocked" in ship(handed).data["message"]
    handed.ok("tokens continue --reason Close")
    assert ship(handed).code == 0


def test_it_goes_on_from_recorded_reviews_and_needs_a_yes(changed):
    assert FIDELITY in changed.json("tokens ship --yes").data["message"]
    asked = changed.json(f"tokens dispatch {FIDELITY}").data["prompt"]
    assert "radius.card: 6px → 8px" in asked
    changed.pass_reviews([FIDELITY, HARMONY])
    assert changed.json("tokens ship --yes").data["stopped_at"] == "review"
    changed.pass_reviews([RIGOR])
    assert changed.json("tokens ship").data["stopped_at"] == "approval"
    assert "--radius-card: 6px" in changed.read(CSS)
    assert "radius.card: 6px → 8px" in changed.run("tokens gate").out
    assert "radius.card: 6px → 8px" in changed.run("tokens approve").out
    changed.ok("tokens ship")
    assert "--radius-card: 8px" in changed.read(CSS)


def test_after_a_reader_fails_only_that_role_is_asked_again(changed):
    assert ship(changed, {RIGOR: "Fine."}).code == 2
    changed.desk.path(f"{HARMONY}.prompt").unlink()
    assert ship(changed).code == 0
    assert not changed.desk.path(f"{HARMONY}.prompt").exists()


def test_the_person_is_asked_after_the_difference_and_the_verdicts(changed):
    person = Person(says=False)
    assert not ship_with(changed, person).ok
    [(_, seen)] = person.asked
    for said in ("6px → 8px", f"{RIGOR}: APPROVE", "Name the ticket."):
        assert said in seen
    assert "--radius-card: 6px" in changed.read(CSS)
    assert ship_with(changed, Person(says=True)).ok
    assert "--radius-card: 8px" in changed.read(CSS)


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_yes_covers_no_edit_made_while_the_question_stood(changed, is_sealed):
    def edit():
        radius(changed, 40)
        if is_sealed:
            changed.ok("tokens seal")
            changed.pass_reviews()

    assert not ship_with(changed, Person(True, edit)).ok
    assert not changed.gate.data["approved"]


def test_a_subagent_must_be_given_the_change_to_the_digit(changed):
    changed.ok("tokens seal")
    printed = changed.json(f"tokens dispatch {FIDELITY}").data["prompt"]

    def start(text):
        return launch(review_for(Design, changed.root, FIDELITY, text), text)

    with pytest.raises(VellumError, match="does not show what has changed"):
        start(printed.replace("6px → 8px", "6px → 7px"))
    assert not start(printed).access.work


def test_a_long_change_reaches_a_subagent_as_a_file_with_check_words(handed):
    radius(handed, 6, {name.replace("step", "spacing"): node for name, node in MANY.items()})
    handed.ok("tokens seal")
    printed = handed.json(f"tokens dispatch {FIDELITY}").data["prompt"]
    ticket = launch(review_for(Design, handed.root, FIDELITY, printed), printed)
    assert len(printed) < 4000
    assert ticket.proof.words
    assert "n1499: added" in "".join(map(handed.read, ticket.access.packet))


def test_a_new_run_or_a_lost_copy_has_the_whole_design_reviewed(changed):
    kept = json.loads(changed.read(MANIFEST))["inputs"][TOKENS]
    changed.path(f".vellum/objects/{kept}").unlink()
    assert changed.json("tokens diff").code == 2
    assert ship(changed).code == 0
    assert '"spacing"' in prompt(changed, RIGOR)
    assert "change_of" not in json.loads(changed.read(MANIFEST))

    radius(changed, 9)
    changed.ok(f"tokens start {FOLDER} --request Afresh")
    assert "8px → 9px" in changed.run("tokens diff").out
    assert ship(changed).code == 2
