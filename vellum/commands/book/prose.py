"""`vellum prose check`."""

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result, Tone
from vellum.core.checks.finding import Severity
from vellum.core.wording import counted, listed
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.proofing.prose_check import gaps, prose_check, prose_findings, unchecked


@command(
    "prose check",
    arg("chapters", "numbers, ranges or paths (default: all)", nargs="*", metavar="CHAPTER"),
    example="vellum prose check 12-15",
    personal=False,
)
def check(call: Call) -> Result:
    """Read the prose for slips: the dead speaking, misspelt names, repeats, a cut-off ending.

    Exits 1 on a warning. It is advice: `vellum dismiss` sets a finding aside, and
    `<!-- voice:skip -->` exempts its paragraph.
    """
    book = call.book
    typed = call.args.chapters
    numbers = call.chapter_numbers(typed) or list(book.chapters)
    found = (*prose_findings(book, numbers), *gaps(book, numbers))
    result = prose_check(book, found)
    skipped = unchecked(book, numbers)
    dismissed = sum(book.dismissals.covering(finding) is not None for finding in found)
    severities = [f.severity for f in result.findings if f.severity > Severity.NOTE]
    tally = listed(counted(severities.count(s), str(s)) for s in dict.fromkeys(severities))
    summary = "prose ok"
    tone: Tone = "good"
    if tally or skipped:
        summary = f"prose: {tally or 'nothing found'}"
        tone = ""
    if skipped:
        summary += ", but partly unchecked"
    summary += f" ({dismissed} dismissed)." if dismissed else "."
    if not result.passed:
        tone = "bad"
    view: list[Block] = [Findings(result.findings), Line(summary, tone)]
    if numbers and not skipped and not ProseScans(book).characters:
        hint = "No names were checked: the bible has no characters. Try `vellum bible suggest`."
        view.append(Line(hint, "quiet"))
    data = {"dismissed": dismissed, "unchecked": [each._asdict() for each in skipped]}
    return Result(result.passed, view, result.findings, data)
