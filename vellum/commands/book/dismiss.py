"""`vellum dismiss`."""

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.wording import as_typed
from vellum.desks.book.gates.status import Status
from vellum.desks.book.writing import dismiss as dismissing
from vellum.desks.registry import find_project


@command(
    "dismiss",
    arg("key", "the finding's key, as the check printed it", nargs="?", metavar="KEY"),
    arg("--reason", "why it is no fault; this goes in the manifest", default="", metavar="TEXT"),
    arg("--chapter", "only in this chapter", metavar="N"),
    flag("--list", "show what is dismissed"),
    flag("--undo", "take the dismissal back"),
    example='vellum dismiss continuity:character-tom --reason "He is a ghost."',
    personal=lambda args: not args.list,
)
def dismiss(call: Call) -> Result:
    """Set aside a finding that is no fault.

    It comes back if the facts behind it change. Unreadable files, a chapter number used twice
    and the three hard gates cannot be dismissed.
    """
    args = call.args
    _refuse_tokens(call)
    if args.list:
        return _listing(call)
    if not args.key:
        raise VellumError("No finding was named.", "Give its key, or use `--list`.")
    chapter = call.chapter_place(args.chapter) if args.chapter else None
    if args.undo:
        return outcome_result(dismissing.undo(call.root, args.key, chapter))
    return outcome_result(dismissing.dismiss(call.root, args.key, args.reason, chapter))


def _refuse_tokens(call: Call) -> None:
    """Points to `tokens dismiss` for a finding on tokens, or in a project that has only those."""
    key = call.args.key
    is_for_tokens = bool(key) and key.startswith("token.")
    if not is_for_tokens and not find_project(call.folder, "book"):
        is_for_tokens = find_project(call.folder, "tokens") is not None
    if is_for_tokens:
        words = f"{as_typed(key)} --reason TEXT" if key else "--list"
        fix = f"Run `vellum tokens dismiss {words}`. For loose files, name them too."
        raise VellumError("A finding on tokens is dismissed in their own config.", fix)


def _listing(call: Call) -> Result:
    rows = []
    exemptions = []
    for dismissal, state in dismissing.dismissal_states(Status(call.book)):
        number = dismissal.only_chapter
        chapter = "all" if number is None else call.book.printed.short(number)
        rows.append((dismissal.key, chapter, state, dismissal.reason))
        exemptions.append({**dismissal.stored, "chapter": dismissal.chapter, "status": state})
    table = Table(("key", "chapter", "status", "reason"), rows)
    view = table if rows else Line("Nothing is dismissed.")
    return Result(True, [view], data={"exemptions": exemptions})
