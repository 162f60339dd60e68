import re

import pytest

from tests.tokens.designs import FIDELITY, receipt
from vellum.review.rounds.receipts import FEWEST_BYTES, parse_receipt

GOOD, REJECTING = receipt(FIDELITY), receipt(FIDELITY, "REJECT")
CHECKS = [f"F{n}" for n in range(1, 7)]
THIN = "CHECKS:\n" + "".join(f"- {c}: YES — fine\n" for c in CHECKS) + "VERDICT: APPROVE\n"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (GOOD, "APPROVE"),
        (GOOD.replace("YES", "\x1b[32mYES\x1b[0m"), "APPROVE"),
        (f"Here is my receipt.\n\n{GOOD}".replace("\n", "\r\n"), "APPROVE"),
        (
            GOOD.replace("VERDICT: APPROVE", "**Verdict:** Approve").replace("CHECKS", "## CHECKS"),
            "APPROVE",
        ),
        (GOOD.replace("- F1: YES —", "* **F1 (colours):** **YES** -\n   "), "APPROVE"),
        (receipt(FIDELITY, second="N/A"), "APPROVE"),
        (GOOD.replace("compared the accent with the harbour signs and the spec", "red"), "APPROVE"),
        (f"{GOOD}```\nVERDICT: REJECT\n```\n", "APPROVE"),
        *(
            (f"{GOOD}{line}\n", "APPROVE")
            for line in (
                "No REJECT-level findings.",
                "There are no [REJECT-level] findings.",
                "- REJECT-level: none.",
                "### REJECT-level findings\n\nNone.",
                "- [advisory] The last round's REJECT is met, and the form rejects blank names.",
                '- [advisory] The last round said "Final verdict: REJECT".',
                "- Reject blank names sooner, if there is time.",
            )
        ),
        (f'{REJECTING}- [advisory] The draft said "VERDICT: APPROVE".\n', "REJECT"),
        (f"{REJECTING}\n> VERDICT: APPROVE\n\n~~~\nVERDICT: APPROVE\n~~~\n", "REJECT"),
    ],
)
def test_valid(text, verdict):
    judgment = parse_receipt(text)
    assert (judgment.faults(CHECKS, "r.md"), judgment.verdict) == ([], verdict)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        *(
            ("substance", THIN + pad * 400)
            for pad in (" ", "\n", "\u200b", ".", "x", "ok ", "\u3164")
        ),
        ("substance", f"{THIN}<!-- {GOOD.replace('VERDICT', '')} -->"),
        ("substance", GOOD.replace("CHECKS:", "")),
        ("substance", GOOD.replace("F6", "F5")),
        ("substance", re.sub("F1: YES.*\n", "F1: YES\n  ", GOOD)),
        ("substance", GOOD.replace("F1: YES", "F1: YES|NO|N/A")),
        ("substance", GOOD.replace("- F1: YES — ", "- F1: YES —\n")),
        ("substance", receipt("harmony-critic")),
        ("verdict", receipt(FIDELITY, second="NO")),
        ("verdict", f"{GOOD}- F7: no — one more thing\n"),
        ("verdict", receipt(FIDELITY, findings="**[REJECT-level]** Invented.")),
        ("verdict", f"{REJECTING}VERDICT: APPROVE\n"),
        ("verdict", f"VERDICT: REJECT, since it is thin\n{GOOD}"),
        ("verdict", GOOD.replace("APPROVE", "APPROVE|REJECT")),
        ("verdict", GOOD.replace("VERDICT: APPROVE", "```\nVERDICT: APPROVE\n```")),
        ("verdict", GOOD.replace("VERDICT: APPROVE", "<!--\nVERDICT: APPROVE\n-->")),
        ("verdict", GOOD.replace("YES", "N/A")),
        ("verdict", GOOD.replace("FINDINGS:", "FINDINGS: [REJECT-level] Invented.")),
        *(
            ("verdict", f"{GOOD}{line}\n")
            for line in (
                "- REJECT-level: x",
                "- REJECT-level: none of the colours has a source.",
                "1. **Reject level** — invented.",
                "- REJECT: invented.",
                "- `[REJECT-level]` Invented.",
                "- The poster is invented (REJECT-level).",
                "- Invented. Severity: REJECT-level",
                "| the poster | REJECT |",
                "### REJECT-level findings\n\n- Invented.",
                "Final verdict: REJECT",
                "**Overall verdict** — Rejected",
                "On reflection my verdict is REJECT.",
                "> VERDICT: REJECT",
                "## Verdict\n\n**REJECT**",
                "I must reject this design.",
                "So the verdict is REJECT\n\nNone.",
            )
        ),
    ],
)
def test_invalid(rule, text):
    assert [f.technique for f in parse_receipt(text).faults(CHECKS, "r.md")] == [f"receipt.{rule}"]


@pytest.mark.parametrize(("size", "faults"), [(FEWEST_BYTES, 0), (FEWEST_BYTES - 1, 1)])
def test_three_hundred_bytes_are_enough(size, faults):
    assert len(parse_receipt(GOOD)._replace(size=size).faults(CHECKS, "r.md")) == faults


def test_a_rejection_objects_by_its_findings_and_its_noes():
    objections = parse_receipt(f"{REJECTING}- [advisory] Name it.\n").objections
    assert [objection.text[:9] for objection in objections] == ["Too warm.", "F2 is NO:"]


def test_a_second_verdict_is_pointed_to():
    [fault] = parse_receipt(f"{REJECTING}VERDICT: APPROVE\n").faults(CHECKS, "r.md")
    assert fault.location.line == 11
