"""Did a reader really run, on this text, and what did they say?"""

from collections.abc import Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import listed, sentence_case
from vellum.desks.book.reads.assessment import shortfalls
from vellum.desks.book.reads.events import VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.report_checks import provenance_flaws


def _fault(read: Read, what: str, field: str, issue: str, fix: str) -> Fault:
    where = read.report.document.at(field) if read.report else Location(read.file)
    key = f"reader:{read.subject.stem}-{what}"
    return Fault(key, where, sentence_case(issue), fix, read.subject.chapter)


def _report_name(read: Read) -> str:
    number = read.subject.chapter
    if number is None:
        return "the beta report"
    return f"the blind report on {read.book.chapter_name(number)}"


def _text_name(read: Read) -> str:
    number = read.subject.chapter
    return "the book" if number is None else read.book.chapter_name(number)


def _advice_to_revise(read: Read) -> str:
    return f"Revise from the reader's notes, then get a new read: {read.how_to_get_one}."


@rule("read-missing", "reader", Severity.BLOCKER, dismissible=False)
def read_missing(read: Read) -> Iterator[Fault]:
    """A pivotal chapter has no blind report, or the book has no beta report.

    A blind reader sees one chapter and nothing of the plan; a beta reader reads the whole book.
    `vellum read packet` makes a page for a person, and `vellum read run` asks a model.
    """
    subject, number = read.subject, read.subject.chapter
    if number is not None and number not in read.book.chapters:
        typed = read.book.printed.argument(number)
        fix = f"Write it, or run `vellum outline pivotal {typed} --off`."
        yield _fault(read, "missing", "", f"{_text_name(read)} is pivotal but does not exist.", fix)
    elif read.report is None:
        issue = f"{_text_name(read)} is pivotal and has no blind report."
        fix = f"Run {read.how_to_get_one}."
        if read.history.standing:
            fix = f"The journal has one: run `vellum read restore {read.typed}`."
        elif waiting := [sent.reader or "a reader" for sent in read.history.packets()]:
            record = f"`vellum read record {read.typed} --reader NAME FILE`"
            fix = f"A packet is out with {listed(dict.fromkeys(waiting))}. Record it with {record}."
        yield _fault(
            read, "missing", "", "There is no beta report." if subject.is_beta else issue, fix
        )


@rule("read-invalid", "reader", Severity.BLOCKER, dismissible=False)
def read_invalid(read: Read) -> Iterator[Fault]:
    """A report has no verdict, an unknown one, or a score that is not from 1 to 10.

    A blind verdict is ENGAGED, STALLED or LOST; a beta verdict is PASS or REVISE. Two report
    files for one read are refused too, since vellum will not pick between them.
    """
    anew = f"Get a new read: {read.how_to_get_one}."
    if read.report and not read.report.document.problem:
        for bad in read.report.bad_fields:
            fault = _fault(read, "invalid", "", f"in {_report_name(read)}, {bad.issue}", anew)
            yield fault._replace(location=bad.location)
        if not read.verdict and not read.report.bad_fields:
            yield _fault(
                read, "invalid", "verdict", f"{_report_name(read)} gives no verdict.", anew
            )
    if len(read.paths) > 1:
        issue = f"Two files are {_report_name(read)}: {listed(read.paths)}."
        yield _fault(read, "invalid", "", issue, "Keep one of them.")


@rule("read-verdict", "reader", Severity.BLOCKER, dismissible=False)
def read_verdict(read: Read) -> Iterator[Fault]:
    """A blind reader was LOST, or the beta verdict is REVISE. STALLED passes, with a warning.

    Only a newer read replaces a verdict, and every try is shown in the manifest.
    """
    if read.verdict in read.subject.verdicts[1:]:
        reasons = shortfalls(read.said, read.book) if read.said and read.subject.is_beta else ()
        why = next((f": {reason}" for _, reason in reasons), "")
        issue = f"{_report_name(read)} says {read.verdict}{why}."
        fault = _fault(read, read.verdict.lower(), "verdict", issue, _advice_to_revise(read))
        if read.verdict == "STALLED":
            fix = "The gate is open; the report says where their attention went."
            fault = fault._replace(severity=Severity.WARNING, fix=fix)
        yield fault


