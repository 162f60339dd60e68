"""YAML frontmatter with every scalar left as text and every value's place known."""

import re
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.formats.datafile import Trail
from vellum.core.formats.unquoted import Unquoted, find_unquoted, masked
from vellum.core.formats.values import Hashed, Pair, Value, field_name
from vellum.core.patterns import regex

_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML counts these as line ends, which would shift every line number after them.
_FALSE_LINE_ENDS = regex("[\x85\u2028\u2029]")


class Span(NamedTuple):
    """Where a value stands in its file. Lines count from 1 and columns from 0."""

    key_line: int
    line: int
    column: int
    end_line: int
    end_column: int


class Frontmatter(NamedTuple):
    """The parsed fields, and where each value stands."""

    fields: dict[str, Value]
    spans: dict[Trail, Span]


def parse_strictly(source: str, file: str, first_line: int) -> Frontmatter:
    """Parse the YAML between the fences, which starts on `first_line` of the file."""
    return Builder(source, file, first_line).parse()


def parse(source: str, file: str, first_line: int) -> Frontmatter:
    """Like `parse_strictly`, but forgives a one-line value that should have been in quotes.

    A value that YAML refuses for a colon or a quote is taken as typed.
    """
    try:
        return parse_strictly(source, file, first_line)
    except LimitError:
        raise
    except UnreadableError:
        values = list(find_unquoted(source, _is_yaml))
        if not values:
            raise
    lenient = _LenientBuilder(source, file, first_line, values)
    parsed = lenient.parse()
    if len(lenient.used) == len(values):
        return parsed
    # The others were lines of a longer value, and must not be masked.
    return _LenientBuilder(source, file, first_line, lenient.used).parse()


def _is_yaml(line: str) -> bool:
    try:
        deque(yaml.parse(line, _Loader), maxlen=0)
    except yaml.YAMLError:
        return False
    return True


def _depth(value: Value) -> int:
    if not isinstance(value, list | dict):
        return 0
    members = value.values() if isinstance(value, dict) else value
    return 1 + max(map(_depth, members), default=0)


