"""What a reader thought: a verdict, five scores, and where they would have stopped."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.core.formats.document import Document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.formats.fields import (
    as_number,
    as_scalar,
    as_separated,
    is_nothing,
    one_of,
)
from vellum.core.formats.values import Hashed, Value
from vellum.core.wording import listed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.legend import Legend, as_printed
from vellum.desks.book.reads.places import chapters_named, split_points
from vellum.desks.book.reads.subject import Subject


class Assessment(NamedTuple):
    """One reader's judgment, or several people's pooled into one."""

    verdict: str
    """Empty if none was given."""
    axes: dict[str, float]
    score: float | None
    put_downs: tuple[str, ...]
    notes: str = ""
    bad_fields: tuple[BadField, ...] = ()
    opening: int = rubric.OPENING_CHAPTERS
    """The last file in which a put-down point fails the book. A prologue makes it a later one."""
    stopped_at: int | None = None
    """The file, as their packet's seal numbers it, in which they put the book down."""
    ran_out_at: int | None = None
    """The file in which they ran out of time. Such a reader gives no verdict."""
    is_overall: bool = False
    """Whether one overall mark stood for all five axes, each of which then holds it."""
    so_far: int | None = None
    """The file that a reader who is still reading has reached, or 0 if they did not say."""
    remarks: int = 0
    """How many remarks on places in the text came with it."""
    copy: str = ""
    """The browser whose reading page saved it. Each file holds all that the one before did."""
    saved: str = ""
    """When the page saved it or the email was sent, in a form that sorts."""
    message: str = ""
    """A hash of the message that it was made from."""

    @property
    def mean(self) -> float | None:
        """The mean of the five axes, or None unless all five are scored."""
        complete = len(self.axes) == len(rubric.AXIS_NAMES)
        return round(sum(self.axes.values()) / len(self.axes), 3) if complete else None

    def in_files(self, legend: Legend, *, by_file: bool = False) -> "Assessment":
        """The same, with the chapters that a beta reader named turned into their files."""
        points = (point for line in self.put_downs for point in legend.split(line))
        stored = tuple(legend.as_stored(point, by_file=by_file) for point in points)
        return self._replace(put_downs=stored, opening=legend.opening)

    def stopping_in(self, file: int, legend: Legend) -> "Assessment":
        """The same, from a beta reader who put the book down there, and so cannot score it."""
        put_downs = (*self.put_downs, f"{legend.place(file)}: stopped here")
        return self._replace(
            verdict="REVISE", axes={}, score=None, put_downs=put_downs, stopped_at=file
        )


def assess(document: Document, subject: Subject) -> Assessment:
    """Reads an assessment from the fields of a report, a reply or an answer file.

    A field that cannot be read goes into `bad_fields`, and its body becomes the notes.
    """
    read = FieldReader(document)
    verdict = read.get("verdict", one_of(*subject.verdicts), "")
    axes = dict(_axes(read))
    as_put_downs = _as_points if subject.is_beta else _as_place
    put_downs = (
        *read.get("put-down-point", as_put_downs, ()),
        *read.get("put-down-points", as_put_downs, ()),
    )
    score = read.get("score", as_score, None) if subject.is_beta else None
    return Assessment(verdict, axes, score, put_downs, document.body.strip(), tuple(read.bad))


def _axes(read: FieldReader) -> Iterator[tuple[str, float]]:
    """Yields each axis with its score, from under `axes` or from a field of its own."""
    nested = read["axes"]
    if not (isinstance(nested.value, dict) or is_nothing(nested.value)):
        nested.should_be("five scores, as in {voice: 8, structure: 7}")
    holder = nested if isinstance(nested.value, dict) else read
    for name in rubric.AXIS_NAMES:
        axis = holder[name]
        if is_nothing(axis.value):
            continue
        if score := axis.read(as_score, None):
            yield name, score


def as_score(value: Value) -> float:
    expected = "a score from 1 to 10"
    try:
        score = as_number(as_scalar(value).removesuffix("/10"))
    except ValueError:
        raise ValueError(expected) from None
    if not 1 <= score <= 10:
        raise ValueError(expected)
    return score


