"""Decides what a message answers. Where it is in doubt, it opens no gate."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.text.decoding import line_at
from vellum.core.wording import listed, shortened
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.mail.hearing import UNREADABLE
from vellum.desks.book.reads.mail.labelled import OVERALL, PUT_DOWN, SCORED, VERDICT
from vellum.desks.book.reads.mail.sentences import (
    MAYBE_AGAINST,
    MAYBE_SCORE,
    MAYBE_UNFINISHED,
    NEARLY,
    RAN_OUT,
    SO_FAR,
    STOPPED,
    Said,
    as_verdict,
)
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.subject import Subject

_ENDINGS = (STOPPED, RAN_OUT, SO_FAR)
_SINGLE = (*SCORED, VERDICT, *_ENDINGS)
_MOST_DOUBTS = 3


class Settled(NamedTuple):
    answers: dict[str, str]
    """By the answer file's names."""
    put_downs: list[str]
    doubts: list[str]
    """What was not taken for an answer, though it may be one, with what to do if it is."""


def settle(
    said: Sequence[Said], given: Mapping[str, str], subject: Subject, message: Message
) -> Settled:
    """The answers in a message, with those `given` by the author.

    Raises if they contradict each other, or if the message casts doubt on a verdict that passes.
    """
    return _Settling(said, given, subject, message).settled()


