"""What the reader sees after a renumbering: labels stay in order, and a chapter joins a part."""

from collections.abc import Iterator
from itertools import pairwise

from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.headings import Heading, read_heading
from vellum.desks.book.prose.numerals import write_like
from vellum.desks.book.prose.printed_fields import comments_of
from vellum.desks.book.revising.renumbering.shift import Shift

Fields = dict[str, object]


def _numbered(label: str) -> Heading | None:
    heading = read_heading(label)
    return heading if heading and heading.number is not None and not heading.title else None


def relabelled(chapters: dict[int, Chapter], shift: Shift) -> dict[int | None, Fields]:
    """The `label` and `part` fields to set, by old number. None is the inserted chapter."""
    parts = dict(_parts(chapters))
    order: list[int | None] = [number for number in chapters if number != shift.old]
    place = {number: shift(number) or 0 for number in chapters} | {None: shift.new or 0}
    if shift.new:
        order.append(shift.old)
    order.sort(key=lambda number: place[number])
    joined = _joined(order, shift, parts)
    fields: dict[int | None, Fields] = {number: {} for number in order}
    before = ""
    for number in order:
        part = joined.get(number, "")
        stated = "" if number is None else chapters[number].part
        # A part may be stated on every chapter, or only where it opens.
        is_habit = number is None and any(c.part == part for c in chapters.values())
        if part != stated and (stated or part != before or is_habit):
            fields[number]["part"] = part
        before = part
    for number, label in _labels(chapters, order, parts, joined):
        fields[number]["label"] = label
    for old, chapter in chapters.items():
        for name, value in fields.get(old, {}).items():
            if comments := comments_of(chapter.document.fields.get(name)):
                fields[old][name] = f"{value} {comments}".strip()
    return fields


def _parts(chapters: dict[int, Chapter]) -> Iterator[tuple[int | None, str]]:
    """Yields each chapter's number with its part, which holds until another is stated."""
    part = ""
    for number, chapter in chapters.items():
        part = chapter.part or part
        yield number, part


def _joined(
    order: list[int | None], shift: Shift, parts: dict[int | None, str]
) -> dict[int | None, str]:
    """Each chapter's part after the shift, by old number.

    The chapter that moves keeps its part while it stands in or beside it. Otherwise it takes its
    neighbours'.
    """
    if shift.new is None:
        return parts
    index = order.index(shift.old)
    beside = [parts[n] for n in order[max(index - 1, 0) : index + 2] if n != shift.old]
    if not beside or parts.get(shift.old) in beside:
        return parts
    return parts | {shift.old: parts.get(shift.new, beside[0])}


def _labels(
    chapters: dict[int, Chapter],
    order: list[int | None],
    parts: dict[int | None, str],
    joined: dict[int | None, str],
) -> Iterator[tuple[int | None, str]]:
    """Yields the labels that change, when each numbered series is dealt out in the new order."""
    headings: dict[int | None, Heading] = {
        number: heading for number, c in chapters.items() if (heading := _numbered(c.label))
    }
    pairs = pairwise(headings.values())
    restarts = any(a.word == b.word and (b.number or 0) <= (a.number or 0) for a, b in pairs)
    dealt: dict[tuple[str, str], list[Heading]] = {}
    for number, heading in headings.items():
        dealt.setdefault((heading.word, parts[number] if restarts else ""), []).append(heading)
    if None in order:
        index = order.index(None)
        neighbours = [*order[index + 1 : index + 2], *order[max(index - 1, 0) : index]]
        if like := [headings[number] for number in neighbours if number in headings]:
            headings[None] = like[0]
    last: dict[tuple[str, str], Heading] = {}
    for number in order:
        if number not in headings:
            continue
        part = joined.get(number, "") if restarts else ""
        series = headings[number].word, part
        model = last.get(series, headings[number]._replace(number=0))
        last[series] = dealt[series].pop(0) if dealt.get(series) else _after(model)
        if number is None or last[series].label != headings[number].label:
            yield number, last[series].label


def _after(heading: Heading) -> Heading:
    """The next heading of a series, with its numeral in the same style."""
    number = (heading.number or 0) + 1
    numeral = write_like(number, heading.numeral)
    head, _, tail = heading.label.rpartition(heading.numeral)
    return heading._replace(label=head + numeral + tail, numeral=numeral, number=number)
