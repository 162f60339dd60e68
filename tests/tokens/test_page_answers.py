"""`tokens packet`, and `tokens record` of what comes back."""

import html
import re

import pytest

from tests.tokens.designs import FIDELITY, FOLDER, HARMONY, JUDGES, RIGOR, SPEC, evidence
from tests.tokens.reviewers import message, part, record, send


def refused(studio, text, code, *options):
    before = studio.snapshot()
    done = record(studio, text, *options)
    assert done.code == code, done.out
    assert studio.snapshot() == before
    return done.out


def test_one_page_takes_a_design_through_all_three_judges(prospected):
    sent = send(prospected)
    assert sent["roles"] == list(JUDGES)
    prospected.assert_shut("design.assay")
    assert record(prospected, message(sent)).code == 0
    receipts = prospected.gate.data["receipts"][-3:]
    assert {(r["reader"], r["known_by"], r["verdict"]) for r in receipts} == {
        ("Ann", "attested", "APPROVE")
    }
    prospected.ok("tokens approve")
    assert "Every judge has approved" in prospected.json("tokens packet --reader Ann").out


def test_no_page_goes_out_before_its_turn(opened):
    assert opened.json("tokens packet --reader Ann").code == 1
    assert "There is no judge" in opened.json("tokens packet vein-reader --reader Ann").out
    assert not opened.path("export").exists()


def test_the_panel_waits_for_the_assay(prospected):
    assert prospected.json(f"tokens packet {HARMONY} --reader Ann").code == 1
    sent = send(prospected)
    panel = message(sent, part(HARMONY), part(RIGOR))
    assert "waits for the fidelity-critic" in refused(prospected, panel, 1)
    assert record(prospected, message(sent), FIDELITY).code == 0
    prospected.assert_shut("design.panel")
    assert record(prospected, message(sent)).code == 0
    assert prospected.gate.code == 0


def test_an_answer_to_an_older_version_never_counts(prospected):
    sent = send(prospected)
    prospected.append(SPEC, "Revised.\n")
    assert "has been edited since" in refused(prospected, message(sent), 1)
    prospected.ok("tokens seal")
    for options in ((), (FIDELITY, "--reader", "Ann")):
        assert "older version" in refused(prospected, message(sent), 1, *options)
    prospected.assert_shut("design.assay")


def test_a_page_of_an_earlier_run_counts_in_no_later_one(prospected):
    sent = send(prospected)
    prospected.ok(f"tokens start {FOLDER} --request Again")
    refused(prospected, message(sent), 1)
    assert "page of run 1" in refused(prospected, message(sent), 2, "--run", "2")


def test_a_page_counts_once_but_a_reject_may_follow(prospected):
    sent = send(prospected)
    record(prospected, message(sent))
    assert "recorded already" in refused(prospected, message(sent), 2)
    second_thoughts = message(sent, part(FIDELITY), part(HARMONY, "REJECT"))
    assert record(prospected, second_thoughts).code == 1
    assert "recorded already" in refused(prospected, second_thoughts, 2)
    prospected.ok("tokens continue --reason Taste")
    assert "recorded already" in refused(prospected, message(sent), 2)
    prospected.assert_shut("design.assay")


def test_after_a_neighbours_reject_only_findings_are_taken(prospected):
    prospected.pass_reviews([FIDELITY])
    ann, bob = send(prospected, HARMONY), send(prospected, RIGOR, reader="Bob")
    record(prospected, message(ann, part(HARMONY, "REJECT")))
    assert "is over" in refused(prospected, message(bob, part(RIGOR)), 1)
    assert (
        record(prospected, message(bob, part(RIGOR, "REJECT", R3="no, 12px is missing"))).code == 1
    )
    prospected.revise()
    again = send(prospected)
    assert prospected.read(again["written"][0]).count('data-label="O1"') == 2
    assert "O1 is not answered" in refused(prospected, message(again), 2)
    met = (part(role, O1="met, it is cooler") for role in (HARMONY, RIGOR))
    assert record(prospected, message(again, part(FIDELITY), *met)).code == 0
    assert prospected.gate.code == 0


def test_a_forwarded_page_is_recorded_under_whoever_answered(prospected):
    record(prospected, message(send(prospected)), "--reader", "Bob")
    assert prospected.gate.data["receipts"][-1]["reader"] == "Bob"


def test_a_name_is_no_part_of_the_receipts_form(prospected):
    assert record(prospected, message(send(prospected, reader="```"))).code == 0
    assert prospected.gate.code == 0


def test_the_pages_own_form_is_read_from_a_wrapped_and_quoted_mail(prospected):
    page = prospected.read(send(prospected, FIDELITY)["written"][0])
    form = html.unescape(re.search('<pre class="card">(.*?)</pre>', page, re.DOTALL)[1])
    assert "holds no answers" in refused(prospected, form, 2)
    filled = re.sub(r"(?m)^(F\d:)$", r"\1 Yes. It is\n#b4451f, as on\n\nthe signs", form)
    filled = filled.replace("Must fix:", "Must fix: none").replace("Verdict:", "Verdict:\napproved")
    quoted = "".join(f"> {line}\n" for line in form.splitlines())
    done = record(prospected, f"Hello,\n\n{filled}\n\nBest, Ann\n\n{quoted}")
    assert done.code == 0, done.out
    assert "- F6: YES — It is #b4451f, as on the signs\n" in prospected.read(evidence(FIDELITY))


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (part(FIDELITY, F2=""), "answers.txt:5: As fidelity-critic: F2 is not answered"),
        (part(FIDELITY, F2="yes"), "gives no reason"),
        (part(FIDELITY, F2="nothing to add"), "F2 needs YES, NO or N/A"),
        (part(FIDELITY, F2="yes/no, hard to say"), "F2 needs YES, NO or N/A"),
        (part(FIDELITY, F2="no, too warm"), "yet F2 is NO"),
        (part(FIDELITY, **{"Must fix": "The link."}), "yet something must be fixed"),
        (part(FIDELITY, **{f"F{n}": "n/a, none" for n in range(1, 7)}), "no question has a YES"),
        (part(FIDELITY, "REJECT", **{"Must fix": ""}), "nothing says what to fix"),
        (part(FIDELITY, "approve, if you must"), "just APPROVE or REJECT"),
        (part(FIDELITY) + "Verdict: REJECT\n", "answered twice"),
        (part(FIDELITY, H1="no, too warm"), "no question H1"),
        (part(FIDELITY) + part("color-critic"), "no part color-critic"),
        ("F1: no, too warm\n" + part(FIDELITY), "belongs to no part"),
        (part(FIDELITY) + "Page code: 00000000\n", "more than one page"),
    ],
)
def test_a_faulty_message_is_told_with_its_line(prospected, said, told):
    assert told in refused(prospected, message(send(prospected), said), 2)


def test_a_file_that_answers_no_page_of_this_project(prospected):
    assert "was sent from here" in refused(prospected, message({"page": "0123abcd"}), 2)
    assert "ROLE --reader NAME" in refused(prospected, "It looks fine to me.", 2)
