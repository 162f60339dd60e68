"""Puts both sides' paragraphs and pages in one order.

What neither side moved keeps the base's order. Each run that a side added or moved hangs on a
neighbour that it left in place, and goes wherever the other side has taken that neighbour.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple


class Node(NamedTuple):
    """A paragraph or a page's start, by its place in the first version that has it."""

    version: Literal["base", "mine", "theirs"]
    place: int
    is_start: bool = False


class Order(NamedTuple):
    """One side's order."""

    nodes: list[Node]
    placed: set[Node]
    """What it added or moved."""
    cut: set[Node]


def with_cuts(base: Sequence[Node], nodes: Sequence[Node], placed: set[Node]) -> Order:
    """A side's order, given the nodes that it has and those that it added or moved.

    What it cut from a stretch that it moved goes along, since the other side may want it there.
    """
    present = set(nodes)
    following: dict[Node | None, list[Node]] = defaultdict(list)
    last: Node | None = None
    page: Node | None = None
    run: list[Node] = []
    for node in (*base, None):
        if node is not None and node not in present:
            run.append(node)
            continue
        is_within = node is not None and not node.is_start
        if last in placed and (page in placed or (is_within and node in placed)):
            following[last] = run if is_within else list(takewhile(_is_paragraph, run))
        page = next((each for each in (node, *reversed(run)) if each and each.is_start), page)
        run, last = [], node
    whole = [each for node in nodes for each in (node, *following.get(node, ()))]
    return Order(whole, placed.union(*following.values()), set(base) - present)


def _is_paragraph(node: Node) -> bool:
    return not node.is_start


def merged_order(base: Sequence[Node], mine: Order, theirs: Order) -> list[Node]:
    """Every node of both sides, once. Where both moved the same one, the author's move stands."""
    ignored = mine.placed & theirs.placed
    while True:
        hooks = _Hooks(base)
        hooks.hang(mine, theirs, set())
        hooks.hang(theirs, mine, ignored)
        order = list(hooks.in_order())
        lost = (theirs.placed - ignored) - set(order)
        if not lost:
            return order
        # Each side moved a stretch into the one that the other moved. Theirs gives way.
        ignored |= {node for node in lost if node.version == "base"}


class _Hooks:
    """The runs that hang before and after each node."""

    def __init__(self, base: Sequence[Node]) -> None:
        self._base = base
        self._hung: set[Node] = set()
        self._before: dict[Node | None, list[Node]] = defaultdict(list)
        self._after: dict[Node | None, list[Node]] = defaultdict(list)

    def hang(self, side: Order, other: Order, ignored: set[Node]) -> None:
        """Hangs what one side added or moved, apart from the moves that are to be ignored."""
        below = self._hooks_below(side, other)
        run, is_page = self._after[None], False
        stray: Node | None = None
        for at, node in enumerate(side.nodes):
            if node not in side.placed:
                run, is_page, stray = self._after[node], False, None
            elif node in ignored:
                stray = node
            elif stray and node.version != "base" and not node.is_start:
                self._after[stray].append(node)
            else:
                if node.is_start and not is_page:
                    # A page opens above what follows it, so as not to part the other's additions.
                    run, is_page = self._before[below[at]], True
                run.append(node)
                stray = None
        self._hung |= side.placed - ignored

    @staticmethod
    def _hooks_below(side: Order, other: Order) -> list[Node | None]:
        """For each place in a side's order, the node above which a page that starts there goes."""
        strays = set()
        page_moved = False
        for node in side.nodes:
            if node.is_start and node not in side.placed:
                page_moved = node in other.placed
            elif node in other.placed and not page_moved:
                strays.add(node)
        hooks: list[Node | None] = []
        hook = next_page = None
        for node in reversed(side.nodes):
            if node not in side.placed and node.is_start:
                if node not in other.placed and node not in other.cut:
                    next_page = node
                hook = next_page
            elif node not in side.placed and node not in strays:
                hook = node
            hooks.append(hook)
        return hooks[::-1]

    def in_order(self) -> Iterator[Node]:
        still = [node for node in self._base if node not in self._hung]
        waiting = [(node, False) for node in (*self._after[None], *still, *self._before[None])][
            ::-1
        ]
        while waiting:
            node, is_due = waiting.pop()
            if is_due:
                yield node
            else:
                waiting += ((each, False) for each in reversed(self._after.get(node, ())))
                waiting.append((node, True))
                waiting += ((each, False) for each in reversed(self._before.get(node, ())))
