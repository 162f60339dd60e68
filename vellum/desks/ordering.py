"""Puts things after whatever they depend on, however long the chain."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")
_LOOP_SHOWN = 12


def dependency_order(needs: Mapping[T, Iterable[T]]) -> tuple[list[T], list[list[T]]]:
    """The order, and the loops that it had to cut. Unlike graphlib, it goes on past a loop."""
    order: dict[T, None] = {}
    loops: list[list[T]] = []
    for start in needs:
        if start in order:
            continue
        path, depth, pending = [start], {start: 0}, [iter(needs[start])]
        while path:
            following = next(pending[-1], None)
            if following is None:
                del depth[path[-1]]
                order[path.pop()] = None
                pending.pop()
            elif following in depth:
                loops.append(path[depth[following] : depth[following] + _LOOP_SHOWN + 1])
            elif following in needs and following not in order:
                depth[following] = len(path)
                path.append(following)
                pending.append(iter(needs[following]))
    return list(order), loops


def loop_text(loop: list[str]) -> str:
    names = loop if len(loop) <= _LOOP_SHOWN else [*loop[:_LOOP_SHOWN], "…"]
    return " → ".join((*names, loop[0]))
