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
    # A chapter that is missing or has lost its label keeps its turn, so that it can come back.
    waiting: dict[int, Heading] = {}
    parts, joined, headings = dict(parts), dict(joined), dict(today)
    for old, (shown_by, heading) in _skipped(chapters, today).items():
        headings[old] = heading
        parts.setdefault(old, parts[shown_by])
        now = plan.shift.of_file(old)
        if now is not None and (old in chapters or now not in plan.places):
            waiting[now] = heading
            joined.setdefault(now, parts[old])
    dealt: dict[tuple[str, str], list[Heading]] = {}
    for number, heading in sorted(headings.items()):
        dealt.setdefault((heading.word, parts[number] if restarts else ""), []).append(heading)
    last: dict[tuple[str, str], Heading] = {}
    for number, heading in sorted((waiting | dict(_series_members(plan, today))).items()):
        series = heading.word, joined[number] if restarts else ""
        model = last.get(series, heading._replace(number=0))
        last[series] = dealt[series].pop(0) if dealt.get(series) else _after(model)
        if number in waiting:
            continue
        if plan.places[number].old is None or last[series].label != heading.label:
            yield number, last[series].label


def _skipped(
    chapters: dict[int, Chapter], today: dict[int, Heading]
) -> dict[int, tuple[int, Heading]]:
    """The headings that a series skips where a file is missing or has no label.

    Each is under the number of that file, with the number of the chapter that shows the skip.
    """
    found = {}
    for start, end in pairwise([0, *today]):
        before, after = today.get(start), today[end]
        last = after.number or 0
        goes_on = before and before.word == after.word and (before.number or 0) < last
        first = (before.number or 0) + 1 if before and goes_on else 1
        vacant = (
            n for n in range(end - 1, start, -1) if n not in chapters or not chapters[n].label
        )
        for number, counted in zip(vacant, range(last - 1, first - 1, -1), strict=False):
            found[number] = end, _recounted(after, counted)
    return found


def label_on_return(chapters: dict[int, Chapter], number: int, label: str) -> str:
    """The label for a chapter that had this one, and comes back under another number."""
    if number in chapters and chapters[number].label:
        return chapters[number].label
    own = _numbered(label)
    if own is None:
        return label
    today = {n: heading for n, c in chapters.items() if (heading := _numbered(c.label))}
    if skipped := _skipped(chapters, today).get(number):
        return skipped[1].label
    earlier = [n for n, heading in today.items() if n < number and heading.word == own.word]
    start, counted = (earlier[-1], today[earlier[-1]].number or 0) if earlier else (0, 0)
    others = sum(start < n < number and bool(c.label) for n, c in chapters.items())
    return _recounted(own, counted + number - start - others).label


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
    return _recounted(heading, (heading.number or 0) + 1)


def _recounted(heading: Heading, number: int) -> Heading:
    """Another heading of a series, with its numeral in the same style."""
    numeral = write_like(number, heading.numeral)
    head, _, tail = heading.label.rpartition(heading.numeral)
    return heading._replace(label=head + numeral + tail, numeral=numeral, number=number)
