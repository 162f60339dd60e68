"""`vellum cold-read`."""

from vellum.commands.book.sent_back import handed_in, whereabouts
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Line, Result, outcome_result
from vellum.core.wording import counted
from vellum.desks.book.notes import cold_reading
from vellum.desks.book.notes.cold_read import TRIAGE_WORDS, load_cold_read
from vellum.desks.book.notes.cold_sitting import USUAL_WORDS, sitting_due
from vellum.desks.book.notes.progress import cold_progress, cold_read_not_done

_FINISHED = "The cold read is finished."


@command(
    "cold-read next",
    arg(
        "--words",
        f"about how many to take (default: {USUAL_WORDS})",
        type=int,
        default=USUAL_WORDS,
        metavar="N",
    ),
    example="vellum cold-read next > sitting.txt",
    personal=False,
)
def next_sitting(call: Call) -> Result:
    """Print the next sitting: the reader's notes so far, the next part, and the form of a reply.

    It prints the same until a reply is recorded, so an interrupted read loses nothing.
    """
    sitting = sitting_due(call.book, call.args.words)
    if sitting is None:
        message = f"{_FINISHED} `vellum cold-read restart` begins another."
        return Result(True, [Line(message)], data={"finished": True, "message": message})
    data = {
        "finished": False,
        "sitting": sitting.number,
        "chapters": [portion.chapter.number for portion in sitting.portions],
        "text": sitting.text,
    }
    return Result(True, [Line(sitting.text), *whereabouts(call)], data=data)


@command(
    "cold-read record",
    arg("file", "the reply; - is standard input", metavar="FILE"),
    example="vellum cold-read record reply.txt",
    personal=False,
)
def record(call: Call) -> Result:
    """Take the reply to a sitting, and add its issues to the issues file.

    If an issue is malformed, or quotes what the reader has not read, it exits 1, says which, and
    records nothing.
    """
    sat = cold_reading.record_sitting(call.root, handed_in(call, call.args.file))
    onward = _FINISHED if sat.sitting.is_last else "Run `vellum cold-read next` to go on."
    message = (
        f"Recorded sitting {sat.sitting.number}, with {counted(len(sat.issues), 'issue')}. {onward}"
    )
    if sat.refused:
        message = "Nothing was recorded. Mend the reply, and record it again."
    view = [*map(Line, sat.issues), *(Line(why, "bad") for why in sat.refused), Line(message)]
    data = {
        "message": message,
        "written": sat.written,
        "issues": sat.issues,
        "refused": sat.refused,
        "finished": sat.sitting.is_last and not sat.refused,
    }
    return Result(not sat.refused, view, data=data)


@command("cold-read status", example="vellum cold-read status", personal=False)
def status(call: Call) -> Result:
    """Show how far the cold read has got, and the issues that hold the export back."""
    book = call.book
    progress, not_done = cold_progress(book), cold_read_not_done(book)
    latest = load_cold_read(book.files)
    if latest and latest.document.problem:
        raise latest.document.problem
    issues = latest.open_issues if latest else ()
    message = " ".join(not_done) if not_done else _FINISHED
    view: list[Block] = [Line(message)]
    if issues:
        view += (Line(""), *(Line(" | ".join((issue.id, *issue.cells))) for issue in issues))
        view += (Line(""), Line("Settle each with `vellum cold-read triage`."))
    data = {
        "message": message,
        "finished": not_done is None,
        "sittings": len(progress.sittings),
        "chapters_left": [chapter.number for chapter in progress.left] if not_done else [],
        "open_issues": [issue.id for issue in issues],
    }
    return Result(True, view, data=data)


@command(
    "cold-read triage",
    arg("id", "the issue, such as CR-005", metavar="ID"),
    arg("how", ", ".join(TRIAGE_WORDS), choices=TRIAGE_WORDS, metavar="HOW"),
    arg("--reason", "what you did, or why it stays", required=True, metavar="TEXT"),
    flag("--elsewhere", "it is fixed, though the paragraph that it quotes is as it was"),
    example='vellum cold-read triage CR-005 fixed --reason "Made it the grey boat."',
    personal=lambda args: args.how != "fixed" or args.elsewhere,
)
def triage(call: Call) -> Result:
    """Settle an issue of the latest cold read."""
    args = call.args
    done = cold_reading.triage(call.root, args.id, args.how, args.reason, elsewhere=args.elsewhere)
    return outcome_result(done)


@command("cold-read restart", example="vellum cold-read restart", personal=False)
def restart(call: Call) -> Result:
    """Begin a new cold read at the first page. The issues that are open stay open."""
    return outcome_result(cold_reading.restart(call.root))
