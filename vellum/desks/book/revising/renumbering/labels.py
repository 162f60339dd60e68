"""What the reader sees after a renumbering: labels stay in order, and a chapter joins a part."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.headings import Heading, read_heading
from vellum.desks.book.prose.numerals import write_like
from vellum.desks.book.revising.renumbering.places import Plan

Fields = dict[str, object]


def _numbered(label: str) -> Heading | None:
    heading = read_heading(label)
    return heading if heading and heading.number is not None and not heading.title else None


def relabelled(chapters: dict[int, Chapter], plan: Plan) -> dict[int, Fields]:
    """The `label` and `part` fields to set, by new number."""
    if plan.shift.is_still and all(place.old is not None for place in plan.places.values()):
        return {}
    parts = dict(_parts(chapters))
    joined = dict(_joined(plan, parts))
    fields: dict[int, Fields] = {number: {} for number in plan.places}
    before = ""
    for number, place in plan.places.items():
        part = joined[number]
        stated = "" if place.old is None else chapters[place.old].part
        # A part may be stated on every chapter, or only where it opens.
        is_habit = place.old is None and any(c.part == part for c in chapters.values())
        if part != stated and (stated or part != before or is_habit):
            fields[number]["part"] = part
        before = part
    for number, label in _labels(chapters, plan, parts, joined):
        fields[number]["label"] = label
    return fields


def _parts(chapters: dict[int, Chapter]) -> Iterator[tuple[int, str]]:
    """Yields each chapter's number with its part, which holds until another is stated."""
    part = ""
    for number, chapter in chapters.items():
        part = chapter.part or part
        yield number, part


def _beside(number: int, candidates: Collection[int]) -> list[int]:
    """The nearest of the candidates before a number, and the nearest after it."""
    return [*[n for n in candidates if n < number][-1:], *[n for n in candidates if n > number][:1]]


def _joined(plan: Plan, parts: dict[int, str]) -> Iterator[tuple[int, str]]:
    """Yields each chapter's new number with the part that it is then in.

    A chapter that moves keeps its part while it stands in or beside it. Otherwise it takes its
    neighbours'.
    """
    staying = {
        number: parts[place.old]
        for number, place in plan.places.items()
        if place.old is not None and place.old in plan.staying
    }
    for number, place in plan.places.items():
        if number in staying:
            yield number, staying[number]
            continue
        beside = [staying[n] for n in _beside(number, staying)]
        sources = (place.old, place.split_from, *place.absorbs, number)
        own = [parts[n] for n in sources if n is not None and n in parts]
        yield number, [*(part for part in own if part in beside), *beside, *own, ""][0]


def _labels(
    chapters: dict[int, Chapter], plan: Plan, parts: dict[int, str], joined: dict[int, str]
) -> Iterator[tuple[int, str]]:
    """Yields the labels that change, when each numbered series is dealt out in the new order."""
    today = {number: heading for number, c in chapters.items() if (heading := _numbered(c.label))}
    pairs = pairwise(today.values())
    restarts = any(a.word == b.word and (b.number or 0) <= (a.number or 0) for a, b in pairs)
    dealt: dict[tuple[str, str], list[Heading]] = {}
    for number, heading in today.items():
        dealt.setdefault((heading.word, parts[number] if restarts else ""), []).append(heading)
    last: dict[tuple[str, str], Heading] = {}
    for number, heading in _series_members(plan, today):
        series = heading.word, joined[number] if restarts else ""
        model = last.get(series, heading._replace(number=0))
        last[series] = dealt[series].pop(0) if dealt.get(series) else _after(model)
        if plan.places[number].old is None or last[series].label != heading.label:
            yield number, last[series].label


def _series_members(plan: Plan, today: dict[int, Heading]) -> Iterator[tuple[int, Heading]]:
    """Yields each chapter that is to have a numbered label, with a heading of its series."""
    old = {n: place.old for n, place in plan.places.items() if place.old is not None}
    for number, place in plan.places.items():
        if "label" in place.fields:
            like = [_numbered(str(place.fields["label"]))]
        elif place.old is not None:
            like = [today.get(place.old)]
        else:
            models = (place.split_from, *(old[n] for n in reversed(_beside(number, old))))
            like = [today.get(n) for n in models if n is not None]
        if heading := next(filter(None, like), None):
            yield number, heading


def _after(heading: Heading) -> Heading:
    """The next heading of a series, with its numeral in the same style."""
    number = (heading.number or 0) + 1
    numeral = write_like(number, heading.numeral)
    head, _, tail = heading.label.rpartition(heading.numeral)
    return heading._replace(label=head + numeral + tail, numeral=numeral, number=number)
