"""`vellum prose check`."""

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.finding import Severity
from vellum.core.wording import counted, listed
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model import layout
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
    book, typed = call.book, call.args.chapters
    numbers = layout.select(typed, book.chapters) if typed else list(book.chapters)
    found = (*prose_findings(book, numbers), *gaps(book, numbers))
    result, left = prose_check(book, found), unchecked(book, numbers)
    dismissed = sum(book.dismissals.covering(finding) is not None for finding in found)
    severities = [f.severity for f in result.findings if f.severity > Severity.NOTE]
    tally = listed(counted(severities.count(s), str(s)) for s in dict.fromkeys(severities))
    summary = "prose ok"
    if tally or left:
        summary = f"prose: {tally or 'nothing found'}{', but partly unchecked' * bool(left)}"
    summary += f" ({dismissed} dismissed)." if dismissed else "."
    tone = "bad" if not result.passed else "" if tally or left else "good"
    view: list[Block] = [Findings(result.findings), Line(summary, tone)]
    if numbers and not left and not ProseScans(book).characters:
        hint = "No names were checked: the bible has no characters. Try `vellum bible suggest`."
        view.append(Line(hint, "quiet"))
    data = {"dismissed": dismissed, "unchecked": [each._asdict() for each in left]}
    return Result(result.passed, view, result.findings, data)