def _as_points(value: Value) -> tuple[str, ...]:
    """Reads a beta reader's put-down points, of which one line may hold several."""
    if not isinstance(value, str):
        return _as_place(value)
    if re.fullmatch(r"[\d\s,]+", value):
        return _as_place(as_separated(value))
    return tuple(point for answer in _as_place(value) for point in split_points(answer))


def _as_place(value: Value) -> tuple[str, ...]:
    """Reads put-down points without splitting any text.

    YAML reads an unquoted `ch 12: the ferry` as a mapping, so that is put back together.
    """
    if isinstance(value, list):
        return tuple(point for item in value for point in _as_place(item))
    if isinstance(value, dict):
        pairs = (f"{key}{' ' if key == 'chapter' else ': '}{item}" for key, item in value.items())
        return (", ".join(pairs),)
    typed = value.as_typed if isinstance(value, Hashed) else value or ""
    # A YAML escape can spell half of a surrogate pair, which no file can hold.
    typed = typed.replace("\n", " ").strip().encode(errors="replace").decode()
    return () if says_no(typed) else (typed,)


def with_verdict_spelt(fields: str) -> str:
    """Mends `verdict: not ok` among some fields, which is two words as most would type it."""
    return re.sub(r"(?im)^(\s*verdict\s*:\s*[\"']?)not[ _]ok\b", r"\1NOT-OK", fields)


def says_no(typed: str) -> bool:
    """Whether an answer means that there is no such place, as `none` and `never` do."""
    bare = typed.lower().strip(" .!-—")
    return is_nothing(bare) or bare in ("no", "nowhere", "never")


def shortfalls(beta: Assessment, book: Book | None = None) -> Iterator[tuple[str, str]]:
    """The field and the reason, for each way in which a beta read misses the PASS rule.

    Give the book if the reasons are to be shown, so that they name chapters as it does.
    """
    if not beta.axes and beta.put_downs:
        stop = as_printed(book, beta.put_downs[0]) if book else beta.put_downs[0]
        yield "axes", f"nobody read to the end and scored the axes ({stop})"
    elif missing := [name for name in rubric.AXIS_NAMES if name not in beta.axes]:
        yield "axes", f"the axes lack {listed(missing)}"
    for name, score in beta.axes.items():
        if score < rubric.FLOOR:
            yield "axes", f"the {name} axis is {score:g}, below the floor of {rubric.FLOOR}"
    if beta.mean is not None:
        if beta.mean < rubric.LOWEST_MEAN:
            yield "axes", f"the mean of the axes is {beta.mean:g}, below {rubric.LOWEST_MEAN}"
        if beta.score is None or abs(beta.score - beta.mean) > rubric.SCORE_TOLERANCE:
            given = "missing" if beta.score is None else f"{beta.score:g}"
            yield "score", f"`score` is {given}, and the mean of the axes is {beta.mean:g}"
    for point in beta.put_downs:
        first = min(chapters_named(point), default=None)
        if first is None:
            yield "put-down-points", f"the put-down point “{point}” names no chapter"
        elif first <= beta.opening:
            name = book.chapter_name(first) if book else layout.chapter_id(first)
            yield "put-down-points", f"there is a put-down point in {name}"


def opens_gate(assessment: Assessment, subject: Subject) -> bool:
    """Whether the verdict passes and, for a beta read, the figures meet the PASS rule."""
    if assessment.verdict not in subject.verdicts[:-1]:
        return False
    return not (subject.is_beta and any(shortfalls(assessment)))


def pooled(answers: Sequence[Assessment]) -> Assessment:
    """Several people's answers as one: averaged by axis, with the verdict by the PASS rule."""
    scored = [answer.axes for answer in answers if answer.mean is not None]
    axes = {}
    if scored:
        for name in rubric.AXIS_NAMES:
            axes[name] = round(sum(each[name] for each in scored) / len(scored), 4)
    put_downs = tuple(dict.fromkeys(point for answer in answers for point in answer.put_downs))
    opening = max((answer.opening for answer in answers), default=rubric.OPENING_CHAPTERS)
    result = with_score(Assessment("", axes, None, put_downs, opening=opening))
    return result._replace(verdict="REVISE" if any(shortfalls(result)) else "PASS")


def with_score(beta: Assessment) -> Assessment:
    """The assessment with the mean of its axes as its score, if it states no score."""
    if beta.score is not None or beta.mean is None:
        return beta
    return beta._replace(score=round(beta.mean, 2))
