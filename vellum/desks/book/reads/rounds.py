"""Whose verdict it is: the round of reads that decides a gate."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.distances import Distance, distances_of
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Answers, Tier, Voice, answers_of


class Round(NamedTuple):
    """The reads of the present text and of those near it, by people or else by models."""

    start: Voice
    """The one whose text is closest to the present one."""
    held: list[Voice]
    """Every answer in it, also one that a later answer has replaced."""
    counted: list[Voice]
    """Those whose verdicts count: one for each person, or for each model's command."""
    covering: list[Voice]
    """Those whose reading covers the text."""
    distance: Distance
    has_lapsed: bool

    @property
    def tier(self) -> Tier:
        return self.start.tier


def find_round(book: Book, subject: Subject) -> Round | None:
    """The round that decides or, if every read has lapsed, the last that did.

    None if nobody has given a verdict who is not set aside.
    """
    answers, distances = answers_of(book), distances_of(book)
    heard = [v for v in distances.voices_on(subject) if v.verdict and not answers.is_set_aside(v)]
    judging = heard
    if subject.chapter is not None:
        judging = [voice for voice in heard if not answers.is_set_aside(voice, subject.chapter)]
    if not judging:
        return None

    def is_live(voice: Voice) -> bool:
        return not distances.of(voice, subject).has_lapsed(book.config)

    tiers = ([v for v in judging if v.tier is tier and is_live(v)] for tier in Tier)
    live = next(filter(None, tiers), [])
    start = judging[-1]
    if live:
        start = min(reversed(live), key=lambda voice: distances.of(voice, subject).difference)

    def is_held(voice: Voice) -> bool:
        if voice.text.seal.hash == start.text.seal.hash or not live:
            return voice.text.seal.hash == start.text.seal.hash
        is_near = distances.of(voice, subject).is_near(book.config)
        return is_near or distances.between(voice, start).is_near(book.config)

    held = [voice for voice in judging if voice.tier is start.tier and is_held(voice)]
    choose = _each_persons_last if start.tier is Tier.PERSON else _each_commands_first
    counted = [each for own in _by_reader(held) for each in choose(answers, own, subject)]
    # Someone whose verdict on this chapter is set aside has still read it.
    excused = [voice for voice in heard if voice not in judging and is_held(voice)]
    covering = [*(v for v in held if v in counted or _still_covers(v, counted)), *excused]
    return Round(start, held, counted, covering, distances.of(start, subject), not live)


def _by_reader(voices: Sequence[Voice]) -> Iterator[list[Voice]]:
    """Each reader's answers."""
    own: dict[str, list[Voice]] = {}
    for voice in voices:
        own.setdefault(voice.key, []).append(voice)
    return iter(own.values())


def _each_persons_last(answers: Answers, own: list[Voice], subject: Subject) -> list[Voice]:
    """Their answer to their latest packet. Of two from machines side by side, the harsher."""
    journal, last = answers.book.reviews.journal, []
    for voices in _by_chapter(answers, own, subject):
        packets = journal.latest([voice.asked for voice in voices])
        latest = [voice for voice in voices if voice.asked in packets]
        records = journal.latest([voice.record for voice in latest])
        last.append(
            max((v for v in reversed(latest) if v.record in records), key=_harshness(subject))
        )
    return last


def _each_commands_first(answers: Answers, own: list[Voice], subject: Subject) -> list[Voice]:
    """The first verdict, or a harsher one asked for before that came. LOST always stands."""
    first = []
    for voices in _by_chapter(answers, own, subject):
        unprompted = (v for v in voices if not answers.follows(v.asked, voices[0].record))
        lost = (voice for voice in voices if subject.chapter is not None and not voice.opens)
        first.append(max((*unprompted, *lost), key=_harshness(subject)))
    return first


def _by_chapter(answers: Answers, own: list[Voice], subject: Subject) -> list[list[Voice]]:
    """One reader's answers, apart for each text: after a join, one does not replace the other."""
    if subject.chapter is None or len({voice.subject for voice in own}) == 1:
        return [own]
    distances = distances_of(answers.book)

    def passages(voice: Voice) -> set[int]:
        comparison = distances.comparison(voice)
        return {*comparison.same, *comparison.reworded} if comparison else set()

    groups: list[list[Voice]] = []
    for voice in own:
        held = passages(voice)
        akin = [
            g
            for g in groups
            if len(held & (first := passages(g[0]))) * 2 >= min(len(held), len(first))
        ]
        groups = [group for group in groups if group not in akin]
        groups.append([*(each for group in akin for each in group), voice])
    return groups


def _harshness(subject: Subject) -> Callable[[Voice], int]:
    verdicts = subject.verdicts
    return lambda voice: verdicts.index(voice.verdict) if voice.opens else len(verdicts)


def _still_covers(voice: Voice, counted: Sequence[Voice]) -> bool:
    """Whether an answer that does not count still shows that its text was read.

    A person's does, unless they corrected it. A model's second does, unless it was unkind.
    """
    if voice.tier is Tier.PERSON:
        return all(other.key != voice.key or other.asked != voice.asked for other in counted)
    return voice.opens
