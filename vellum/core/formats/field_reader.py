"""Reads what people type, in any format, field by field, and goes on past a wrong one.

A validator that stopped at the first would hide every other finding in a half-written file.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Location
from vellum.core.formats.datafile import DataFile, Trail
from vellum.core.formats.fields import FLAGS, as_count, as_flag, as_text, one_of
from vellum.core.formats.values import Hashed, field_name
from vellum.core.wording import listed, nearest, shortened

if TYPE_CHECKING:  # Hooks that read only JSON do not load PyYAML.
    from vellum.core.formats.document import Document

T = TypeVar("T")
D = TypeVar("D")

_MOST_TOLD = 10


class BadField(NamedTuple):
    """A field that is missing or wrong, and what to tell the person about it."""

    name: str
    location: Location
    expected: str
    """The words that complete "It should be ...", unless there is a `complaint`."""
    complaint: str = ""
    """A whole sentence, for a fault that is not just a value of the wrong kind."""
    fix: str = ""
    trail: Trail = ()
    value: object = None

    @property
    def issue(self) -> str:
        typed = self.location.quote
        found = f"is “{typed}”" if typed else "is missing"
        return self.complaint or f"`{self.name}` {found}, but should be {self.expected}."


class Said(str):
    """A piece of text that knows where it stands."""

    at: Location

    def __new__(cls, text: str, at: Location) -> Self:
        said = super().__new__(cls, text)
        said.at = Location(at.file, at.line, shortened(text))
        return said


class FieldReader:
    """One value in a file: at first the whole of it, and `reader["name"]` for a part.

    Asking for a value as what it is not adds to `bad`, which all parts share, and gives a default.
    """

    def __init__(self, source: "Document | DataFile") -> None:
        self.source = source
        self.value: Any = source.fields
        self.trail: Trail = ()
        self.bad: list[BadField] = []
        self._missing_from: FieldReader | None = None
        self._keys: dict[str, list[str]] | None = None

    # Finding a part

    def holding(self, value: object, *steps: str | int) -> "FieldReader":
        """A reader for this value, as if it stood here or these steps further in."""
        part = FieldReader(self.source)
        part.value = value
        part.trail = (*self.trail, *steps)
        part.bad = self.bad
        return part

    def _keys_for(self, name: str) -> list[str]:
        """The keys, as typed, that stand for this name.

        In YAML `Word_Target` names `word-target` too. JSON and TOML keys are exact.
        """
        if not isinstance(self.value, dict):
            return []
        if isinstance(self.source, DataFile):
            return [name] if name in self.value else []
        if self._keys is None:
            self._keys = {}
            for key in self.value:
                self._keys.setdefault(field_name(key), []).append(key)
        return self._keys.get(field_name(name), [])

    def __getitem__(self, name: str) -> "FieldReader":
        keys = self._keys_for(name)
        if not keys:
            part = self.holding(None, name)
            part._missing_from = self
            return part
        if len(keys) > 1:
            self._note_repeat(keys)
        return self.holding(self.value[keys[-1]], keys[-1])

    def _note_repeat(self, keys: list[str]) -> None:
        last = self.holding(self.value[keys[-1]], keys[-1])
        last.complain(f"is given twice, as {listed(keys)}.", "Delete one of the two.")

    def __contains__(self, name: str) -> bool:
        return bool(self._keys_for(name))

    def __bool__(self) -> bool:
        if isinstance(self.value, str):
            return bool(self.value.strip()) or isinstance(self.value, Hashed)
        return self.value is not None

    def entries(self) -> "Iterator[tuple[Said, FieldReader]]":
        """Yields each key of a block of fields, with a reader for its value."""
        if isinstance(self.block().value, dict):
            for key, value in self.value.items():
                part = self.holding(value, key)
                yield Said(key, part.at), part

    def items(self) -> "list[FieldReader]":
        """A reader for each item of a list. One value counts as a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        return [self.holding(value, index) for index, value in enumerate(self.value)]

    def blocks(self) -> "list[FieldReader]":
        """A reader for each item that is a block of fields. Any other item is noted as bad."""
        return [item for item in self.items() if isinstance(item.needed().block().value, dict)]

    @property
    def at(self) -> Location:
        return self.source.at(*self.trail)

    @property
    def path(self) -> str:
        return ".".join(map(str, self.trail))

    # Noting what is wrong

    def should_be(self, expected: str) -> None:
        """Notes that the value is of the wrong kind. `expected` completes "It should be ..."."""
        self._note(expected, "", "")

    def complain(self, issue: str, fix: str) -> None:
        """Notes a fault in this field. `issue` follows the field's name, as in "is blank."."""
        self.reject(f"`{self.path}` {issue}", fix)

    def reject(self, complaint: str, fix: str) -> None:
        """Notes a fault in this field, worded as a whole sentence."""
        self._note("", complaint, fix)

    def _note(self, expected: str, complaint: str, fix: str) -> None:
        name = ".".join(step for step in self.trail if isinstance(step, str))
        typed = self.value if self.value or isinstance(self.value, int | float) else ""
        where = self.source.at(*self.trail, quote=shortened(str(typed), 60))
        self.bad.append(BadField(name, where, expected, complaint, fix, self.trail, self.value))

    def present(self) -> Self:
        """Notes a fault if the field is missing. It may be empty."""
        if self._missing_from is not None and isinstance(self._missing_from.value, dict):
            typo = nearest(str(self.trail[-1]), self._missing_from.value)
            self.complain("is missing.", f"Add it, or respell `{typo}`." if typo else "Add it.")
        return self

    def needed(self) -> Self:
        """Notes a fault if the field is missing or blank, unless its parent is missing too."""
        if not self and self._missing_from is None and self.trail:
            self.complain("is blank.", "Fill it in.")
        return self.present()

    def block(self) -> Self:
        """Notes a fault if the value is there but is not a block of fields."""
        if self and not isinstance(self.value, dict):
            self.complain("should hold `name: value` fields.", "Indent its fields under it.")
        return self

    def catch_misspelt_flag(self, name: str, *, other_flags: tuple[str, ...] = ()) -> None:
        """Counts the flag `name` as wrong if a field of nearly that name is switched on."""
        for typed, value in self.value.items():
            is_on = isinstance(value, str) and FLAGS.get(value.strip().lower())
            if is_on and typed not in (name, *other_flags) and nearest(typed, [name]):
                where = self.source.at(typed, quote=typed)
                self.bad.append(BadField(name, where, f"spelt `{name}`"))

    def is_bad(self, name: str) -> bool:
        return any(bad.name == name for bad in self.bad)

    def refuse_bad(self, fix: str = "", error: type[VellumError] = UnreadableError) -> None:
        """Raises one error that lists any bad fields, for a file that cannot be used in part."""
        if not self.bad:
            return
        first, *others = self.bad
        advice = [first.fix or fix]
        advice += (f"Also, on line {bad.location.line}: {bad.issue}" for bad in others[:_MOST_TOLD])
        if len(others) > _MOST_TOLD:
            advice.append(f"And {len(others) - _MOST_TOLD} more.")
        raise error(first.issue, " ".join(advice), file=self.source.file, line=first.location.line)

    # Reading it as a type

    def read(self, as_type: Callable[[Any], T], default: D) -> T | D:
        """Converts the value, or notes a fault and returns the default.

        `as_type` is given even a blank, and raises `ValueError` as those in `fields` do.
        """
        try:
            return as_type(self.value)
        except ValueError as expected:
            self.should_be(str(expected))
            return default

    def get(self, name: str, as_type: Callable[[Any], T], default: D) -> T | D:
        """Converts a part that is optional. Returns the default if it is missing or empty."""
        keys = self._keys_for(name)
        if not keys:
            return default
        value = self.value[keys[-1]]
        if len(keys) > 1:
            self._note_repeat(keys)
        if value is None or (value == "" and not isinstance(value, Hashed)):
            return default
        try:
            return as_type(value)
        except ValueError as expected:  # Only now is a reader for the part worth its making.
            self.holding(value, keys[-1]).should_be(str(expected))
            return default

    def text(self) -> Said:
        """Reads the value as text, which is empty if the value is missing or bad."""
        return Said(self.read(as_text, "") if self else "", self.at)

    def word(self) -> Said:
        """Reads the value as a name, after which a `#` starts a comment."""
        if isinstance(self.value, Hashed):
            before_the_hash = str(self.value)
            return self.holding(before_the_hash).text()
        return self.text()

    def choice(self, choices: Sequence[str], default: str = "") -> Said:
        """Reads the value as one of these. Returns empty text if it is none of them."""
        return Said(self.read(one_of(*choices), "") if self else default, self.at)

    def flag(self) -> bool | None:
        return self.read(as_flag, None) if self else None

    def count(self) -> int | None:
        return self.read(as_count, None) if self else None

    def words(self) -> tuple[Said, ...]:
        return tuple(filter(None, (item.word() for item in self.items())))

    def texts(self) -> tuple[Said, ...]:
        return tuple(filter(None, (item.text() for item in self.items())))
