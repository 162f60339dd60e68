"""Adds a round up to its verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment, pooled, shortfalls
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.put_downs import PutDown, chapters_now, standing_put_downs
from vellum.desks.book.reads.rounds import Round
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Tier, Voice, answers_of


class Tally(NamedTuple):
    """What a round comes to."""

    said: Assessment
    """Its verdict is empty if nothing that was said still stands."""
    shortfalls: tuple[tuple[str, str], ...] = ()
    """The field and the reason, for each way in which a beta round misses the PASS rule."""
    put_downs: tuple[PutDown, ...] = ()
    scorers: int = 0
    """How many have scored the book. All models together are one."""
    unkind: tuple[Voice, ...] = ()
    """Those whose answers keep the gate shut."""


def tally(book: Book, subject: Subject, decided: Round) -> Tally:
    answers = answers_of(book)
    said = [(v, answers.said(v) or Assessment(v.verdict, {}, None, ())) for v in decided.counted]
    unkind = [voice for voice in decided.counted if not voice.opens]
    if subject.chapter is not None:
        harshest = max(said, key=lambda each: subject.verdicts.index(each[0].verdict))
        return Tally(harshest[1]._replace(verdict=harshest[0].verdict), unkind=tuple(unkind))
    put_downs = tuple(standing_put_downs(book, decided.tier))
    scorers = sum(each.mean is not None for _, each in said)
    if decided.tier is Tier.PERSON:
        together = pooled([each._replace(put_downs=()) for _, each in said])
        missed = list(shortfalls(together, book)) if scorers else list(_unscored(book, said))
        unkind = (
            [v for v, each in said if any(shortfalls(each._replace(put_downs=())))]
            if missed
            else []
        )
    else:
        judged = [_as_judged(book, voice, each) for voice, each in said]
        together = judged[0] if len(judged) == 1 else pooled(judged)
        missed = [reason for each in judged for reason in shortfalls(each, book)]
        missed += (r for voice, each in said if voice.completion for r in _misplaced(voice, each))
        refuses = any(each.verdict != "PASS" for each in judged)
        together = together._replace(verdict="REVISE" if refuses else "PASS")
        scorers = min(scorers, 1)
    fatal = [each for each in put_downs if each.is_in_opening]
    missed += (
        ("put-down-points", _in_opening(book, each))
        for each in fatal
        if each.voice not in unkind or decided.tier is Tier.PERSON
    )
    if decided.tier is Tier.PERSON:
        together = together._replace(verdict="REVISE" if missed else "PASS")
    elif any(each.voice.tier is Tier.PERSON for each in fatal):
        together = together._replace(verdict="REVISE")
    points = tuple(dict.fromkeys(each.point for each in put_downs))
    unkind += (each.voice for each in fatal if each.voice not in unkind)
    reasons = tuple(dict.fromkeys(missed))
    return Tally(together._replace(put_downs=points), reasons, put_downs, scorers, tuple(unkind))


def _unscored(book: Book, said: list[tuple[Voice, Assessment]]) -> Iterator[tuple[str, str]]:
    stops = (each._replace(put_downs=each.put_downs[-1:]) for _, each in said)
    yield next(shortfalls(next(stops), book))


def _misplaced(voice: Voice, said: Assessment) -> Iterator[tuple[str, str]]:
    """A point in a chapter that the reader never had stands nowhere, but must not just vanish."""
    had = {part.name for part in voice.text.seal.parts}
    for point in said.put_downs:
        if (named := chapters_named(point)) and had.isdisjoint(map(str, named)):
            yield "put-down-points", f"the put-down point “{point}” names no chapter of this book"


def _as_judged(book: Book, voice: Voice, said: Assessment) -> Assessment:
    """A model's answer, less the put-down points that the author has set aside."""
    answers = answers_of(book)

    def is_set_aside(point: str) -> bool:
        now = [n for given in chapters_named(point) for n in chapters_now(book, voice, given)]
        return any(answers.is_set_aside(voice, number) for number in now)

    if not answers.roster.set_aside or not any(map(is_set_aside, said.put_downs)):
        return said
    left = said._replace(put_downs=tuple(p for p in said.put_downs if not is_set_aside(p)))
    return left._replace(verdict=left.verdict if any(shortfalls(left)) else "PASS")


def _in_opening(book: Book, put_down: PutDown) -> str:
    where = f"there is a put-down point in {book.chapter_name(put_down.chapters[0])}"
    return (
        f"{where}, which was in the opening when it was given"
        if put_down.has_moved and min(chapters_named(put_down.given)) < put_down.chapters[0]
        else where
    )