class _Settling:
    def __init__(
        self, said: Sequence[Said], given: Mapping[str, str], subject: Subject, message: Message
    ) -> None:
        self._said, self._given, self._subject, self._message = said, given, subject, message
        self._doubts: list[str] = []
        self._give = "`--overall N`" if subject.is_beta else "`--answer verdict=WORD`"

    def settled(self) -> Settled:
        answers = {name: value for name in _SINGLE if (value := self._single(name))}
        answers |= self._given
        self._settle_axes(answers)
        if self._passes(answers):
            self._refuse_doubted_pass(answers)
        if any(name in answers for name in _ENDINGS):
            # Scores are for those who finish, so these stay among the notes.
            answers = {n: v for n, v in answers.items() if n not in (*SCORED, VERDICT)}
        put_downs = self._put_downs(answers)
        self._note_doubts(answers, put_downs)
        return Settled(answers, put_downs, list(dict.fromkeys(self._doubts))[:_MOST_DOUBTS])

    def _of(self, *names: str) -> list[Said]:
        return [each for each in self._said if each.name in names]

    def _refusal(self, said: Said, cause: str, fix: str = "") -> VellumError:
        own = f"add `--as-notes`, to read no answer from the message, and {self._give} if you like"
        fix = f"{fix} Otherwise {own}." if fix else f"Ask the reader. Then {own}."
        words = r"\W+".join(re.findall(r"\w+", said.sentence)[:8])
        found = re.search(words, self._message.text)
        line = line_at(self._message.text, found.start()) if found else 1
        return VellumError(
            f"Nothing was recorded. {cause}", fix, file=self._message.file, line=line
        )

    def _single(self, name: str) -> str:
        """The one value that the message gives. The author may choose among several."""
        said, given = self._of(name), self._given.get(name)
        values = list(dict.fromkeys(each.value for each in said))
        if given and said and name not in _ENDINGS and _plain(given) not in values:
            flag = f"--overall {given}" if name == OVERALL else f"--answer {name}={given}"
            cause = f"You gave `{flag}`, but the message says {_quoted(said[0])}."
            raise self._refusal(said[0], cause, "If the message is right, leave that out.")
        if len(values) > 1 and not given:
            two = [next(each for each in said if each.value == value) for value in values[:2]]
            flag = self._give if name in (OVERALL, VERDICT) else f"`--answer {name}=…`"
            fix = f"Say which counts, with {flag}."
            raise self._refusal(two[1], f"The message says both {listed(map(_quoted, two))}.", fix)
        return values[0] if values else ""

    def _refuse_two_minds(self, axes: Mapping[str, float], overall: float) -> None:
        """Raises if scores that fail are to be overruled, or scores that pass are contradicted."""
        is_whole = len(axes) == len(rubric.AXIS_NAMES)
        is_good = min(axes.values()) >= rubric.FLOOR
        if is_whole:
            is_good = is_good and sum(axes.values()) / len(axes) >= rubric.LOWEST_MEAN
        if overall >= rubric.LOWEST_MEAN:
            # Five scores that fail stand, whatever overall mark the reader adds.
            disagree = not is_good and (OVERALL in self._given or not is_whole)
        else:
            disagree = is_good and is_whole
        if disagree:
            scores = ", ".join(f"{name} {score:g}" for name, score in axes.items())
            cause = f"Of an overall mark of {overall:g} and {scores}, only one passes."
            raise self._refusal(self._of(*axes)[0], cause)

    def _settle_axes(self, answers: dict[str, str]) -> None:
        """Leaves a beta read with all five scores or with none."""
        axes = {name: _number(answers[name]) for name in rubric.AXIS_NAMES if name in answers}
        if not self._of(*rubric.AXIS_NAMES):
            return
        overall = _number(answers[OVERALL]) if OVERALL in answers else None
        is_whole = len(axes) == len(rubric.AXIS_NAMES)
        if overall is not None:
            self._refuse_two_minds(axes, overall)
        if self._subject.is_beta and is_whole:
            answers.pop(OVERALL, None)
        elif self._subject.is_beta or VERDICT not in answers:
            for name in axes:
                del answers[name]
            if self._subject.is_beta and overall is None:
                missing = listed(name for name in rubric.AXIS_NAMES if name not in axes)
                self._doubts.append(
                    f"There is no score for {missing}, so the others are only notes. "
                    "Record it again with `--answer NAME=N` for each, or with `--overall N`."
                )

    def _passes(self, answers: Mapping[str, str]) -> bool:
        if not self._subject.is_beta:
            return as_verdict(answers.get(VERDICT, "")) in self._subject.verdicts[:-1]
        scores = [_number(answers[name]) for name in SCORED if name in answers]
        if not scores or min(scores) < rubric.FLOOR:
            return False
        return sum(scores) / len(scores) >= rubric.LOWEST_MEAN

    def _refuse_doubted_pass(self, answers: Mapping[str, str]) -> None:
        if any(name in self._given for name in _ENDINGS):
            return
        if unfinished := self._of(*_ENDINGS, MAYBE_UNFINISHED):
            cause = (
                f"The message says {_quoted(unfinished[0])}, "
                "and only someone who finished can pass the text."
            )
            raise self._refusal(
                unfinished[0], cause, f"If they did not finish, {self._if_unfinished}."
            )
        is_given = any(name in self._given for name in (*SCORED, VERDICT))
        if against := self._of(MAYBE_AGAINST) if is_given else self._of(MAYBE_AGAINST, UNREADABLE):
            cause = f"It would pass, but the message says {_quoted(against[0])}."
            raise self._refusal(against[0], cause)

    @property
    def _if_unfinished(self) -> str:
        if self._subject.is_beta:
            return (
                "give `--answer stopped_at=CHAPTER`, or `--answer ran_out_at=CHAPTER` "
                "if time ran out, and no mark"
            )
        shuts = self._subject.verdicts[-1]
        return f"give `--answer verdict={shuts}`, or `--answer ran_out_at=yes` if time ran out"

    def _put_downs(self, answers: Mapping[str, str]) -> list[str]:
        """The put-down points. Without a verdict they are notes, unless the form asked for them."""
        if any(name.startswith(PUT_DOWN) for name in self._given):
            return []
        has_verdict = any(name in answers for name in (*SCORED, VERDICT, STOPPED))
        said = self._of(PUT_DOWN)
        if not has_verdict:
            is_open = self._subject.is_beta and not any(name in answers for name in _ENDINGS)
            said = [each for each in said if is_open and each.is_labelled]
        return list(dict.fromkeys(each.value for each in said))

    def _note_doubts(self, answers: Mapping[str, str], put_downs: Sequence[str]) -> None:
        has_ending = any(name in answers for name in _ENDINGS)
        has_verdict = any(name in answers for name in (*SCORED, VERDICT))
        may_put_down = self._subject.is_beta and "put_down_points" not in answers
        for each in () if has_ending else self._said:
            if each.name == MAYBE_UNFINISHED:
                fix = f"If they did not finish, record it again and {self._if_unfinished}."
                self._doubts.append(f"{_quoted(each)} is only a note. {fix}")
            elif each.name in (NEARLY, PUT_DOWN) and may_put_down and each.value not in put_downs:
                fix = "If it is one, record it again with `--answer put_down_points=CHAPTER`."
                self._doubts.append(f"{_quoted(each)} was not taken for a put-down point. {fix}")
            elif each.name in (MAYBE_SCORE, MAYBE_AGAINST, UNREADABLE) and not has_verdict:
                fix = f"If it is one, record it again with {self._give}."
                self._doubts.append(f"{_quoted(each)} was not taken for a verdict. {fix}")


def _quoted(said: Said) -> str:
    return f"“{shortened(said.sentence.rstrip('.'), 120)}”"


def _number(typed: str) -> float:
    """A score. One that the author mistyped is refused later, with the other answers."""
    try:
        return float(typed.removesuffix("/10"))
    except ValueError:
        return 0


def _plain(given: str) -> str:
    return f"{_number(given):g}" if _number(given) else as_verdict(given)