@rule("beta-pass-rule", "reader", Severity.BLOCKER, dismissible=False)
def beta_pass_rule(read: Read) -> Iterator[Fault]:
    """The beta report says PASS, but its own figures do not.

    PASS needs all five axes, each at least 7; a mean of at least 7.5; a `score` that is that
    mean; and no put-down point in chapters 1 to 3, or in a prologue before them. Each put-down
    point must name a chapter.
    """
    said = read.said
    if said and read.verdict == "PASS":
        reasons = list(shortfalls(said, read.book))
        for point in said.put_downs:
            if (named := chapters_named(point)) and read.book.chapters.keys().isdisjoint(named):
                reason = f"the put-down point “{point}” names no chapter of this book"
                reasons.append(("put-down-points", reason))
        for field, reason in reasons:
            issue = f"The beta report says PASS, but {reason}."
            yield _fault(read, "pass-rule", field, issue, _advice_to_revise(read))


@rule("read-provenance", "reader", Severity.BLOCKER, dismissible=False)
def read_provenance(read: Read) -> Iterator[Fault]:
    """Nothing shows that a reader gave this report, or one of its records does not hold.

    A report needs a run stamp, a transcript, or a run in the journal, and every record that it
    has must agree with it. Once vellum has witnessed a verdict or you have recorded one, only
    another such read replaces it. `vellum provenance` shows the records.
    """
    for flaw in provenance_flaws(read):
        yield _fault(
            read, "provenance", flaw.field, f"{_report_name(read)} {flaw.issue}.", flaw.fix
        )


@rule("read-fallback", "reader", Severity.WARNING, dismissible=False)
def read_fallback(read: Read) -> Iterator[Fault]:
    """A report comes from the agent that also knew the plan.

    It passes only because `blind_gate_fallback` is on, and is weaker than a true blind read.
    """
    if read.report and read.report.is_fallback and read.book.config.blind_gate_fallback:
        issue = f"{_report_name(read)} is a single-agent fallback, weaker than a true blind read."
        fix = f"When you can, run {read.how_to_get_one}."
        yield _fault(read, "fallback", "run-stamp", issue, fix)


@rule("read-stale", "reader", Severity.BLOCKER, dismissible=False)
def read_stale(read: Read) -> Iterator[Fault]:
    """The prose has changed since it was read, or chapters were added, removed or reordered.

    A verdict counts only for the text that was read. Frontmatter, comments, line ends and
    wrapping are not part of it. `vellum read diff` shows the change. If it is small,
    `vellum read carry` lets you sign for it; otherwise the text needs a new read.
    """
    if read.binding is Binding.STALE:
        kind = read.subject.kind
        issue = f"{_text_name(read)} has changed since its {kind} read, which is now stale."
        fix = (
            f"See the change with `vellum read diff {read.typed}`. If it is small, run "
            f"`vellum read carry {read.typed} --reason TEXT`; if not, get a new read."
        )
        yield _fault(read, "stale", "verdict", issue, fix)


@rule("read-unbound", "reader", Severity.NOTE, dismissible=False)
def read_unbound(read: Read) -> Iterator[Fault]:
    """A report came from elsewhere, so vellum cannot know which text its reader saw.

    It counts for the prose as vellum first saw it. With `require_bound_reads` on, it shuts the
    gate, even after a carry.
    """
    if read.verdict and not read.completions and read.binding in (Binding.UNBOUND, Binding.CARRIED):
        issue = f"{_report_name(read)} is unbound: vellum did not see which text was read."
        fix = f"For a sealed read, run {read.how_to_get_one}."
        fault = _fault(read, "unbound", "verdict", issue, fix)
        if read.book.config.require_bound_reads:
            issue = f"{fault.issue[:-1]}, and `require_bound_reads` is on."
            yield fault._replace(issue=issue, severity=Severity.BLOCKER)
        elif not provenance_flaws(read):
            yield fault


@rule("read-carried", "reader", Severity.NOTE, dismissible=False)
def read_carried(read: Read) -> Iterator[Fault]:
    """The prose changed a little after it was read, and the author signed for the change.

    The manifest gives the reason. A further edit needs another carry, and is measured against
    the text as it was read, so small steps do not add up past the limit.
    """
    for carry in read.carries:
        reason = carry.read(VerdictCarried).reason
        issue = f"{_report_name(read)} was carried over a change: “{reason}”."
        yield _fault(
            read, "carried", "verdict", issue, f"`vellum read diff {read.typed}` shows it."
        )


@rule("read-behind", "reader", Severity.NOTE, dismissible=False)
def read_behind(read: Read) -> Iterator[Fault]:
    """The journal has answers that the report leaves out, as after merging two copies of a book.

    They do not change the verdict; if they did, the gate would be shut.
    """
    if read.lags_journal and not provenance_flaws(read) and read.binding is not Binding.STALE:
        issue = f"{_report_name(read)} leaves out answers that are in the journal."
        yield _fault(read, "behind", "run-id", issue, f"Run `vellum read restore {read.typed}`.")
