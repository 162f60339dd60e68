"""The commands that change the order and the shape of the chapters."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, outcome_result
from vellum.desks.book.model import layout

if TYPE_CHECKING:
    from vellum.desks.book.model.book import Book
    from vellum.desks.book.revising.renumbering.action import Proposal

DRY_RUN = flag("--dry-run", "show what would change and which reads would go stale")


def is_for_real(args: SimpleNamespace) -> bool:
    return not args.dry_run


def rearranged(call: Call, propose: "Callable[[Book], Proposal]") -> Result:
    """Makes a change to the chapters, or with `--dry-run` shows it."""
    from vellum.desks.book.revising.renumbering.action import rearrange

    done = rearrange(call.root, propose, dry_run=call.args.dry_run)
    result = outcome_result(done.outcome)
    moves = [Line(f"{old} → {new}", "quiet") for old, new in done.moved.items()]
    data = {"moved": done.moved, "stale": [subject.id for subject in done.stale]}
    view: list[Block] = [*moves, Findings(done.outcome.findings), Line(done.outcome.message)]
    return result._replace(view=view, data={**result.data, **data})


@command(
    "chapter insert",
    arg("chapter", "the number that the new chapter gets", metavar="N"),
    arg("--title", "its title", default=""),
    DRY_RUN,
    example='vellum chapter insert 4 --title "The Ferry"',
    personal=is_for_real,
)
def chapter_insert(call: Call) -> Result:
    """Make room for a new chapter. Later ones, and all that refers to them, move up."""
    from vellum.desks.book.revising.renumbering.action import insertion

    number = layout.chapter_number(call.args.chapter)
    return rearranged(call, lambda book: insertion(book, number, call.args.title))


@command(
    "chapter move",
    arg("chapter", "the chapter to move", metavar="N"),
    arg("to", "the number that it gets", metavar="TO"),
    DRY_RUN,
    example="vellum chapter move 3 9",
    personal=is_for_real,
)
def chapter_move(call: Call) -> Result:
    """Move a chapter. Its outline, its reads and the bible's references follow."""
    from vellum.desks.book.revising.renumbering.action import move

    old, new = map(layout.chapter_number, (call.args.chapter, call.args.to))
    return rearranged(call, lambda book: move(book, old, new))


@command(
    "chapter remove",
    arg("chapter", "the chapter to take out", metavar="N"),
    DRY_RUN,
    example="vellum chapter remove 7 --dry-run",
    personal=is_for_real,
)
def chapter_remove(call: Call) -> Result:
    """Take a chapter out, to work/drafts/. Later ones, and all that refers to them, move down."""
    from vellum.desks.book.revising.renumbering.action import removal

    number = layout.chapter_number(call.args.chapter)
    return rearranged(call, lambda book: removal(book, number))
