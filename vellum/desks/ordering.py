"""Puts things after whatever they depend on, however long the chain."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")
_LOOP_SHOWN = 12


def dependency_order(needs: Mapping[T, Iterable[T]]) -> tuple[list[T], list[list[T]]]:
    """Returns the keys, each after those that it needs, and the loops that had to be cut.

    Unlike graphlib, it goes on past a loop.
    """
    order: dict[T, None] = {}
    loops: list[list[T]] = []
    for start in needs:
        if start in order:
            continue
        path = [start]
        depth = {start: 0}  # The place in `path` of each key on it.
        pending = [iter(needs[start])]  # For each key on the path, the needs not yet followed.
        while path:
            following = next(pending[-1], None)
            if following is None:
                del depth[path[-1]]
                order[path.pop()] = None
                pending.pop()
            elif following in depth:
                first = depth[following]
                loops.append(path[first : first + _LOOP_SHOWN + 1])
            elif following in needs and following not in order:
                depth[following] = len(path)
                path.append(following)
                pending.append(iter(needs[following]))
    return list(order), loops


def loop_text(loop: list[str]) -> str:
    """A loop as `a → b → a`, cut short if it is long."""
    names = loop if len(loop) <= _LOOP_SHOWN else [*loop[:_LOOP_SHOWN], "…"]
    return " → ".join((*names, loop[0]))
