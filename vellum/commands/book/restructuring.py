"""The commands that change the order and the shape of the chapters."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, outcome_result
from vellum.core.checks.errors import VellumError

if TYPE_CHECKING:
    from vellum.desks.book.model.book import Book
    from vellum.desks.book.revising.renumbering.action import Proposal

_MOVES_SHOWN = 12
DRY_RUN = flag("--dry-run", "show what would change and which reads would go stale")


def is_for_real(args: SimpleNamespace) -> bool:
    return not args.dry_run


def rearranged(call: Call, propose: "Callable[[Book], Proposal]") -> Result:
    """Makes a change to the chapters, or with `--dry-run` shows it."""
    from vellum.desks.book.revising.renumbering.action import rearrange

    done = rearrange(call.root, propose, dry_run=call.args.dry_run)
    result = outcome_result(done.outcome)
    moves = [Line(f"{old} → {new}", "quiet") for old, new in done.moved.items()]
    if len(moves) > _MOVES_SHOWN:
        rest = len(moves) - _MOVES_SHOWN + 1
        moves[_MOVES_SHOWN - 1 :] = [Line(f"and {rest:,} more; --json lists them all", "quiet")]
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

    number = call.chapter_place(call.args.chapter)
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

    old, new = call.chapter_number(call.args.chapter), call.chapter_place(call.args.to)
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

    number = call.chapter_number(call.args.chapter)
    return rearranged(call, lambda book: removal(book, number))


@command(
    "chapter split",
    arg("chapter", "the chapter to split", metavar="N"),
    arg("--at", "words from the paragraph that opens the new chapter", metavar="TEXT"),
    arg("--scene", "or the scene that opens it, as `scene list` numbers them", type=int),
    arg("--title", "the new chapter's title", default=""),
    DRY_RUN,
    example='vellum chapter split 7 --at "By morning the tide" --title "The Ferry"',
    personal=is_for_real,
)
def chapter_split(call: Call) -> Result:
    """Make two chapters of one. Later ones, and all that refers to them, move up."""
    from vellum.desks.book.revising.splitting import split

    args = call.args
    if (args.at is None) == (args.scene is None):
        fix = 'Give either --at "its first words" or --scene with a number.'
        raise VellumError("Say where the new chapter opens.", fix)
    number = call.chapter_number(args.chapter)
    at = args.scene if args.at is None else args.at
    return rearranged(call, lambda book: split(book, number, at, args.title))


@command(
    "chapter join",
    arg("chapter", "the first of the two", metavar="N"),
    DRY_RUN,
    example="vellum chapter join 7",
    personal=is_for_real,
)
def chapter_join(call: Call) -> Result:
    """Make one chapter of this and the next, with a scene break between them."""
    from vellum.desks.book.revising.splitting import join

    number = call.chapter_number(call.args.chapter)
    return rearranged(call, lambda book: join(book, number))


@command(
    "chapter set",
    arg("chapter", "a chapter, or a range such as 3-7", metavar="N"),
    arg("fields", "title, pov, part or label, with its value", nargs="+", metavar="FIELD=VALUE"),
    DRY_RUN,
    example='vellum chapter set 7 title="The Ferry" pov=Ada',
    personal=is_for_real,
)
def chapter_set(call: Call) -> Result:
    """Change a chapter's title, point of view, part or printed label.

    Give `pov` as a character's name or alias, or `omniscient`. An empty value clears a field.
    """
    from vellum.desks.book.revising.setting import assignments, setting

    values = assignments(call.args.fields)
    numbers = call.chapter_numbers([call.args.chapter]) or [call.chapter_number(call.args.chapter)]
    return rearranged(call, lambda book: setting(book, numbers, values))
