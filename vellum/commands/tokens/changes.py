"""The `vellum tokens` commands for a change: seeing it, and taking it through to a hand-off."""

from pathlib import Path

from vellum.commands.command import Argument, Call, arg, command, flag
from vellum.commands.readers import READER
from vellum.commands.result import Result
from vellum.commands.tokens.files import RUN
from vellum.commands.tokens.which import on_design


def _side(name: str, about: str) -> Argument:
    return arg(name, about, nargs="+", action="extend", default=[], type=Path, metavar="PATH")


@command(
    "tokens diff",
    arg(
        "paths",
        "an earlier and a later file or folder (default: the last hand-off, and the design now)",
        nargs="*",
        type=Path,
        metavar="PATH",
    ),
    _side("--before", "the earlier tokens, if they are several files"),
    _side("--after", "the later ones"),
    flag("--all", "name every alias and contrast pair, however many"),
    RUN,
    example="vellum tokens diff",
    personal=False,
)
def diff(call: Call) -> Result:
    """Show what has changed since the last hand-off, or between two sets of token files.

    It lists each token that changed in any theme, the aliases that follow, the contrast pairs that
    it touches, what would break a consumer, and every other edit to the files. Two sets of files
    need no project. Exits 0 whether or not they differ, and 1 if either cannot be read.
    """
    from vellum.commands.tokens.comparing import show_difference

    return show_difference(call)


@command(
    "tokens ship",
    *READER,
    arg("--judge", "judge the change yourself, here and now, under this name", metavar="NAME"),
    flag("--yes", "approve without being asked, if the judges do; needed without a terminal"),
    RUN,
    example="vellum tokens ship --reader NAME",
    personal=True,
)
def ship(call: Call) -> Result:
    """Take a change through: seal, review it alone, approve, and hand off as last time.

    With `--reader` or `--command`, a model gives the reviews that are due. With `--judge`, you do,
    by answering the questions that bear on the change. Otherwise it goes by those that people or
    subagents have given. It exits 1 at a failed check, a REJECT, a missing review or your no, and
    says what comes next. Run it again to go on from there.
    """
    from vellum.commands.tokens.shipping import Shipping

    return on_design(call, "changed", lambda call: Shipping(call).run())
