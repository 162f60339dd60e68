"""Positions across the rows: arrows as straight, and subgraphs as narrow, as their order allows.

Every wish is about the distance between two positions, which suits the alternating direction
method of multipliers: move each position toward its wishes, then settle each wish alone.
"""

from collections.abc import Hashable, Mapping
from graphlib import TopologicalSorter
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

_STEPS = 400_000
"""The work allowed: a small chart settles exactly, and a large one well enough."""
_MOST_ROUNDS = 800
_STRAIGHTENING = 6.0
_CENTRING = 0.005


def spaced(
    items: list[T], gaps: Mapping[tuple[T, T], float], pulls: Mapping[tuple[T, T], float]
) -> dict[T, float]:
    """Returns a position for each item.

    `gaps` are least distances from left to right. `pulls` say how hard a pair draws together.
    """
    number = {item: place for place, item in enumerate(items)}
    least = [(number[a], number[b], gap) for (a, b), gap in gaps.items()]
    wishes = [*least, *((number[a], number[b], pull) for (a, b), pull in pulls.items())]
    touching: list[list[tuple[int, int, int]]] = [[] for _ in items]
    for index, (left, right, _) in enumerate(wishes):
        touching[left].append((index, right, -1))
        touching[right].append((index, left, 1))
    packed = _kept_apart([0.0] * len(items), least)
    mirrored = _kept_apart([0.0] * len(items), [(b, a, gap) for a, b, gap in least])
    at = [(one - other) / 2 for one, other in zip(packed, mirrored, strict=True)]
    aims, strains = [0.0] * len(wishes), [0.0] * len(wishes)
    for _ in range(min(_MOST_ROUNDS, _STEPS // max(len(wishes), 1))):
        for index, (left, right, amount) in enumerate(wishes):
            distance = at[right] - at[left] + strains[index]
            if index < len(least):
                settled = max(distance, amount)
            else:
                slack = _STRAIGHTENING * amount
                settled = (distance - max(-slack, min(slack, distance))) / (1 + _CENTRING * amount)
            strains[index] = distance - settled
            aims[index] = settled - strains[index]
        for place, terms in enumerate(touching):
            if terms:
                at[place] = sum(at[other] + sign * aims[i] for i, other, sign in terms) / len(terms)
    return dict(zip(items, _kept_apart(at, least), strict=True))


def _kept_apart(at: list[float], least: list[tuple[int, int, float]]) -> list[float]:
    """Moves positions to the right, in place, until each least distance holds."""
    lefts: dict[int, dict[int, float]] = {place: {} for place in range(len(at))}
    for left, right, gap in least:
        lefts[right][left] = gap
    for place in TopologicalSorter(lefts).static_order():
        at[place] = max([at[place], *(at[left] + gap for left, gap in lefts[place].items())])
    return at
