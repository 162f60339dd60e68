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


Said = list[tuple[Voice, Assessment]]


def tally(book: Book, subject: Subject, decided: Round) -> Tally:
    answers = answers_of(book)
    said = [(v, answers.said(v) or Assessment(v.verdict, {}, None, ())) for v in decided.counted]
    if subject.chapter is not None:
        voice, harshest = max(said, key=lambda each: subject.verdicts.index(each[0].verdict))
        return Tally(harshest._replace(verdict=voice.verdict), unkind=_not_opening(said))
    scores = _of_people(book, said) if decided.tier is Tier.PERSON else _of_models(book, said)
    return _with_put_downs(book, scores, decided)


def _not_opening(said: Said) -> tuple[Voice, ...]:
    return tuple(voice for voice, _ in said if not voice.opens)


def _of_people(book: Book, said: Said) -> Tally:
    """Their scores, averaged. Their put-down points are weighed apart."""
    scores = [(voice, each._replace(put_downs=())) for voice, each in said]
    together = pooled([each for _, each in scores])
    scorers = sum(each.mean is not None for _, each in said)
    if scorers:
        missed = tuple(shortfalls(together, book))
    else:
        first = said[0][1]
        missed = (next(shortfalls(first._replace(put_downs=first.put_downs[-1:]), book)),)
    unkind = tuple(voice for voice, each in scores if missed and any(shortfalls(each)))
    return Tally(together, missed, scorers=scorers, unkind=unkind)


def _of_models(book: Book, said: Said) -> Tally:
    """They are one voice, which passes the book only if each of them does."""
    judged = [_as_judged(book, voice, each) for voice, each in said]
    together = judged[0] if len(judged) == 1 else pooled(judged)
    verdict = "PASS" if all(each.verdict == "PASS" for each in judged) else "REVISE"
    missed = [reason for each in judged for reason in shortfalls(each, book)]
    missed += (r for voice, each in said if voice.completion for r in _misplaced(voice, each))
    scorers = int(any(each.mean is not None for each in judged))
    return Tally(together._replace(verdict=verdict), tuple(missed), (), scorers, _not_opening(said))


def _with_put_downs(book: Book, scores: Tally, decided: Round) -> Tally:
    """Adds the put-down points that stand, from whatever round. One in the opening fails."""
    put_downs = tuple(standing_put_downs(book, decided.tier))
    fatal = [each for each in put_downs if each.is_in_opening]
    # A model in the round gave its own verdict, and may have been faulted for its point already.
    models = [voice for voice in decided.counted if voice.tier is not Tier.PERSON]
    unsaid = (each for each in fatal if each.voice.opens or each.voice not in models)
    missed = (*scores.shortfalls, *(("put-down-points", _in_opening(book, e)) for e in unsaid))
    said = scores.said._replace(put_downs=tuple(dict.fromkeys(each.point for each in put_downs)))
    if any(each.voice not in models for each in fatal):
        said = said._replace(verdict="REVISE")
    unkind = (*scores.unkind, *(each.voice for each in fatal if each.voice not in scores.unkind))
    return Tally(said, tuple(dict.fromkeys(missed)), put_downs, scores.scorers, unkind)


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
    if put_down.has_moved and min(chapters_named(put_down.given)) < put_down.chapters[0]:
        return f"{where}, which was in the opening when it was given"
    return where
