"""The eight lines that bind a critic's receipt to one dispatch on one generation (metadata-v1)."""

import re
from collections.abc import Iterator, Mapping

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.patterns import regex
from vellum.core.wording import shortened
from vellum.desks.plan.layout import DESK
from vellum.review.rounds.receipts import parse_receipt, without_sign_off
from vellum.review.rounds.roles import Role

Header = Mapping[str, str]

# 0b9e6c1a-5d2f-4e57-9a40-7c3d1f8e2b66
UUID = regex(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
DISPATCH_ID = "DISPATCH_ID"
# The header's keys in order, each with the pattern of its value.
_FORMS = {
    "RECEIPT_VERSION": "1",
    "RUN_ID": UUID.pattern,
    "ROLE": r"[a-z-]+",
    "EVIDENCE_PATH": r"\S+",
    "PLAN_SHA256": "[0-9a-f]{64}",
    "GENERATION": "0|[1-9][0-9]*",
    "FORGE_ROUND": "[1-9][0-9]*",
    DISPATCH_ID: UUID.pattern,
}
_AGAIN = "Get a new one from its critic, who repeats the header that `vellum plan dispatch` prints."


def header_of(
    run_id: str, role: Role, sha256: str, generation: int, round_number: int, dispatch_id: str
) -> Header:
    """The header that a receipt for this dispatch must have."""
    return {
        "RECEIPT_VERSION": "1",
        "RUN_ID": run_id,
        "ROLE": role.name,
        "EVIDENCE_PATH": role.evidence_path(round_number),
        "PLAN_SHA256": sha256,
        "GENERATION": str(generation),
        "FORGE_ROUND": str(round_number),
        DISPATCH_ID: dispatch_id,
    }


def header_text(header: Header) -> str:
    return "\n".join(f"{key}: {value}" for key, value in header.items())


class ReceiptHeader:
    """The top of a receipt, beside the header that it should have."""

    def __init__(self, text: str, due: Header, file: str) -> None:
        self.due = due
        self.file = file
        self.lines = [line.rstrip() for line in without_sign_off(text).split("\n")]
        self.said: dict[str, str] = {}
        """The well-formed lines, up to the first that is not."""
        for line, (key, form) in zip(self.lines, _FORMS.items(), strict=False):
            found = re.fullmatch(f"{key}: ({form})", line)
            if not found:
                break
            self.said[key] = found[1]

    def fault(self, rule_id: str, line: int, issue: str) -> Fault:
        """Makes a fault on a line of the receipt. `issue` completes "The receipt ..."."""
        key = f"{rule_id}-{line}:{self.due['ROLE']}"
        return Fault(key, Location(self.file, line), f"The receipt {issue}.", _AGAIN)

    def mismatches(self, rule_id: str, *keys: str) -> Iterator[Fault]:
        """Yields a fault for each of these keys whose value is not the one due, if one is."""
        for line, (key, value) in enumerate(self.said.items(), 1):
            if key in keys and self.due[key] and value != self.due[key]:
                issue = f"has {key} {shortened(value)}, where {self.due[key]} is due"
                yield self.fault(rule_id, line, issue)

    @property
    def body(self) -> str:
        """The receipt with the header's lines left blank, since they are not its substance."""
        return "\n".join("" if line.partition(":")[0] in _FORMS else line for line in self.lines)


@rule("receipt.header", DESK, Severity.BLOCKER, dismissible=False)
def receipt_header(top: ReceiptHeader) -> Iterator[Fault]:
    """A critic's receipt lacks its header, or has that of another run or another text.

    From line 1, in this order and with no blank line: RECEIPT_VERSION, RUN_ID, ROLE,
    EVIDENCE_PATH, PLAN_SHA256, GENERATION, FORGE_ROUND, DISPATCH_ID, then `CHECKS:`.
    """
    count = len(top.said)
    next_line = top.lines[count] if count < len(top.lines) else ""
    missing = [key for key in _FORMS if key not in top.said]
    if missing or next_line != "CHECKS:":
        due = f"a well-formed `{missing[0]}:` line" if missing else "`CHECKS:`"
        what = f"“{shortened(next_line, 60)}”" if next_line else "nothing"
        yield top.fault("receipt.header", count + 1, f"has {what} where {due} is due")
    else:
        for number, line in enumerate(top.lines[count:], count + 1):
            key = line.partition(":")[0]
            if key in _FORMS:
                yield top.fault("receipt.header", number, f"repeats {key}")
                break
    yield from top.mismatches("receipt.header", "RUN_ID", "PLAN_SHA256")


@rule("receipt.role-path", DESK, Severity.BLOCKER, dismissible=False)
def receipt_role_path(top: ReceiptHeader) -> Iterator[Fault]:
    """A receipt's role, round or evidence path is not that of the reviewer who gave it."""
    return top.mismatches("receipt.role-path", "ROLE", "EVIDENCE_PATH", "FORGE_ROUND")


@rule("receipt.generation", DESK, Severity.BLOCKER, dismissible=False)
def receipt_generation(top: ReceiptHeader) -> Iterator[Fault]:
    """A receipt is about another generation of the plan than its dispatch was.

    Every reseal begins a generation, even one that brings back an earlier text.
    """
    return top.mismatches("receipt.generation", "GENERATION")


@rule("dispatch.id", DESK, Severity.BLOCKER, dismissible=False)
def dispatch_id(top: ReceiptHeader, problem: str = "") -> Iterator[Fault]:
    """A dispatch id is unknown, late, or used already.

    `vellum plan dispatch ROLE` gives out an id before the critic starts. It is good for one try,
    by that role, on that generation, in that round.
    """
    if problem:
        role = top.due["ROLE"]
        fix = f"`vellum plan dispatch {role}` prints a prompt with a new one; pass it on unchanged."
        yield Fault(f"dispatch.id:{role}", Location(top.file), problem, fix)
    yield from top.mismatches("dispatch.id", DISPATCH_ID)


def header_faults(top: ReceiptHeader) -> list[Finding]:
    """What is wrong with a receipt's header, apart from its dispatch id."""
    return [*receipt_header(top), *receipt_role_path(top), *receipt_generation(top)]


def receipt_faults(top: ReceiptHeader, role: Role) -> list[Finding]:
    """All that is wrong with a critic's receipt: its header, its dispatch id and its answers."""
    judged = parse_receipt(top.body).faults(list(role.checks), top.file)
    return [*header_faults(top), *dispatch_id(top), *judged]
