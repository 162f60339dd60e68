"""Lines up two sequences, of words or of anything else, in about linear time."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

Item = TypeVar("Item", bound=Hashable)

_EXACT_UP_TO = 1500
"""Items. The exact comparison is quadratic, so anything longer is first cut at landmarks."""
_LANDMARK_WIDTHS = (3, 8)


class Difference(NamedTuple):
    """A stretch of the old sequence, and the stretch of the new one that stands in its place."""

    old: range
    new: range


def differences(old: Sequence[Item], new: Sequence[Item]) -> list[Difference]:
    """The stretches in which two sequences differ, in order. All between them is the same."""
    found: list[Difference] = []
    whole = Difference(range(len(old)), range(len(new)))
    for each in _within(old, new, whole, _LANDMARK_WIDTHS):
        if found and (found[-1].old.stop, found[-1].new.stop) == (each.old.start, each.new.start):
            found[-1] = spanning(found[-1], each)
        else:
            found.append(each)
    return found


def spanning(first: Difference, last: Difference) -> Difference:
    """One difference that reaches from the start of the first to the end of the last."""
    return Difference(range(first.old.start, last.old.stop), range(first.new.start, last.new.stop))


def kept(found: Sequence[Difference], old_length: int) -> Iterator[tuple[int, int]]:
    """Yields the old and the new index of each item that lies outside the differences."""
    old = new = 0
    for difference in found:
        yield from zip(
            range(old, difference.old.start), range(new, difference.new.start), strict=True
        )
        old, new = difference.old.stop, difference.new.stop
    yield from zip(range(old, old_length), range(new, new + old_length - old), strict=True)


def likeness(old: Sequence[Item], new: Sequence[Item]) -> float:
    """The share of their items that two sequences have in common and in order, from 0 to 1."""
    differing = sum(len(each.old) + len(each.new) for each in differences(old, new))
    return 1 - differing / (len(old) + len(new)) if differing else 1.0


def _within(
    old: Sequence[Item], new: Sequence[Item], stretch: Difference, widths: Sequence[int]
) -> Iterator[Difference]:
    before, after = _trimmed(old, new, stretch)
    if min(len(before), len(after)) == 0 or len(before) == len(after) == 1:
        if before or after:
            yield Difference(before, after)
    elif len(before) * len(after) <= _EXACT_UP_TO**2:
        yield from _exactly(old, new, before, after)
    else:
        cuts = _landmarks(old, new, before, after, widths[0]) if widths else _evenly(before, after)
        starts = [(before.start, after.start), *cuts]
        stops = [*cuts, (before.stop, after.stop)]
        for (old_start, new_start), (old_stop, new_stop) in zip(starts, stops, strict=True):
            part = Difference(range(old_start, old_stop), range(new_start, new_stop))
            yield from _within(old, new, part, widths[1:])


def _trimmed(old: Sequence[Item], new: Sequence[Item], stretch: Difference) -> Difference:
    """The stretch without the items that both sides open or close with."""
    old_start, old_stop = stretch.old.start, stretch.old.stop
    new_start, new_stop = stretch.new.start, stretch.new.stop
    while old_start < old_stop and new_start < new_stop and old[old_start] == new[new_start]:
        old_start += 1
        new_start += 1
    while old_start < old_stop and new_start < new_stop and old[old_stop - 1] == new[new_stop - 1]:
        old_stop -= 1
        new_stop -= 1
    return Difference(range(old_start, old_stop), range(new_start, new_stop))


def _exactly(
    old: Sequence[Item], new: Sequence[Item], before: range, after: range
) -> Iterator[Difference]:
    from rapidfuzz.distance import Indel

    opcodes = Indel.opcodes(old[before.start : before.stop], new[after.start : after.stop])
    for tag, old_start, old_stop, new_start, new_stop in opcodes.as_list():
        if tag != "equal":
            yield Difference(before[old_start:old_stop], after[new_start:new_stop])


def _landmarks(
    old: Sequence[Item], new: Sequence[Item], before: range, after: range, width: int
) -> list[tuple[int, int]]:
    """Where the runs of `width` items begin that occur once on each side, and in one order."""

    def occurring_once(items: Sequence[Item], stretch: range) -> dict[tuple[Item, ...], int]:
        shifted = (items[stretch.start + shift : stretch.stop] for shift in range(width))
        runs = list(zip(*shifted, strict=False))
        counts = Counter(runs)
        return {run: at for at, run in enumerate(runs, stretch.start) if counts[run] == 1}

    in_old = occurring_once(old, before)
    pairs = [(in_old[run], at) for run, at in occurring_once(new, after).items() if run in in_old]
    in_order = heaviest_in_order([at for at, _ in pairs], [1] * len(pairs))
    return [pairs[index] for index in in_order]


def _evenly(before: range, after: range) -> list[tuple[int, int]]:
    """Cuts both stretches into the same number of parts, each short enough to compare exactly."""
    parts = max(len(before), len(after)) // _EXACT_UP_TO + 1
    return [
        (before.start + len(before) * part // parts, after.start + len(after) * part // parts)
        for part in range(1, parts)
    ]


def heaviest_in_order(values: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The indexes of the rising series among these distinct values that weighs the most."""
    ordered = sorted(values)
    if ordered == list(values):
        return list(range(len(values)))
    rank = {value: place for place, value in enumerate(ordered, 1)}
    # A Fenwick tree: for the ranks up to each, the heaviest series so far and its last index.
    tree = [(0, -1)] * (len(values) + 1)

    def best_up_to(place: int) -> tuple[int, int]:
        best = (0, -1)
        while place:
            best = max(best, tree[place])
            place &= place - 1
        return best

    earlier = []
    for index, value in enumerate(values):
        weight, last = best_up_to(rank[value] - 1)
        earlier.append(last)
        place = rank[value]
        while place < len(tree):
            tree[place] = max(tree[place], (weight + weights[index], index))
            place += place & -place
    series = []
    index = best_up_to(len(values))[1]
    while index >= 0:
        series.append(index)
        index = earlier[index]
    return series[::-1]


def three_way(
    base: Sequence[Item], mine: Sequence[Item], theirs: Sequence[Item]
) -> list[Item] | None:
    """The base with both sides' changes, or None if they changed the same items differently."""
    edits = {
        (each.old.start, each.old.stop, tuple(side[each.new.start : each.new.stop]))
        for side in (mine, theirs)
        for each in differences(base, side)
    }
    merged: list[Item] = []
    done, last_insertion = 0, -1
    for start, stop, replacement in sorted(edits, key=lambda edit: edit[:2]):
        if start < done or start == stop == last_insertion:
            return None
        merged += (*base[done:start], *replacement)
        done = stop
        if start == stop:
            last_insertion = start
    return [*merged, *base[done:]]
