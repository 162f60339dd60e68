"""`vellum notes map`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, outcome_result
from vellum.desks.book.model import layout


@command(
    "notes map",
    arg("--out", f"the page to write, instead of {layout.NOTES_MAP}", type=Path, metavar="FILE"),
    flag("--all", "show the done and declined notes too"),
    example="vellum notes map",
    personal=False,
)
def notes_map(call: Call) -> Result:
    """Write one page with the book's heat map, and the notes beside the text.

    It also shows where each reader stopped, and the passages that most readers marked. It works
    offline, in any browser.
    """
    from vellum.desks.book.notes.heat_map.page import write_map

    return outcome_result(write_map(call.root, call.args.out, shows_all=call.args.all))
