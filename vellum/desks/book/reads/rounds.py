"""Whose verdict it is: the round of reads that decides a gate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.distances import Distance, distances_of
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Tier, Voice, answers_of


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
    return _RoundFinder(book, subject).find()


class _RoundFinder:
    def __init__(self, book: Book, subject: Subject) -> None:
        self._book, self._subject = book, subject
        self._answers, self._distances = answers_of(book), distances_of(book)
        self._following = following_of(book)

    def find(self) -> Round | None:
        answers = self._answers
        voices = self._following.voices_on(self._subject)
        heard = [voice for voice in voices if voice.verdict and not answers.is_set_aside(voice)]
        judging = [v for v in heard if not answers.is_set_aside(v, self._subject.chapter)]
        if not judging:
            return None
        starts = list(self._starts(judging))
        if starts:
            start = starts[0]
            held = [
                voice
                for voice in judging
                if any(voice.tier is each.tier and self._is_with(voice, each) for each in starts)
            ]
        else:
            start = judging[-1]
            held = [v for v in judging if v.tier is start.tier and _has_same_prose(v, start)]
        counted = self._counted(held)
        covering = [voice for voice in held if voice in counted or _still_covers(voice, counted)]
        # Someone whose verdict on this chapter is set aside has still read it.
        excused = (voice for voice in heard if voice not in judging)
        covering += (v for v in excused if any(self._is_with(v, each) for each in starts))
        return Round(start, held, counted, covering, self._distance(start), not starts)

    def _distance(self, voice: Voice) -> Distance:
        return self._distances.of(voice, self._subject)

    def _overlap(self, first: Voice, second: Voice) -> bool:
        return self._following.overlap(first, second, self._subject.chapter)

    def _starts(self, voices: Sequence[Voice]) -> Iterator[Voice]:
        """The closest read that has not lapsed, people first, and on a tie the later.

        A chapter that was joined from several has one for each, so that none hides another.
        """
        left = [v for v in reversed(voices) if not self._distance(v).has_lapsed(self._book.config)]
        while left:
            start = min(left, key=lambda voice: (voice.tier, self._distance(voice).difference))
            yield start
            left = [voice for voice in left if not self._overlap(voice, start)]

    def _is_with(self, voice: Voice, start: Voice) -> bool:
        """Whether a read is near the one that starts a round, or near the present text."""
        if _has_same_prose(voice, start):
            return True
        if not self._overlap(voice, start):
            return False
        config = self._book.config
        is_near_now = self._distance(voice).is_near(config)
        return is_near_now or self._distances.between(voice, start).is_near(config)

    def _counted(self, held: Sequence[Voice]) -> list[Voice]:
        """Each reader's one answer. Of those from machines side by side, it is the harsher."""
        counted: list[Voice] = []
        for key in dict.fromkeys(voice.key for voice in held):
            own = [voice for voice in held if voice.key == key]
            standing = [voice for voice in own if not any(self._silences(o, voice) for o in own)]
            kept: list[Voice] = []
            for voice in sorted(standing, key=self._harshness, reverse=True):
                if not any(self._overlap(voice, other) for other in kept):
                    kept.append(voice)
            counted += kept
        return counted

    def _silences(self, other: Voice, voice: Voice) -> bool:
        """Whether one of a reader's answers keeps another from counting.

        A person's last word counts, and a command's first. A model's LOST always does.
        """
        if not self._overlap(other, voice):
            return False
        if voice.tier is Tier.PERSON:
            return self._answers.replaces(other, voice)
        is_lost = not self._subject.is_beta and not voice.opens
        is_asked_again = not is_lost and voice.command == other.command
        return is_asked_again and self._answers.follows(voice.asked, other.record)

    def _harshness(self, voice: Voice) -> int:
        verdicts = self._subject.verdicts
        return verdicts.index(voice.verdict) if voice.opens else len(verdicts)


def _has_same_prose(first: Voice, second: Voice) -> bool:
    return first.text.seal.hash == second.text.seal.hash


def _still_covers(voice: Voice, counted: Sequence[Voice]) -> bool:
    """Whether an answer that does not count still shows that its text was read.

    A person's does, unless they corrected it. A model's second does, unless it was unkind.
    """
    if voice.tier is Tier.PERSON:
        return all(other.key != voice.key or other.asked != voice.asked for other in counted)
    return voice.opens
