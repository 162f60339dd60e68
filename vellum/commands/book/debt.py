"""`vellum debt`."""

from collections.abc import Mapping

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Line, Result, Table, outcome_result
from vellum.desks.book.proofing import debt

_COLUMNS = ("id", "chapter", "line", "type", "match")


def _cell(call: Call, item: Mapping[str, object], column: str) -> object:
    value = item.get(column) or ""
    if column == "chapter" and isinstance(value, int):
        return call.book.printed.short(value)
    return value


@command("debt list", example="vellum debt list", personal=False)
def listing(call: Call) -> Result:
    """Show the prose faults that the hooks have noted and that are still in the text."""
    items = debt.Debt(call.book).open
    rows = [[_cell(call, item, column) for column in _COLUMNS] for item in items]
    view = Table(_COLUMNS, rows, ("chapter", "line")) if rows else Line("No voice debt is open.")
    return Result(True, [view], data={"items": items})


@command(
    "debt clear",
    arg("ids", "ids from `vellum debt list`, or all", nargs="+", metavar="ID"),
    example="vellum debt clear all",
    personal=True,
)
def clear(call: Call) -> Result:
    """Let passages stand as they are. A mended passage clears itself."""
    return outcome_result(debt.clear(call.root, call.args.ids))