class Builder:
    """Builds values from parser events, so that depth and aliases are bounded as they come."""

    SUBJECT = "Its frontmatter"
    MOST_BYTES = limits.FRONTMATTER_BYTES
    SHORTEN = "Move long notes below the closing ---."
    HINT = (
        'If a value holds a colon or starts with a mark, put it in quotes: title: "Part 2: Ash". '
        "Indent with spaces, and close the frontmatter with a line of ---."
    )
    NOT_FIELDS = (
        "What stands between the opening --- lines is not a list of `name: value` fields.",
        "Write each field with a space after its colon. For a scene break, use * * *.",
    )

    def __init__(self, source: str, file: str, first_line: int) -> None:
        self._file = file
        self._first_line = first_line
        if len(source.encode()) > self.MOST_BYTES:
            raise self._too_large(first_line)
        self._source = source = _FALSE_LINE_ENDS.sub(" ", source)
        self._lines = source.split("\n")
        self._has_hash = "#" in source
        self._spans: dict[Trail, Span] = {}
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._weight = 0
        """Roughly the size of what has been read, with every alias written out."""
        self._end: Any = None
        """The parser's position at the end of the last value."""

    def parse(self) -> Frontmatter:
        try:
            return self._build()
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):  # The scanner looks ahead, with a limit too.
                raise self._too_deep(self._first_line) from None
            mark = error.problem_mark
            if error.context_mark and "block" not in (error.context or ""):
                mark = error.context_mark
            line = self._first_line + (mark.line if mark else 0)
            problem = error.problem
        except yaml.reader.ReaderError as error:
            line = self._first_line + self._source.count("\n", 0, error.position)
            problem = "it holds a control character"
        cause = f"{self.SUBJECT} is not valid YAML ({problem})."
        raise UnreadableError(cause, self._fix(line, self.HINT), file=self._file, line=line)

    def _fix(self, line: int, usual: str) -> str:
        """Advice on a usual mistake if this line shows one, and otherwise the `usual` advice."""
        from vellum.core.formats import syntax_hints

        line_in_source = line - self._first_line + 1
        return syntax_hints.fix_at_line(syntax_hints.YAML, self._source, line_in_source) or usual

    def _too_large(self, line: int) -> LimitError:
        megabytes = self.MOST_BYTES // limits.MEGABYTE
        size = f"{megabytes} MB" if megabytes else f"{self.MOST_BYTES // 1024} KB"
        cause = f"{self.SUBJECT} is past the limit of {size}."
        return LimitError(cause, self.SHORTEN, file=self._file, line=line)

    def _too_deep(self, line: int) -> LimitError:
        cause = f"{self.SUBJECT} nests past the limit of {limits.FRONTMATTER_DEPTH} levels."
        return LimitError(cause, "Flatten it.", file=self._file, line=line)

    def _build(self) -> Frontmatter:
        self._next = _Loader(self._source).get_event
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return Frontmatter({}, {})
        event = self._next()
        if not isinstance(event, yaml.MappingStartEvent):
            cause, fix = self.NOT_FIELDS
            line = self._first_line + event.start_mark.line
            if ":" in self._source:
                fix = self._fix(line, fix)
            raise self._unreadable(event, cause, fix)
        fields = self._mapping(())
        self._next()
        if not isinstance(rest := self._next(), yaml.StreamEndEvent):
            raise self._unreadable(rest, "Text follows the end of its fields.", self.HINT)
        return Frontmatter(fields, self._spans)

    def _value(self, event: Any, trail: Trail, key_line: int) -> Value:
        weight_before = self._weight
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
            self._end = event.end_mark
        elif isinstance(event, yaml.AliasEvent):
            value = self._alias(event, trail)
            self._end = event.end_mark
        else:
            value = self._collection(event, trail)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self._anchors[event.anchor] = value, self._weight - weight_before
        first, start, end = self._first_line, event.start_mark, self._end
        self._spans[trail] = Span(
            first + key_line, first + start.line, start.column, first + end.line, end.column
        )
        return value

    def _scalar(self, event: Any) -> Value:
        text: str = event.value
        self._weight += len(text) + 1
        if event.style:
            return text
        if event.tag and not event.tag.startswith("tag:"):
            raise self._unreadable(event, "A value starts with `!`.", self.HINT)
        if text in ("null", "~"):
            return None
        if self._has_hash:
            tail = self._lines[event.end_mark.line][event.end_mark.column :]
            if re.match(r"\s+#\S", tail):
                hashed = Hashed(text)
                hashed.as_typed = (text + tail).strip()
                return hashed
        return text

    def _alias(self, event: Any, trail: Trail) -> Value:
        if event.anchor not in self._anchors:
            raise self._unreadable(event, "A value starts with `*`.", self.HINT)
        value, weight = self._anchors[event.anchor]
        self._weight += weight
        if self._weight > self.MOST_BYTES:
            raise self._too_large(self._first_line + event.start_mark.line)
        if len(trail) + _depth(value) > limits.FRONTMATTER_DEPTH:
            raise self._too_deep(self._first_line + event.start_mark.line)
        return value

    def _collection(self, event: Any, trail: Trail) -> Value:
        self._weight += 1
        if len(trail) >= limits.FRONTMATTER_DEPTH:
            raise self._too_deep(self._first_line + event.start_mark.line)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(trail)
        items: list[Value] = []
        while not isinstance(item := self._next(), yaml.SequenceEndEvent):
            value = self._value(item, (*trail, len(items)), item.start_mark.line)
            items.append(self._with_typed_form(value, item.start_mark))
        self._close(item)
        return items

    def _with_typed_form(self, item: Value, start: Any) -> Value:
        """Turns a list item such as `- She said: go` into a `Pair`, which keeps its text."""
        if not isinstance(item, dict) or len(item) != 1 or start.line != self._end.line:
            return item
        pair = Pair(item)
        pair.as_typed = self._lines[start.line][start.column : self._end.column]
        return item if pair.as_typed.startswith(("{", "*")) else pair

    def _mapping(self, trail: Trail) -> dict[str, Value]:
        fields: dict[str, Value] = {}
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._unreadable(key, "A field's name is not plain text.", self.HINT)
            name = self._name(key.value)
            if name in fields:
                first = self._spans[(*trail, name)].key_line
                cause = f"`{key.value}` is given twice: here and on line {first}."
                self._repeated(self._unreadable(key, cause, "Delete one of the two."))
            mark: Any = key.start_mark
            fields[name] = self._value(self._next(), (*trail, name), mark.line)
        self._close(key)
        return fields

    _name: Callable[[str], str] = staticmethod(field_name)

    def _repeated(self, problem: UnreadableError) -> None:
        raise problem

    def _close(self, event: Any) -> None:
        # A bracket ends a flow collection; a block one ends with its last value.
        if event.end_mark.index > event.start_mark.index:
            self._end = event.end_mark

    def _unreadable(self, event: Any, cause: str, fix: str) -> UnreadableError:
        line = self._first_line + event.start_mark.line
        return UnreadableError(cause, fix, file=self._file, line=line)


class _LenientBuilder(Builder):
    """Parses with the unquoted values masked, and puts each back where it is a whole value."""

    def __init__(self, source: str, file: str, first_line: int, values: list[Unquoted]) -> None:
        super().__init__(source, file, first_line)
        self._source = masked(self._source, values)
        self._unquoted = {(value.line, value.column): value for value in values}
        self.used: list[Unquoted] = []

    def _scalar(self, event: Any) -> Value:
        scalar = super()._scalar(event)
        value = self._unquoted.get((event.start_mark.line, event.start_mark.column))
        if value is None or len(event.value) != len(value.typed):
            return scalar
        self.used.append(value)
        return value.text
