"""The `vellum tokens` commands by which a person reviews a design."""

from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.piped import STANDARD_INPUT, piped
from vellum.commands.result import Result, outcome_result
from vellum.commands.tokens.files import RUN
from vellum.commands.tokens.which import on_design
from vellum.core.checks.errors import VellumError
from vellum.desks.registry import require_project
from vellum.desks.tokens import layout


@command(
    "tokens packet",
    arg("roles", "the judges that they stand for (default: all due)", nargs="*", metavar="ROLE"),
    arg("--reader", "who it is for", required=True, metavar="NAME"),
    arg("--out", f"the folder to write to (default: {layout.PACKETS}/)", type=Path, metavar="DIR"),
    RUN,
    example="vellum tokens packet harmony-critic --reader Sam",
    personal=False,
)
def packet(call: Call) -> Result:
    """Make a page on which a person reviews the design.

    One web page with the request, what has changed, the specimen, the spec and the questions. It
    works offline and on a phone, and saves a small answer file for `vellum tokens record`.
    """
    return on_design(call, "to_review", _packet)


def _packet(call: Call) -> Result:
    from vellum.desks.tokens.runs.page_sending import send_page

    args = call.args
    root = require_project(call.folder, layout.DESK)
    outcome, facts = send_page(root, args.roles, args.reader, args.out, args.run)
    result = outcome_result(outcome)
    return result._replace(data={**result.data, **facts})


@command(
    "tokens record",
    arg("role", "such as rigor-critic; a page's answers name their own", nargs="?", metavar="ROLE"),
    arg("file", "their answers, report or receipt; - is standard input", metavar="FILE"),
    arg("--reader", "who wrote it (default: whom the page was for)", metavar="NAME"),
    RUN,
    example="vellum tokens record ~/Downloads/ferry-sam-3fa9-answers.txt",
    personal=True,
)
def record(call: Call) -> Result:
    """Record a named person's review.

    It takes the file that their page saved, or their answers in a message. Those count once, and
    only for the version that the page showed. Any other report or receipt needs its role and
    `--reader`, and is taken to be of the design as it is sealed now. Exits 1 on a REJECT.
    """
    from vellum.core.storage.files import read_reply
    from vellum.core.text.outside import decode_outside
    from vellum.desks.tokens.pages.answers import page_code
    from vellum.desks.tokens.runs.design import Design
    from vellum.desks.tokens.runs.page_recording import record_page, stream_of_page
    from vellum.review.protocol import Shown
    from vellum.review.rounds.reviews import record_review

    args = call.args
    root = require_project(call.folder, layout.DESK)
    if args.file == "-":
        sent = Shown(decode_outside(piped(call), STANDARD_INPUT, "").content, STANDARD_INPUT)
    else:
        path = call.path(args.file)
        sent = Shown(read_reply(path).content, path.as_posix())
    if code := page_code(sent.text, sent.file):
        args.run = stream_of_page(root, code, sent.file, args.run)
        answers = (root, code, sent, args.role, args.reader, args.run)
        return on_design(call, "to_review", lambda _: outcome_result(record_page(*answers)))
    if args.role is None or args.reader is None:
        fix = "For any other review, run `vellum tokens record ROLE --reader NAME FILE`."
        raise VellumError("It has no `Page code` line, so it answers no page.", fix, file=sent.file)

    def file_it(_: Call) -> Result:
        return outcome_result(record_review(Design, root, args.role, args.reader, sent, args.run))

    return on_design(call, "to_review", file_it)
