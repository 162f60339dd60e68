"""The questions that take down a reader's answers, in a terminal or in the app."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import to_yaml
from vellum.core.question import FormQuestion
from vellum.core.wording import listed, shortened
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.assessment import as_score, with_verdict_spelt
from vellum.desks.book.reads.subject import Subject

CHAPTER_ANSWERS = ("stopped_at", "ran_out_at", "put_down_points")
"""The answers that name chapters."""
_SCORES = [str(score) for score in range(1, 11)]


def _is_blank_or_chapter(labels: Collection[str], typed: str) -> bool:
    number = typed.removeprefix("printed:").removeprefix("chapter-")
    return not typed or number.isdecimal() or typed.lower() in labels


def _is_blank_or_chapters(labels: Collection[str], typed: str) -> bool:
    return all(_is_blank_or_chapter(labels, part.strip()) for part in typed.split(","))


def _unless(*earlier: str) -> Callable[[Mapping[str, str]], bool]:
    """Makes a question needless once any of these has been answered."""
    return lambda answers: not any(map(answers.get, earlier))


def _has_finished_chapter(answers: Mapping[str, str]) -> bool:
    return not answers.get("ran_out_at", "").lower().startswith("y")


def _has_verdict(answers: Mapping[str, str]) -> bool:
    return bool(answers.get("verdict"))


_STOPPED_AT = FormQuestion(
    "stopped_at",
    "If they put the book down for good, in which chapter? (Enter if not, or if time ran out)",
    label="Gave up in",
    hint="the chapter, if they did not want to go on",
)
_RAN_OUT_AT = FormQuestion(
    "ran_out_at",
    "If they only ran out of time, in which chapter? (Enter if they finished)",
    is_needed=_unless("stopped_at"),
    label="Out of time",
    hint="the chapter; it is no mark against the book",
)
_RAN_OUT = FormQuestion(
    "ran_out_at",
    "Did they run out of time before the end? [y/N]",
    lambda typed: typed.lower() in ("", "y", "yes", "n", "no"),
    label="Out of time",
    hint="yes, if so; it is no mark against the text",
)
_OVERALL = FormQuestion(
    "overall",
    "Their overall mark? (Enter if they gave five scores, or none)",
    lambda typed: typed in ("", *_SCORES),
    preface=f"{rubric.SCALE} {rubric.OVERALL}",
    is_needed=_unless("stopped_at", "ran_out_at"),
    label="Overall",
    hint="in place of the five; 8 passes and 7 does not",
)
_PUT_DOWN_IN = FormQuestion(
    "put_down_points",
    "In which chapters would they have put it down? (4, 12; Enter for none)",
    is_needed=_unless("ran_out_at"),
    label="Put down in",
    hint="chapters: 4, 12",
)
_PUT_DOWN_AT = FormQuestion(
    "put_down_point",
    "Where would they have stopped? (Enter for nowhere)",
    is_needed=_has_verdict,
    label="Put down at",
    hint="where they would have stopped",
)
_NOTES = FormQuestion(
    "notes", "Anything else that they said?", label="Notes", hint="anything else they said"
)


def questions(subject: Subject, labels: Collection[str] = ()) -> list[FormQuestion]:
    """What to ask about this read, in order. `labels` may be given in place of numbers."""
    if subject.is_beta:
        known = {label.lower() for label in labels}
        stopped = _STOPPED_AT._replace(accepts=partial(_is_blank_or_chapter, known))
        ran_out = _RAN_OUT_AT._replace(accepts=stopped.accepts)
        put_down = _PUT_DOWN_IN._replace(accepts=partial(_is_blank_or_chapters, known))
        return [stopped, ran_out, _OVERALL, *_beta_scores(), put_down, _NOTES]
    meanings = rubric.CHANGES_VERDICTS if subject.is_changes else rubric.BLIND_VERDICTS
    verdict = FormQuestion(
        "verdict",
        "Their verdict? (Enter if they only gave notes)",
        lambda typed: typed.upper().replace(" ", "-") in ("", *subject.verdicts),
        preface=rubric.verdicts_text(meanings),
        is_needed=_has_finished_chapter,
        label="Verdict",
        choices=subject.verdicts,
    )
    if subject.is_changes:
        return [_RAN_OUT, verdict, _NOTES]
    first, *others = (_score(axis, ("", *_SCORES), _has_verdict) for axis in rubric.AXES)
    first = first._replace(preface=f"{rubric.SCALE} Enter skips one.")
    return [_RAN_OUT, verdict, first, *others, _PUT_DOWN_AT, _NOTES]


def _beta_scores() -> list[FormQuestion]:
    """All five are asked, unless the first is left blank."""
    first, *others = rubric.AXES
    opening = _score(first, ("", *_SCORES), _unless("stopped_at", "ran_out_at", "overall"))
    return [
        opening._replace(text=f"{opening.text} (Enter if they only gave notes)"),
        *(_score(axis, _SCORES, lambda answers: bool(answers[first.name])) for axis in others),
    ]


def _score(
    axis: rubric.Axis, allowed: Collection[str], is_needed: Callable[[Mapping[str, str]], bool]
) -> FormQuestion:
    return FormQuestion(
        axis.name,
        f"{axis.name}: {axis.question}",
        lambda typed: typed in allowed,
        is_needed=is_needed,
        label=axis.name.capitalize(),
        hint=axis.question,
    )


def overall_mark(typed: str, subject: Subject) -> str:
    """The value of `--overall`. Raises unless it is a mark, and the read takes one."""
    if not subject.is_beta:
        fix = f"Write `--answer verdict=WORD`, where WORD is {listed(subject.verdicts, 'or')}."
        raise VellumError(f"A {subject.kind} read has a verdict, not an overall mark.", fix)
    try:
        return f"{as_score(typed):g}"
    except ValueError:
        cause = f"“{shortened(typed)}” is no overall mark."
        raise VellumError(cause, "Give a number from 1 to 10, where 8 passes.") from None


def is_only_chapters(answer: str, labels: Collection[str]) -> bool:
    """Whether an answer just lists chapters, as `4, 12` and `Prologue` do, and gives no reason."""
    return bool(answer) and _is_blank_or_chapters({label.lower() for label in labels}, answer)


def as_answer_form(answers: Mapping[str, str]) -> tuple[str, str]:
    """The answer form's fields, as YAML, and the reader's notes."""
    given = {name: value for name, value in answers.items() if value and name != _NOTES.name}
    fields = "".join(f"{name}: {to_yaml(value)}\n" for name, value in given.items())
    return with_verdict_spelt(fields), answers.get(_NOTES.name, "")
