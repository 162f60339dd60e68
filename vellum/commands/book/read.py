"""`vellum read`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.readers import READER, chosen_reader, names_a_program
from vellum.commands.result import Line, Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.desks.book.copies.kinds import PACKET_KINDS
from vellum.desks.book.reads import sending
from vellum.desks.book.reads.subject import Subject, parse_subject
from vellum.review.packets import packet_paths

KIND = arg(
    "kind",
    "blind N, for one chapter; beta, for the book; or changes, for what is unread",
    choices=("blind", "beta", "changes"),
)
_SUBJECT = (KIND, arg("chapter", "the chapter of a blind read", nargs="?", metavar="N"))


def _subject(call: Call) -> Subject:
    return parse_subject(call.args.kind, call.args.chapter, call.chapter_place)


@command(
    "read packet",
    *_SUBJECT,
    arg("--reader", "who it is for", default="", metavar="NAME"),
    arg(
        "--as",
        "a web page (the default), a Word copy or an EPUB",
        dest="packet_kind",
        choices=tuple(PACKET_KINDS),
        default="html",
        type=str.lower,
    ),
    arg("--out", "the folder to write to (default: work/packets/)", type=Path, metavar="DIR"),
    flag("--since", "only what is new to this beta reader since they last answered"),
    arg("--question", "a question of your own; may be repeated", action="append", metavar="TEXT"),
    example="vellum read packet beta --reader Sam",
    personal=False,
)
def packet(call: Call) -> Result:
    """Make a reading copy for a person.

    One web page with the text and the questions, which works offline and on a phone and saves a
    small answer file. The same comes as Markdown, with a form to fill in. `--as docx` suits those
    who comment in Word's margin, and `--as epub` an iPhone or an e-reader; each ends with the
    questions. A packet of `changes` holds only what nobody has read as it now stands.
    """
    args = call.args
    subject = _subject(call)
    made, words = sending.issue_packet(
        call.root,
        subject,
        args.reader,
        out=args.out,
        since=args.since,
        questions=args.question or (),
        kind=PACKET_KINDS[args.packet_kind],
    )
    result = outcome_result(made)
    return result._replace(data={**result.data, "words": words})


@command(
    "read run",
    *_SUBJECT,
    *READER,
    flag("--due", "every pivotal chapter that needs a blind read"),
    example="vellum read run blind 12 --command 'llm -m MODEL'",
    personal=names_a_program,
)
def run(call: Call) -> Result:
    """Have a model read, through a command of yours.

    The command gets the text on standard input, in an empty folder and without a shell. The text
    goes wherever that command sends it. Exits 1 on a verdict that shuts the gate, and 2 if there
    is no verdict, which leaves the old report alone.
    """
    args = call.args
    root = call.root
    if args.due and (args.kind, args.chapter) != ("blind", None):
        raise VellumError(
            "`--due` picks the chapters itself.", "Write `vellum read run blind --due`."
        )
    if args.due:
        return outcome_result(sending.run_due(root, *chosen_reader(call)))
    subject = _subject(call)
    return outcome_result(sending.run_reader(root, subject, *chosen_reader(call)))


@command("read dispatch", *_SUBJECT, example="vellum read dispatch blind 12", personal=False)
def dispatch(call: Call) -> Result:
    """Print the prompt for a coding agent's reader subagent.

    The text goes into a packet file that the prompt names. The hooks see the subagent start and
    reply, and write the report, so they must be installed: see `vellum hooks install`.
    """
    sent, prompt = sending.dispatch(call.root, _subject(call))
    files = packet_paths(call.root, sent.id)
    data = {
        "dispatch": sent.id,
        "role": sent.role,
        "packet": files[0],
        "packets": files,
        "prompt": prompt,
    }
    return Result(True, [Line(line) for line in prompt.split("\n")], data=data)
