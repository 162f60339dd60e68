"""One of a team's YAML files, and what is wrong with its form."""

from collections.abc import Sequence

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.checks.rule import Fault
from vellum.core.formats.document import Document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.formats.yamlfile import parse_leniently
from vellum.core.storage.files import Files
from vellum.core.text.decoding import digest
from vellum.core.text.garbling import garbled_outside_code
from vellum.core.wording import shortened


class TeamFile:
    """A YAML file, and the faults of form that reading it has met so far."""

    def __init__(self, file: str, text: str, problem: UnreadableError | None = None) -> None:
        self.file = file
        self.text = text
        self.hash = digest(text)
        """The hash of the text, so that a checkout with other line ends has the same."""
        self.document = Document(file)
        problems: Sequence[UnreadableError] = ()
        if problem is None:
            try:
                self.document, problems = parse_leniently(text, file)
            except UnreadableError as error:
                problem = error
        self.is_readable = problem is None
        self.top = FieldReader(self.document).holding(
            self.document.fields if self.is_readable else None
        )
        self._faults = [
            Fault(f"line-{each.line}", Location(file, each.line), each.cause, each.fix)
            for each in ([problem] if problem else problems)
        ]

    @classmethod
    def read(cls, files: Files, file: str) -> "TeamFile":
        """Reads a file. If it is missing or unreadable, that becomes one of its faults."""
        try:
            text = files.text(file)
        except UnreadableError as problem:
            return cls(file, "", problem)
        if text is None:
            return cls(file, "", UnreadableError("There is no such file.", "Restore it."))
        source = cls(file, text.content)
        if garbled := garbled_outside_code(text):
            where = Location(file, garbled.line, garbled.quote)
            issue = f"It has garbled text. {garbled.cause}"
            source._faults.append(Fault("garbled", where, issue, garbled.fix))
        return source

    @property
    def faults(self) -> list[Fault]:
        return [*self._faults, *map(_as_fault, self.top.bad)]


def _as_fault(bad: BadField) -> Fault:
    path = ".".join(map(str, bad.trail))
    found = f", not “{shortened(bad.value, 40)}”" if isinstance(bad.value, str) else ""
    issue = bad.complaint or f"`{path}` should be {bad.expected}{found}."
    return Fault(path, bad.location._replace(quote=""), issue, bad.fix or "Correct it.")
