"""Getting receipts: from a reader's command, or from a person."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from vellum.core import review
from vellum.core.change import Change
from vellum.core.errors import VellumError
from vellum.core.files import read_given
from vellum.core.finding import Severity
from vellum.core.gate import Check
from vellum.core.journal import Recorder
from vellum.core.outcome import Outcome
from vellum.core.panel import Sitting, run_together
from vellum.core.receipts import APPROVE, parse_receipt, substance, without_sign_off
from vellum.core.review import Dispatch, Receipt
from vellum.core.runner import Supervision
from vellum.core.settings import Reader
from vellum.core.wording import did_you_mean, listed
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.lookup import refuse_unless, require_live, working_on
from vellum.tokens.runs.prompts import command_prompt, reports_for
from vellum.tokens.runs.roles import BRIEF, PROSPECT, ROLES, Role
from vellum.tokens.runs.seats import FEWEST_REPORT_BYTES, REPORTED, Seat
from vellum.tokens.runs.summary import next_step


def role_named(name: str) -> Role:
    if name not in ROLES:
        fix = f"{did_you_mean(name, ROLES)}The roles are {listed(ROLES)}."
        raise VellumError(f"There is no role {name}.", fix)
    return ROLES[name]


def require_due(change: Change, design: Design, seat: Seat) -> None:
    """Also puts back the reports that it is to read, which a clone or a later run may lack."""
    require_live(design)
    refuse_unless(f"The {seat.role.name} was not dispatched.", *design.prerequisites(seat.role))
    if seat.holds:
        cause = f"The {seat.role.name} has given its receipt, and it stands."
        raise VellumError(cause, "`vellum tokens gate` shows what is due.")
    for report in reports_for(design, seat):
        change.write(report.path, report.reply(report.standing).encode())


def send(
    change: Change, design: Design, seat: Seat, route: str, reader: str, **details: object
) -> Dispatch:
    require_due(change, design, seat)
    role = seat.role
    return design.run.dispatch(
        change, role.stage, role.name, route=route, reader=reader, evidence=seat.path, **details
    )


def read_receipt(role: Role, reply: str) -> Receipt:
    """Raises unless the reply is a report, or a valid receipt."""
    text = without_sign_off(reply.lstrip("\ufeff"))
    if not role.checks:
        if substance(text) < FEWEST_REPORT_BYTES:
            raise VellumError(
                f"The report has less than {FEWEST_REPORT_BYTES} bytes.", "Try again."
            )
        return Receipt(text, REPORTED, True)
    judgment = parse_receipt(text)
    if faults := judgment.faults(list(role.checks), ""):
        raise VellumError(" ".join(fault.issue for fault in faults), "The round is still open.")
    return Receipt(text, judgment.verdict, judgment.verdict == APPROVE)


def file_receipt(
    change: Change, design: Design, sent: Dispatch, receipt: Receipt, known_by: str
) -> None:
    recorder = Recorder(change, design.run.stream)
    review.complete(recorder, sent, receipt, known_by=known_by, reader=sent.reader)
    change.write(ROLES[sent.role].evidence_path(sent.details["round"]), receipt.reply.encode())


def after_receipts(design: Design, said: dict[str, str], written: Sequence[str]) -> Outcome:
    """`said` has each role's verdict, and `design` is as it stands with them."""
    lines = [f"{role}: {verdict}" for role, verdict in sorted(said.items())]
    ok = all(design.seats[role].holds for role in said)
    findings = () if ok else design.deadlock_check.findings
    if not ok and set(said.values()) == {APPROVE}:
        lines.append("The design changed while it was being judged, so this does not count.")
    return Outcome(
        "\n".join((*lines, next_step(design))), tuple(dict.fromkeys(written)), findings, ok
    )


def run_stage(
    root: Path, stage: str, reader: Reader, supervision: Supervision, wanted: str | None = None
) -> Outcome:
    """Runs the stage's empty seats side by side, after the brief if that is among them."""
    said: dict[str, str] = {}
    written: list[str] = []

    def keep(sent: Dispatch, receipt: Receipt) -> None:
        with working_on(root, wanted) as (change, design):
            file_receipt(change, design, sent, receipt, review.WITNESSED)
        said[sent.role] = receipt.verdict
        written.extend(change.written)

    for roles in ([BRIEF], ROLES) if stage == PROSPECT else (ROLES,):
        with working_on(root, wanted) as (change, design):
            require_live(design)
            wanted = design.run.stream
            sittings = [
                Sitting(
                    send(change, design, seat, "command", reader.name),
                    command_prompt(design, seat),
                    partial(read_receipt, seat.role),
                )
                for seat in design.stage(stage)
                if seat.role.name in roles and not seat.holds
            ]
        if sittings and (errors := run_together(root, wanted, sittings, reader, keep, supervision)):
            causes = [
                f"The {role} gave no receipt. {error.cause}" for role, error in errors.items()
            ]
            kept = [f"The {role}'s {verdict} is kept." for role, verdict in sorted(said.items())]
            raise VellumError(" ".join((*causes, *kept)), next(iter(errors.values())).fix)
    with working_on(root, wanted) as (_, design):
        if not said:
            return Outcome(f"The {stage} has passed already. {next_step(design)}")
        return after_receipts(design, said, written)


def record_review(
    root: Path, role_name: str, reader: str, path: Path, wanted: str | None = None
) -> Outcome:
    """A named person's review of the design as it is sealed now."""
    role, text = role_named(role_name), read_given(path).content
    if not reader.strip():
        raise VellumError("The reader has no name.", "Give it with `--reader NAME`.")
    with working_on(root, wanted) as (change, design):
        sent = send(change, design, design.seats[role.name], "packet", " ".join(reader.split()))
        if role.checks:
            faults = tuple(parse_receipt(text).faults(list(role.checks), path.as_posix()))
            check = Check("receipt", "The receipt is valid", faults, Severity.BLOCKER)
            refuse_unless("Nothing was recorded.", check)
        receipt = read_receipt(role, text)
        file_receipt(change, design, sent, receipt, review.ATTESTED)
    now = design.refreshed(change.view())
    return after_receipts(now, {role.name: receipt.verdict}, change.written)
