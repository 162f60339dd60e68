"""`vellum conflict`."""

from collections.abc import Iterator

from vellum.commands.choices import choose
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Difference, Findings, Line, Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.model.conflict_rules import (
    OpenConflict,
    conflict_findings,
    conflict_marker,
    open_conflicts,
)
from vellum.desks.book.prose.diff import (
    DELETED,
    INSERTED,
    SAME,
    DiffPiece,
    changed_passages,
    in_context,
)
from vellum.desks.book.prose.settling import Keep
from vellum.desks.book.revising.picking import Picks, pick

_NONE = "There are no conflicts to pick."
_KEEPS = {"m": Keep.MINE, "t": Keep.THEIRS, "b": Keep.BOTH}
_KEYS = {"m": "mine", "t": "theirs", "b": "both", "s": "skip it", "q": "quit, and keep my choices"}


@command("conflict list", example="vellum conflict list", personal=False)
def list_conflicts(call: Call) -> Result:
    """Show each passage that you and a returned file both changed.

    Words that only you have are shown as [-these-], and those that only the file has as {+these+}.
    """
    conflicts = open_conflicts(call.book)
    view: list[Block] = []
    for each in conflicts:
        view += (*_shown(each, str(each.number)), Line(""))
    message = _NONE
    if conflicts:
        message = f"{counted(len(conflicts), 'conflict')}. Choose with `vellum conflict pick`."
    view += (Findings(conflict_marker(call.book)), Line(message))
    data = {"message": message, "conflicts": [_to_json(each) for each in conflicts]}
    return Result(True, view, conflict_findings(call.book), data)


@command(
    "conflict pick",
    arg("numbers", "as `vellum conflict list` numbers them", nargs="*", type=int, metavar="N"),
    flag("--all", "every conflict"),
    arg("--keep", "the version to keep (default: ask)", choices=tuple(map(str, Keep))),
    flag("--dry-run", "show what would happen, and write nothing"),
    example="vellum conflict pick 2 --keep theirs",
    personal=lambda args: not args.dry_run,
)
def pick_conflicts(call: Call) -> Result:
    """Choose between your version and a returned file's.

    In a terminal, without `--keep`, it shows each conflict and asks. `both` keeps yours and then
    theirs. Private comments always stay. It takes a snapshot first.
    """
    args = call.args
    conflicts = _named(call)
    if not conflicts:
        return outcome_result(Outcome(_NONE, (), tuple(conflict_marker(call.book))))
    if args.keep and (args.numbers or args.all):
        picks: Picks = [(each, Keep(args.keep)) for each in conflicts]
    elif args.keep:
        raise VellumError("No conflict was named.", "Give their numbers, or `--all`.")
    elif call.can_ask:
        picks = list(_asked(call, conflicts))
    else:
        fix = "Give their numbers or `--all`, and `--keep mine`, `theirs` or `both`."
        raise VellumError("There is nobody to ask which version to keep.", fix)
    if not picks:
        return outcome_result(Outcome("Nothing was picked, so nothing was changed."))
    result = outcome_result(pick(call.root, picks, dry_run=args.dry_run))
    view: list[Block] = []
    if args.dry_run:
        for each, keep in picks:
            view += (*_shown(each, str(each.number)), Line(f"Would keep {keep}."), Line(""))
    picked = [{**_to_json(each), "keep": keep} for each, keep in picks]
    return result._replace(view=[*view, *result.view], data={**result.data, "picked": picked})


def _named(call: Call) -> list[OpenConflict]:
    """The conflicts whose numbers were given, or else all of them."""
    conflicts, numbers = open_conflicts(call.book), call.args.numbers
    if numbers and call.args.all:
        raise VellumError("Both numbers and `--all` were given.", "Give one or the other.")
    for number in numbers:
        if not 1 <= number <= len(conflicts):
            cause = f"There is no conflict {number}: the book has {len(conflicts) or 'none'}."
            raise VellumError(cause, "See `vellum conflict list`.")
    return [each for each in conflicts if each.number in numbers or not numbers]


def _asked(call: Call, conflicts: list[OpenConflict]) -> Iterator[tuple[OpenConflict, Keep]]:
    for position, each in enumerate(conflicts, 1):
        pieces = _in_brief(each)
        call.face.show(
            [
                Line(""),
                _heading(each, f"{position} of {len(conflicts)}"),
                Line("Mine:", "quiet"),
                _version(pieces, without=INSERTED),
                Line(f"Theirs, from {each.conflict.source}:", "quiet"),
                _version(pieces, without=DELETED),
            ]
        )
        key = choose(call, "Which do you keep?", _KEYS)
        if key == "q":
            return
        if key in _KEEPS:
            yield each, _KEEPS[key]


def _version(pieces: list[DiffPiece], without: str) -> Block:
    """One side of a conflict, with the words that only it has marked."""
    own = [piece for piece in pieces if piece.kind != without]
    return Difference(own) if own else Line("(nothing: it was cut)")


def _heading(each: OpenConflict, position: str) -> Line:
    what = f", its {each.conflict.field}" if each.conflict.field else ""
    place = f"{sentence_case(each.page_name)}{what}, line {each.location.line}"
    return Line(f"{position}. {place}", "title")


def _shown(each: OpenConflict, position: str) -> list[Block]:
    legend = Line(f"[-only yours-] {{+only in {each.conflict.source}+}}", "quiet")
    return [_heading(each, position), legend, Difference(_in_brief(each))]


def _in_brief(each: OpenConflict) -> list[DiffPiece]:
    """The difference, less the sentences that are alike, so that both versions fit on a screen."""
    pieces = _difference(each)
    return list(in_context(pieces)) if len(pieces) > 1 else pieces


def _difference(each: OpenConflict) -> list[DiffPiece]:
    """Both versions whole, compared word by word."""
    # Paragraphs that are alike on both sides must be shown too, so each side is compared as one.
    mine, theirs = (text.replace("\n\n", "\n \n") for text in (each.mine, each.conflict.theirs))
    pieces = next(changed_passages(mine, theirs), (DiffPiece(SAME, mine),))
    return [piece._replace(text=piece.text.replace("\n \n", "\n\n")) for piece in pieces]


def _to_json(each: OpenConflict) -> dict[str, object]:
    return {
        "number": each.number,
        "file": each.location.file,
        "line": each.location.line,
        "chapter": each.chapter,
        "field": each.conflict.field or None,
        "source": each.conflict.source,
        "mine": each.mine,
        "theirs": each.conflict.theirs,
        "difference": [piece._asdict() for piece in _difference(each)],
    }
