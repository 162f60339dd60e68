"""The questions that take down a reader's answers, in a terminal or in the app."""

from collections.abc import Collection, Mapping
from functools import partial

from vellum.core.formats.editing import to_yaml
from vellum.core.question import FormQuestion
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.subject import Subject

CHAPTER_ANSWERS = ("stopped_at", "put_down_points")
"""The answers that name chapters."""
_SCORES = [str(score) for score in range(1, 11)]


def _is_blank_or_chapter(labels: Collection[str], typed: str) -> bool:
    number = typed.removeprefix("printed:").removeprefix("chapter-")
    return not typed or number.isdecimal() or typed.lower() in labels


def _is_blank_or_chapters(labels: Collection[str], typed: str) -> bool:
    return all(_is_blank_or_chapter(labels, part.strip()) for part in typed.split(","))


_STOPPED_AT = FormQuestion(
    "stopped_at",
    "If they did not finish, in which chapter did they stop?",
    label="Stopped in",
    hint="the chapter, if they did not finish",
)
_PUT_DOWN_IN = FormQuestion(
    "put_down_points",
    "In which chapters would they have put it down? (4, 12; Enter for none)",
    label="Put down in",
    hint="chapters: 4, 12",
)
_PUT_DOWN_AT = FormQuestion(
    "put_down_point",
    "Where would they have stopped? (Enter for nowhere)",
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
        put_down = _PUT_DOWN_IN._replace(accepts=partial(_is_blank_or_chapters, known))
        return [stopped, *_scores(_SCORES, rubric.SCALE), put_down, _NOTES]
    verdict = FormQuestion(
        "verdict",
        "Their verdict?",
        lambda typed: typed.upper() in subject.verdicts,
        preface=rubric.verdicts_text(),
        label="Verdict",
        choices=subject.verdicts,
    )
    scores = _scores([*_SCORES, ""], f"{rubric.SCALE} Enter skips one.")
    return [verdict, *scores, _PUT_DOWN_AT, _NOTES]


def _scores(allowed: list[str], scale: str) -> list[FormQuestion]:
    return [
        FormQuestion(
            axis.name,
            f"{axis.name}: {axis.question}",
            lambda typed: typed in allowed,
            preface=scale if axis is rubric.AXES[0] else "",
            unless=_STOPPED_AT.name,
            label=axis.name.capitalize(),
            hint=axis.question,
        )
        for axis in rubric.AXES
    ]


def is_only_chapters(answer: str, labels: Collection[str]) -> bool:
    """Whether an answer just lists chapters, as `4, 12` and `Prologue` do, and gives no reason."""
    return bool(answer) and _is_blank_or_chapters({label.lower() for label in labels}, answer)


def as_answer_form(answers: Mapping[str, str]) -> tuple[str, str]:
    """The answer form's fields, as YAML, and the reader's notes."""
    given = {name: value for name, value in answers.items() if value and name != _NOTES.name}
    fields = "".join(f"{name}: {to_yaml(value)}\n" for name, value in given.items())
    return fields, answers.get(_NOTES.name, "")
