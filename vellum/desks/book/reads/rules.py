"""Did a reader really run, on this text, and what did they say?"""

from collections.abc import Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import as_typed, counted, listed
from vellum.desks.book.reads.assessment import shortfalls
from vellum.desks.book.reads.events import VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.faults import (
    advice_to_revise,
    fault_in,
    report_name,
    text_name,
    while_awaited,
)
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.next_steps import next_step
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.report_checks import lost_replies, provenance_flaws
from vellum.desks.book.reads.voices import Tier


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
        yield fault_in(
            read, "missing", "", f"{text_name(read)} is pivotal but does not exist.", fix
        )
    elif not read.verdict and (read.report is None or read.named):
        issue = f"{text_name(read)} is pivotal and has no blind report."
        issue = "There is no beta report." if subject.is_beta else issue
        if read.set_aside and read.voices:
            issue = f"Every verdict on {text_name(read)} is set aside, and no gate opens on nobody."
        elif read.voices:
            issue = f"Nobody has yet given a verdict on {text_name(read)}."
        yield while_awaited(
            read, fault_in(read, "missing", "", issue, f"Run {read.how_to_get_one}.")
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
            fault = fault_in(read, "invalid", "", f"in {report_name(read)}, {bad.issue}", anew)
            yield fault._replace(location=bad.location)
        if not read.report.assessment.verdict and not read.report.bad_fields:
            yield fault_in(
                read, "invalid", "verdict", f"{report_name(read)} gives no verdict.", anew
            )
    if len(read.paths) > 1:
        issue = f"Two files are {report_name(read)}: {listed(read.paths)}."
        yield fault_in(read, "invalid", "", issue, "Keep one of them.")


@rule("read-verdict", "reader", Severity.BLOCKER, dismissible=False)
def read_verdict(read: Read) -> Iterator[Fault]:
    """A blind reader was LOST, or the beta verdict is REVISE. STALLED passes, with a warning.

    People's verdicts come before models'. A person's later answer replaces their earlier one, but
    a model's first verdict stands until the text is really revised. Every try is in the manifest.
    """
    if read.verdict in read.subject.verdicts[1:]:
        why = next((f": {reason}" for _, reason in _shortfalls(read)), "")
        issue = f"{report_name(read)} says {read.verdict}{why}."
        if read.report and read.report.assessment.verdict != read.verdict:
            issue = f"{read.name} stands at {read.verdict} in the journal{why}."
        fault = fault_in(read, read.verdict.lower(), "verdict", issue, advice_to_revise(read))
        if read.verdict == "STALLED":
            fix = "The gate is open; the report says where their attention went."
            yield fault._replace(severity=Severity.WARNING, fix=fix)
        else:
            yield while_awaited(read, fault)


def _shortfalls(read: Read) -> list[tuple[str, str]]:
    if not read.subject.is_beta or read.said is None:
        return []
    if read.tally and not read.stands_alone:
        return list(read.tally.shortfalls)
    return list(shortfalls(read.said, read.book))


@rule("beta-pass-rule", "reader", Severity.BLOCKER, dismissible=False)
def beta_pass_rule(read: Read) -> Iterator[Fault]:
    """The beta report says PASS, but its own figures do not.

    PASS needs all five axes, each at least 7; a mean of at least 7.5; a `score` that is that
    mean; and no put-down point in chapters 1 to 3, or in a prologue before them. Each put-down
    point must name a chapter.
    """
    said = read.said
    if said and read.verdict == "PASS":
        reasons = _shortfalls(read)
        for point in read.outsider.report.assessment.put_downs if read.outsider else ():
            if (named := chapters_named(point)) and read.book.chapters.keys().isdisjoint(named):
                reason = f"the put-down point “{point}” names no chapter of this book"
                reasons.append(("put-down-points", reason))
        for field, reason in reasons:
            issue = f"The beta report says PASS, but {reason}."
            yield fault_in(read, "pass-rule", field, issue, advice_to_revise(read))


@rule("read-provenance", "reader", Severity.BLOCKER, dismissible=False)
def read_provenance(read: Read) -> Iterator[Fault]:
    """Nothing shows that a reader gave this report, or one of its records does not hold.

    A report needs a run stamp, a transcript, or a run in the journal, and every record that it
    has must agree with it. A report from elsewhere never displaces a verdict that vellum has
    witnessed or you have recorded, until that has lapsed. `vellum provenance` shows the records.
    """
    for flaw in provenance_flaws(read):
        yield fault_in(
            read, "provenance", flaw.field, f"{report_name(read)} {flaw.issue}.", flaw.fix
        )


@rule("read-fallback", "reader", Severity.WARNING, dismissible=False)
def read_fallback(read: Read) -> Iterator[Fault]:
    """A report comes from the agent that also knew the plan.

    It passes only because `blind_gate_fallback` is on, and is weaker than a true blind read.
    """
    if read.report and read.report.is_fallback and read.book.config.blind_gate_fallback:
        issue = f"{report_name(read)} is a single-agent fallback, weaker than a true blind read."
        fix = f"When you can, run {read.how_to_get_one}."
        yield fault_in(read, "fallback", "run-stamp", issue, fix)


@rule("beta-too-few", "reader", Severity.BLOCKER, dismissible=False)
def beta_too_few(read: Read) -> Iterator[Fault]:
    """Fewer readers have scored this text than `min_readers` asks for.

    All models together count as one, and only while no person has given a verdict.
    """
    if not read.subject.is_beta or read.tally is None or read.verdict != "PASS":
        return
    scorers, wanted = read.tally.scorers, read.book.config.min_readers
    if 0 < scorers < wanted:
        issue = f"The book has scores from {counted(scorers, 'reader')}, and needs {wanted}."
        fix = f"Ask another: `vellum read packet {read.typed} --reader NAME`."
        yield while_awaited(read, fault_in(read, "too-few", "verdict", issue, fix))


@rule("read-stale", "reader", Severity.BLOCKER, dismissible=False)
def read_stale(read: Read) -> Iterator[Fault]:
    """Something that would go out is unread, or so much has changed that the verdict has lapsed.

    `vellum read coverage` shows what. You may sign for small edits with `vellum read carry`, and
    anyone may read just the changes. Frontmatter, comments, line ends and wrapping are no change.
    A verdict lapses once more than `revision_limit` of the words have changed.
    """
    # Without a reply, nobody knows how far its reader got. `read-provenance` says so.
    if read.binding is not Binding.STALE or any(lost_replies(read)):
        return
    if read.coverage and read.verdict == "REVISE" and read.tally and not read.tally.scorers:
        return  # All of them put it down, as `read-verdict` says. The rest is unread for that.
    changed = f"{text_name(read)} has changed since its {read.subject.kind} read"
    if read.coverage is None:
        issue = f"{changed}, by so much that the verdict has lapsed."
        fault = fault_in(read, "stale", "verdict", issue, f"Get a new read: {read.how_to_get_one}.")
        yield while_awaited(read, fault)
        return
    step = next_step(read)
    issue = f"{changed}, which is now stale: {step.what_is_unread}."
    if read.coverage.lacks_only_matter:
        issue = f"{read.name} did not cover titles or matter: {step.what_is_unread}."
    yield fault_in(read, "stale", "verdict", issue, step.advice)


@rule("read-unadopted", "reader", Severity.BLOCKER, dismissible=False)
def read_unadopted(read: Read) -> Iterator[Fault]:
    """A report came from elsewhere, and nothing ties it to this text.

    It opens nothing until you vouch for it with `vellum read adopt`. That covers its verdict and
    the text as it then stands. A report that is edited, copied or stamped anew needs it again.
    """
    outsider = read.outsider
    if outsider is None or outsider.is_adopted or read.book.config.require_bound_reads:
        return
    if outsider.report.bad_fields or len(read.paths) > 1:
        return  # It cannot be adopted as it is, and `read-invalid` says why.
    if read.verdict != read.subject.verdicts[-1] and not provenance_flaws(read):
        issue = f"{report_name(read)} comes from elsewhere, so vellum cannot tell what was read."
        fix = (
            f"If its reader had the text as it is now, run `vellum read adopt {read.typed}`. "
            f"If not, run {read.how_to_get_one}."
        )
        yield fault_in(read, "unadopted", "verdict", issue, fix)


@rule("read-unbound", "reader", Severity.NOTE, dismissible=False)
def read_unbound(read: Read) -> Iterator[Fault]:
    """A report came from elsewhere, so vellum cannot know which text its reader saw.

    It counts on your word. With `require_bound_reads` on, it shuts the gate all the same.
    """
    is_outsider = read.round.tier is Tier.ELSEWHERE if read.round else read.outsider is not None
    if read.verdict and is_outsider:
        issue = f"{report_name(read)} is unbound: vellum did not see which text was read."
        fix = f"For a sealed read, run {read.how_to_get_one}."
        fault = fault_in(read, "unbound", "verdict", issue, fix)
        if read.book.config.require_bound_reads:
            issue = f"{fault.issue[:-1]}, and `require_bound_reads` is on."
            yield fault._replace(issue=issue, severity=Severity.BLOCKER)
        elif read.round and read.binding is not Binding.STALE and not provenance_flaws(read):
            yield fault


@rule("read-carried", "reader", Severity.NOTE, dismissible=False)
def read_carried(read: Read) -> Iterator[Fault]:
    """The text changed a little after it was read, and the author signed for the change.

    The manifest gives the reason. Carried words count against a chapter's allowance until someone
    reads them, so small steps do not add up past the limit.
    """
    for carry in read.carries:
        reason = carry.read(VerdictCarried).reason
        issue = f"{report_name(read)} was carried over a change: “{reason}”"
        yield fault_in(
            read, "carried", "verdict", issue, f"`vellum read diff {read.typed}` shows it."
        )


@rule("read-set-aside", "reader", Severity.NOTE, dismissible=False)
def read_set_aside(read: Read) -> Iterator[Fault]:
    """The author has left out what a reader answered, or their verdict on one chapter.

    The manifest says so, with the reason. What the reader answers later counts.
    """
    for each in read.set_aside:
        what = f"{each.reader}'s answers are"
        if each.chapter is not None:
            what = f"{each.reader}'s verdict on {read.book.chapter_name(each.chapter)} is"
        issue = f"In {read.name}, {what} set aside: “{each.reason}”"
        fix = f"`vellum reader restore {as_typed(each.reader)}` takes that back."
        yield fault_in(read, "set-aside", "verdict", issue, fix)


@rule("read-waived", "reader", Severity.WARNING, dismissible=False)
def read_waived(read: Read) -> Iterator[Fault]:
    """A blind reader was LOST in a chapter that is not pivotal.

    No gate needs that read, so the book can go out. The manifest gives the verdict all the same.
    """
    if not read.required and read.verdict == "LOST" and (read.live_round or not read.round):
        issue = f"A blind reader was LOST in {text_name(read)}, which is not pivotal."
        fix = f"No gate is shut by it. Their notes are in {read.file}."
        yield fault_in(read, "waived", "verdict", issue, fix)


@rule("read-behind", "reader", Severity.NOTE, dismissible=False)
def read_behind(read: Read) -> Iterator[Fault]:
    """The report is missing, or does not say what now stands in the journal.

    The gate goes by the journal, so no restore, merge or deleted report changes a verdict.
    """
    if read.live_round and read.lags_journal and not provenance_flaws(read):
        issue = f"{report_name(read)} is missing, or is behind the journal."
        yield fault_in(read, "behind", "run-id", issue, f"Run `vellum read restore {read.typed}`.")
