"""Decides a Word file's tracked changes: by `--changes`, or by asking the author."""

from collections.abc import Callable, Iterator, Sequence

from vellum.commands.choices import choose
from vellum.commands.command import Call
from vellum.commands.result import Block, Difference, Line
from vellum.core.checks.errors import VellumError
from vellum.core.wording import sentence_case, shortened
from vellum.desks.book.importing.tracked import ChangeKind, TrackedChange, tally

_WAYS = {"a": "accept", "r": "reject", "v": "review"}
_WAY_KEYS = {"a": "accept them all", "r": "reject them all", "v": "review them one by one"}


class Decider:
    """The `Decide` of a command. It asks only once for a folder, or for a file read twice."""

    def __init__(self, call: Call, before_asking: Callable[[], None] = lambda: None) -> None:
        self._call = call
        self._before_asking = before_asking
        self._way: str = call.args.changes or ""
        self._reviewed: dict[tuple[TrackedChange, ...], list[bool]] = {}
        if self._way == "review" and not call.can_ask:
            fix = "Run it in a terminal without `--json`, or give `--changes accept` or `reject`."
            raise VellumError("`--changes review` needs someone to ask.", fix)
        if not self._way and (call.args.yes or not call.can_ask):
            self._way = "accept"

    def __call__(self, file: str, changes: Sequence[TrackedChange]) -> list[bool]:
        if self._way in ("", "review") and tuple(changes) not in self._reviewed:
            self._before_asking()
            self._call.face.show([Line(f"{file} has {tally(changes)}.", "title")])
        if not self._way:
            self._way = _WAYS[choose(self._call, "What should be done with them?", _WAY_KEYS)]
        if self._way != "review":
            return [self._way == "accept"] * len(changes)
        if tuple(changes) not in self._reviewed:
            self._reviewed[tuple(changes)] = _review(self._call, changes)
        return self._reviewed[tuple(changes)]


def _review(call: Call, changes: Sequence[TrackedChange]) -> list[bool]:
    """Steps through the changes, and returns whether each is accepted."""
    likenesses = [change.likenesses for change in changes]
    decided: dict[int, bool] = {}
    answered: list[list[int]] = []
    """The changes that each answer decided, for going back."""
    while left := [index for index in range(len(changes)) if index not in decided]:
        here = left[0]
        kind, alike = _narrowest_kind(left, likenesses)
        call.face.show(list(_shown(changes[here], f"{here + 1:,} of {len(changes):,}")))
        keys = {"a": "accept", "r": "reject"}
        if len(alike) > 1:
            rest = f"this and the rest of its kind: {len(alike):,} {shortened(kind, 60)}"
            keys |= {"A": f"accept {rest}", "R": f"reject {rest}"}
        if len(left) > 1:
            keys |= {"e": f"accept all {len(left):,} left", "x": f"reject all {len(left):,} left"}
        if answered:
            keys["b"] = "back to the last one"
        key = choose(call, "Accept it?", keys)
        if key == "b":
            for index in answered.pop():
                del decided[index]
            continue
        answered.append({"A": alike, "R": alike, "e": left, "x": left}.get(key, [here]))
        decided |= dict.fromkeys(answered[-1], key in "aAe")
    return [decided[index] for index in range(len(changes))]


def _narrowest_kind(left: list[int], likenesses: list[tuple[str, ...]]) -> tuple[str, list[int]]:
    """The narrowest kind that the first change left shares with others, and all those of it."""
    for kind in likenesses[left[0]]:
        alike = [index for index in left if kind in likenesses[index]]
        if len(alike) > 1:
            return kind, alike
    return "", left[:1]


def _shown(change: TrackedChange, position: str) -> Iterator[Block]:
    where = f", in {shortened(change.heading, 40)}" if change.heading else ""
    yield Line("")
    yield Line(f"{position}. {sentence_case(change.kind)} by {change.author}{where}", "title")
    if change.kind is ChangeKind.FORMATTING and change.old != change.new:
        yield Line(f"From {change.old} to {change.new}:")
    yield from map(Difference, change.passages)
