"""What a command returns: data for JSON, and a few kinds of block for text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, cast

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.interruption import Finished
from vellum.core.system.failure import as_error

EXIT_OK = 0
EXIT_SHUT = 1
EXIT_ERROR = 2
EXIT_CANCELLED = 130

Tone = Literal["", "title", "good", "bad", "quiet"]
"""How a terminal colours a line. Colour only repeats what the words say."""

_BRACKETS = {"same": ("", ""), "deleted": ("[-", "-]"), "inserted": ("{+", "+}")}


class Line(NamedTuple):
    text: str
    tone: Tone = ""


class Painted(NamedTuple):
    """A table cell in colours of its own, which only a terminal shows."""

    text: str
    style: str
    """Such as `#ffffff on #1a1410`."""

    def __str__(self) -> str:
        return self.text


class Swatched(NamedTuple):
    """An indented line, led by samples of colour. Its text says all that they show."""

    text: str
    indent: int = 0
    tone: Tone = ""
    swatches: Sequence[Painted] = ()


class Table(NamedTuple):
    """Rows to print under a header."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    numeric: Sequence[str] = ()
    """The columns to align right."""


class Checklist(NamedTuple):
    items: Sequence[tuple[bool | None, str]]
    """Each is whether it passed (None if it does not apply, or is not done), and its title."""


class Findings(NamedTuple):
    findings: Sequence[Finding]
    numbered: bool = False


class Difference(NamedTuple):
    """A passage, with what was deleted from it and inserted in it."""

    pieces: Sequence[tuple[str, str]]
    """Each is `same`, `deleted` or `inserted`, and its text."""

    def marked(self) -> Iterator[tuple[str, str]]:
        """Yields each piece's kind and text, with `[-deleted-]` and `{+inserted+}` in brackets."""
        for kind, text in self.pieces:
            opening, closing = _BRACKETS[kind]
            words = text.rstrip()
            yield kind, f"{opening}{words}{closing}{text[len(words) :]}"


Block = Line | Swatched | Table | Checklist | Findings | Difference


class Result(NamedTuple):
    """What a command came to. `view` is printed as text; `data` and `findings` as JSON."""

    ok: bool
    view: Sequence[Block]
    findings: Sequence[Finding] = ()
    data: Mapping[str, object] = {}
    complaints: Sequence[Block] = ()
    """Text for standard error."""
    failure_code: int = EXIT_SHUT
    error: VellumError | None = None
    """Why the command could not run, if it could not."""
    finished: Sequence[Finished] = ()
    """The interrupted changes that were finished before it ran."""

    @property
    def message(self) -> str:
        """What happened, in a sentence or two. A command that only shows things has none."""
        return str(self.error or self.data.get("message", ""))

    @property
    def written(self) -> Sequence[str]:
        """The files that it wrote."""
        return cast(Sequence[str], self.data.get("written", ()))

    @property
    def exit_code(self) -> int:
        return EXIT_OK if self.ok else self.failure_code


def not_done_view(gate: Gate) -> list[Block]:
    """What nobody has looked at yet, with the way to get each done."""
    if not gate.not_done:
        return []
    lines = (Line(f"- {each.issue} {each.fix}") for each in gate.not_done.values())
    return [Line(""), Line("Not done, though the gate does not wait for it:", "title"), *lines]


def gate_result(gate: Gate, verdict: str, data: Mapping[str, object] = {}) -> Result:
    """Presents a gate: its checklist, the fixes in order, other remarks, then the verdict."""
    view: list[Block] = [Checklist([(check.mark, check.label) for check in gate.checks])]
    if gate.failures:
        to_do = Findings(gate.failures, numbered=True)
        view += [Line(""), Line("To do, in this order:", "title"), to_do]
    view += not_done_view(gate)
    if gate.remarks:
        view += [Line(""), Findings(gate.remarks)]
    view += [Line(""), Line(verdict, "good" if gate.is_open else "bad")]
    checks = [check.to_json() for check in gate.checks]
    fields = {"gate": gate.name, "checks": checks, "message": verdict, **data}
    return Result(gate.is_open, view, gate.findings, fields)


def outcome_result(outcome: Outcome) -> Result:
    """Presents an action's outcome: the files that it wrote, its message and its findings."""
    view: list[Block] = [Line(f"wrote {path}", "quiet") for path in outcome.written]
    view += [Line(outcome.message, "" if outcome.ok else "bad"), Findings(outcome.findings)]
    data = {"message": outcome.message, "written": outcome.written}
    return Result(outcome.ok, view, outcome.findings, data)


def failure_result(exception: Exception) -> Result:
    """Presents an exception: a refusal as its shut gate, and anything else as an error."""
    if isinstance(exception, RefusedError):
        return gate_result(exception.gate, str(exception))._replace(ok=False)
    error = as_error(exception)
    complaints = [Line(f"vellum: {error}", "bad")]
    data = {"error": str(error)}
    return Result(
        False, (), [error.as_finding()], data, complaints, failure_code=EXIT_ERROR, error=error
    )


def cancelled_result() -> Result:
    return failure_result(VellumError("Cancelled."))._replace(failure_code=EXIT_CANCELLED)
