"""Getting receipts: from a reader's command, or from a person."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.change import Change
from vellum.core.storage.files import read_reply
from vellum.core.storage.journal import Recorder
from vellum.core.wording import did_you_mean, listed
from vellum.review import recording
from vellum.review.panel import Sitting, run_together
from vellum.review.recording import Dispatch, KnownBy, Receipt, Route
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.receipts import APPROVE, parse_receipt, substance, without_sign_off
from vellum.review.rounds.reviewer import FEWEST_REPORT_BYTES, REPORTED, Reviewer
from vellum.review.rounds.roles import Role
from vellum.review.rounds.work import Work
from vellum.review.runner import Supervision


def role_named(kind: type[Work], name: str) -> Role:
    if name not in kind.ROLES:
        fix = f"{did_you_mean(name, kind.ROLES)}The roles are {listed(kind.ROLES)}."
        raise VellumError(f"There is no role {name}.", fix)
    return kind.ROLES[name]


def require_due(change: Change, work: Work, reviewer: Reviewer) -> None:
    """Also puts back the reports that it is to read, which a clone or a later run may lack."""
    work.require_live()
    work.refuse_unless(
        f"The {reviewer.role.name} was not dispatched.", *work.prerequisites(reviewer.role)
    )
    if reviewer.holds:
        cause = f"The {reviewer.role.name} has given its receipt, and it stands."
        raise VellumError(cause, f"{work.command('gate')} shows what is due.")
    for report in work.reports_for(reviewer):
        change.write(report.path, report.reply(report.standing).encode())


def send(
    change: Change,
    reviewer: Reviewer,
    route: Route,
    reader: str,
    shown: str | None = None,
    file: str = "",
    **details: Any,
) -> Dispatch:
    """`shown` is the host's prompt, or the receipt that a person gave in `file`."""
    work, role = reviewer.work, reviewer.role
    require_due(change, work, reviewer)
    details |= work.dispatch_details(reviewer, shown, file)
    return work.run.dispatch(
        change, role.stage, role.name, route=route, reader=reader, evidence=reviewer.path, **details
    )


def read_receipt(work: Work, sent: Dispatch, reply: str) -> Receipt:
    """Raises unless the reply is a report, or a valid receipt."""
    text = without_sign_off(reply.lstrip("\ufeff"))
    if not work.ROLES[sent.role].checks:
        if substance(text) < FEWEST_REPORT_BYTES:
            raise VellumError(
                f"The report has less than {FEWEST_REPORT_BYTES} bytes.", "Try again."
            )
        return Receipt(text, REPORTED, True)
    judgment = parse_receipt(text)
    if faults := work.receipt_faults(sent, text, ""):
        raise VellumError(" ".join(fault.issue for fault in faults), "The round is still open.")
    return Receipt(text, judgment.verdict, judgment.verdict == APPROVE)


def file_receipt(
    change: Change, work: Work, sent: Dispatch, receipt: Receipt, known_by: KnownBy
) -> None:
    recorder = Recorder(change, work.run.stream)
    recording.complete(recorder, sent, receipt, known_by=known_by, reader=sent.reader)
    change.write(work.ROLES[sent.role].evidence_path(sent.details["round"]), receipt.reply.encode())


def after_receipts(work: Work, said: dict[str, str], written: Sequence[str]) -> Outcome:
    """`said` has each role's verdict, and `work` is as it stands with them."""
    lines = [f"{role}: {verdict}" for role, verdict in sorted(said.items())]
    ok = all(work.reviewers[role].holds for role in said)
    findings = () if ok else work.deadlock_check.findings
    if not ok and set(said.values()) == {APPROVE}:
        lines.append(f"The {work.NOUN} changed while it was being judged, so this does not count.")
    return Outcome("\n".join((*lines, work.next_step)), tuple(dict.fromkeys(written)), findings, ok)


def _sitting(change: Change, reviewer: Reviewer, reader: Reader) -> Sitting:
    work, sent = reviewer.work, send(change, reviewer, Route.COMMAND, reader.name)
    return Sitting(sent, work.command_prompt(reviewer, sent), partial(read_receipt, work, sent))


def run_stage(
    kind: type[Work],
    root: Path,
    stage: str,
    reader: Reader,
    supervision: Supervision,
    wanted: str | None = None,
) -> Outcome:
    """Runs the stage's empty reviewers side by side, after its leading role if it has one."""
    said: dict[str, str] = {}
    written: list[str] = []

    def keep(sent: Dispatch, receipt: Receipt) -> None:
        with working_on(kind, root, wanted) as (change, work):
            file_receipt(change, work, sent, receipt, KnownBy.WITNESSED)
        said[sent.role] = receipt.verdict
        written.extend(change.written)

    declared = next(each for each in kind.STAGES if each.name == stage)
    for roles in filter(None, (declared.roles[: declared.is_led], declared.roles)):
        with working_on(kind, root, wanted) as (change, work):
            work.require_live()
            wanted = work.run.stream
            due = (s for s in work.stage(stage) if s.role.name in roles and not s.holds)
            sittings = [_sitting(change, reviewer, reader) for reviewer in due]
        if sittings and (errors := run_together(root, wanted, sittings, reader, keep, supervision)):
            causes = [
                f"The {role} gave no receipt. {error.cause}" for role, error in errors.items()
            ]
            kept = [f"The {role}'s {verdict} is kept." for role, verdict in sorted(said.items())]
            raise VellumError(" ".join((*causes, *kept)), next(iter(errors.values())).fix)
    with working_on(kind, root, wanted) as (_, work):
        if not said:
            return Outcome(f"The {stage} has passed already. {work.next_step}")
        return after_receipts(work, said, written)


def record_review(
    kind: type[Work], root: Path, role_name: str, reader: str, path: Path, wanted: str | None = None
) -> Outcome:
    """A named person's review of the work as it is sealed now."""
    role, text = role_named(kind, role_name), read_reply(path).content
    if not reader.strip():
        raise VellumError("The reader has no name.", "Give it with `--reader NAME`.")
    with working_on(kind, root, wanted) as (change, work):
        name, file = " ".join(reader.split()), path.as_posix()
        sent = send(change, work.reviewers[role.name], Route.PACKET, name, text, file)
        faults = work.receipt_faults(sent, text, file) if role.checks else ()
        valid = work.check("receipt", "The receipt is valid", faults)
        work.refuse_unless("Nothing was recorded.", valid)
        receipt = read_receipt(work, sent, text)
        file_receipt(change, work, sent, receipt, KnownBy.ATTESTED)
    now = work.refreshed(change.view())
    return after_receipts(now, {role.name: receipt.verdict}, change.written)
