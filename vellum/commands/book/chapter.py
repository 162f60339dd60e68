"""`vellum outline` and `vellum chapter`."""

from collections.abc import Iterable

from vellum.commands.book.adoption import offer_adoption
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.desks.book.model import layout
from vellum.desks.book.writing import chapters

_WHICH = (
    arg("chapters", "numbers or ranges: 3 5-9", nargs="*", metavar="N"),
    flag("--all", "every one"),
)
_TITLE = arg("--title", "its title", default="")


def _typed(call: Call, existing: Iterable[int], noun: str = "chapter") -> list[str]:
    """The chapters as they were typed, or with `--all` the file of every one that exists."""
    typed = call.args.chapters
    if bool(typed) == call.args.all:  # Both were given, or neither.
        raise VellumError(f"Say which {noun}s.", "Give numbers such as `3` or `5-9`, or `--all`.")
    # Where there are none, asking for the first raises the usual error.
    return list(typed) or [layout.chapter_id(number) for number in list(existing) or [1]]


def _chosen(call: Call) -> list[int]:
    return call.chapter_numbers(_typed(call, call.book.chapters))


@command(
    "outline new",
    arg("chapter", "its chapter (default: the next)", nargs="?", metavar="N"),
    _TITLE,
    example='vellum outline new 7 --title "The Ferry"',
    personal=False,
)
def outline_new(call: Call) -> Result:
    """Start a chapter's outline, not yet approved."""
    number = call.chapter_place(call.args.chapter) if call.args.chapter else None
    return outcome_result(chapters.new_outline(call.root, number, call.args.title))


@command("outline approve", *_WHICH, example="vellum outline approve 7", personal=True)
def outline_approve(call: Call) -> Result:
    """Approve outlines, so that an agent may write their chapters."""
    numbers = call.outline_numbers(_typed(call, call.book.outlines, "outline"))
    return outcome_result(chapters.approve_outlines(call.root, numbers))


@command(
    "outline pivotal",
    *_WHICH,
    flag("--off", "take the mark away"),
    example="vellum outline pivotal 12",
    personal=True,
)
def outline_pivotal(call: Call) -> Result:
    """Mark chapters as pivotal, so that they need a blind read."""
    typed = _typed(call, call.book.chapters)
    numbers = call.chapter_numbers(typed) if call.args.all else call.chapter_places(typed)
    return outcome_result(chapters.mark_pivotal(call.root, numbers, pivotal=not call.args.off))


@command(
    "chapter new",
    arg("chapters", "numbers or ranges (default: the next)", nargs="*", metavar="N"),
    _TITLE,
    example='vellum chapter new 7 --title "The Ferry"',
    personal=False,
)
def chapter_new(call: Call) -> Result:
    """Start a chapter's file, with its frontmatter filled in."""
    numbers = call.chapter_places(call.args.chapters)
    return outcome_result(chapters.new_chapters(call.root, numbers, call.args.title))


@command("chapter accept", *_WHICH, example="vellum chapter accept 7", personal=True)
def chapter_accept(call: Call) -> Result:
    """Accept chapters: their prose is done.

    Refused for a pivotal chapter whose blind read does not hold, or under a critic's blocker.
    """
    numbers = _chosen(call)
    offer_adoption(call, numbers)
    return outcome_result(chapters.accept(call.root, numbers))


@command("chapter finalize", *_WHICH, example="vellum chapter finalize --all", personal=True)
def chapter_finalize(call: Call) -> Result:
    """Make chapters final: their facts are in the bible.

    It has the same gate as `accept`, and shows the findings that are still open.
    """
    numbers = _chosen(call)
    offer_adoption(call, numbers)
    return outcome_result(chapters.finalize(call.root, numbers))


@command("chapter reopen", *_WHICH, example="vellum chapter reopen 7", personal=True)
def chapter_reopen(call: Call) -> Result:
    """Put accepted or final chapters back to `revised`."""
    return outcome_result(chapters.reopen(call.root, _chosen(call)))
