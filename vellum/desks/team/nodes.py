"""Reads a YAML file field by field, and goes on past a wrong one.

A validator that stops at the schema would hide every other finding in a half-written design.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeVar

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.checks.rule import Fault
from vellum.core.formats import fields
from vellum.core.formats.document import Document
from vellum.core.formats.frontmatter import Hashed, Trail, Value, field_name
from vellum.core.formats.yamlfile import parse_leniently
from vellum.core.storage.files import Files
from vellum.core.text.decoding import digest
from vellum.core.text.garbling import garbled_outside_code
from vellum.core.wording import listed, nearest, shortened

T = TypeVar("T")


class Said(str):
    """A piece of text that knows where it stands."""

    at: Location

    def __new__(cls, text: str, at: Location) -> Self:
        said = super().__new__(cls, text)
        said.at = Location(at.file, at.line, shortened(text))
        return said


class YamlFile:
    """A YAML file, and the faults of form that reading it has met so far."""

    def __init__(self, file: str, text: str, problem: UnreadableError | None = None) -> None:
        self.file, self.text = file, text
        self.hash = digest(text)
        """Of the text, so that a checkout with other line ends has the same."""
        self.document = Document(file)
        problems: Sequence[UnreadableError] = ()
        if problem is None:
            try:
                self.document, problems = parse_leniently(text, file)
            except UnreadableError as error:
                problem = error
        self.is_readable = problem is None
        self.faults = [
            Fault(f"line-{each.line}", Location(file, each.line), each.cause, each.fix)
            for each in ([problem] if problem else problems)
        ]

    @classmethod
    def read(cls, files: Files, file: str) -> "YamlFile":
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
            source.faults.append(Fault("garbled", where, issue, garbled.fix))
        return source

    @property
    def top(self) -> "Node":
        return Node(self, (), self.document.fields if self.is_readable else None)


class Node:
    """One value. Asking for it as what it is not notes a fault, and gives an empty one."""

    def __init__(
        self, source: YamlFile, trail: Trail, value: Value, *, missing_from: "Node | None" = None
    ) -> None:
        self.source, self.trail, self.value = source, trail, value
        self._missing_from = missing_from

    def __getitem__(self, name: str) -> "Node":
        if not isinstance(self.value, dict):
            return Node(self.source, (*self.trail, name), None)
        keys = [key for key in self.value if field_name(key) == field_name(name)]
        if not keys:
            return Node(self.source, (*self.trail, name), None, missing_from=self)
        node = Node(self.source, (*self.trail, keys[-1]), self.value[keys[-1]])
        if len(keys) > 1:
            node.complain(f"is given twice, as {listed(keys)}.", "Delete one of the two.")
        return node

    def __contains__(self, name: str) -> bool:
        return isinstance(self.value, dict) and field_name(name) in map(field_name, self.value)

    def __bool__(self) -> bool:
        if isinstance(self.value, str):
            return bool(self.value.strip()) or isinstance(self.value, Hashed)
        return self.value is not None

    @property
    def at(self) -> Location:
        return self.source.document.at(*self.trail)

    @property
    def path(self) -> str:
        return ".".join(map(str, self.trail))

    def complain(self, issue: str, fix: str) -> None:
        self.source.faults.append(Fault(self.path, self.at, f"`{self.path}` {issue}", fix))

    def present(self) -> Self:
        """It must be there, though it may be empty."""
        if self._missing_from is not None and isinstance(self._missing_from.value, dict):
            typo = nearest(str(self.trail[-1]), self._missing_from.value)
            self.complain("is missing.", f"Add it, or respell `{typo}`." if typo else "Add it.")
        return self

    def needed(self) -> Self:
        """It must be there, and say something. What lacks its parent is not reported again."""
        if not self and self.trail in self.source.document.spans:
            self.complain("is blank.", "Fill it in.")
        return self.present()

    def _as(self, read: Callable[[Value], T], default: T) -> T:
        try:
            return read(self.value) if self else default
        except ValueError as expected:
            found = f", not “{shortened(self.value, 40)}”" if isinstance(self.value, str) else ""
            self.complain(f"should be {expected}{found}.", "Correct it.")
            return default

    def text(self) -> Said:
        return Said(self._as(fields.as_text, ""), self.at)

    def word(self) -> Said:
        """A name, after which a `#` starts a comment."""
        return Said(self._as(lambda value: fields.as_text(_bare(value)), ""), self.at)

    def choice(self, choices: Sequence[str], default: str = "") -> Said:
        """Empty if it is none of them."""
        return Said(self._as(fields.one_of(*choices), "") if self else default, self.at)

    def flag(self) -> bool | None:
        return self._as(fields.as_flag, None)

    def count(self) -> int | None:
        return self._as(fields.as_count, None)

    def block(self) -> Self:
        if self and not isinstance(self.value, dict):
            self.complain("should hold `name: value` fields.", "Indent its fields under it.")
        return self

    def entries(self) -> "Iterator[tuple[Said, Node]]":
        self.block()
        if isinstance(self.value, dict):
            for key, value in self.value.items():
                node = Node(self.source, (*self.trail, key), value)
                yield Said(key, node.at), node

    def items(self) -> "list[Node]":
        """One value counts as a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        return [Node(self.source, (*self.trail, n), value) for n, value in enumerate(self.value)]

    def blocks(self) -> "list[Node]":
        return [item for item in self.items() if isinstance(item.needed().block().value, dict)]

    def words(self) -> tuple[Said, ...]:
        return tuple(filter(None, (item.word() for item in self.items())))

    def texts(self) -> tuple[Said, ...]:
        return tuple(filter(None, (item.text() for item in self.items())))


def _bare(value: Value) -> Value:
    return value[:] if isinstance(value, Hashed) else value
