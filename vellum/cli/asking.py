"""Talking to a person at a terminal: progress, and a reader's answers."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vellum.core.formats.editing import to_yaml
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.subject import Subject

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def progress(reader: str, doing: str = "reading") -> Iterator[Callable[[str, float], None]]:
    """A spinner in a terminal; elsewhere a line now and then. Both go to standard error."""

    def line(subject: str, seconds: float) -> str:
        return f"{reader} is {doing} ({subject}), {int(seconds)} s"

    def log(subject: str, seconds: float) -> None:
        if int(seconds) % _SECONDS_BETWEEN_LINES == 0:
            print(line(subject, seconds), file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield log
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as spinner:
        yield lambda subject, seconds: spinner.update(
            Text(f"{line(subject, seconds)}; Ctrl-C stops it")
        )


def confirm(question: str) -> bool:
    return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def ask_answers(subject: Subject) -> tuple[str, str]:
    """The answer form's fields, as YAML, and the reader's notes."""
    fields: dict[str, str] = {}
    if subject.is_beta:
        fields["stopped_at"] = _ask(
            "If they did not finish, in which chapter did they stop?", _is_blank_or_number
        )
    else:
        print(rubric.verdicts_text())
        fields["verdict"] = _ask("Their verdict?", lambda typed: typed.upper() in subject.verdicts)
    if not fields.get("stopped_at"):
        print(rubric.SCALE, "" if subject.is_beta else "Enter skips one.")
        scores = [str(score) for score in range(1, 11)] + ([] if subject.is_beta else [""])
        for axis in rubric.AXES:
            fields[axis.name] = _ask(f"{axis.name}: {axis.question}", scores.__contains__)
    if subject.is_beta:
        question = "In which chapters would they have put it down? (4, 12; Enter for none)"
        fields["put_down_points"] = _ask(question, _is_blank_or_numbers)
    else:
        fields["put_down_point"] = input("Where would they have stopped? (Enter for nowhere) ")
    lines = (f"{name}: {to_yaml(value)}\n" for name, value in fields.items() if value)
    return "".join(lines), input("Anything else that they said? ")


def _is_blank_or_number(typed: str) -> bool:
    return not typed or typed.isdecimal()


def _is_blank_or_numbers(typed: str) -> bool:
    return all(_is_blank_or_number(part.strip()) for part in typed.split(","))


def _ask(question: str, accepts: Callable[[str], bool]) -> str:
    while not accepts(typed := input(f"{question} ").strip()):
        print("That is not one of the possible answers.")
    return typed
