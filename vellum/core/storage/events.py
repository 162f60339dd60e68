"""Journal events as types, and their conversion to and from a record's `data`.

The part that owns an event declares it:

    @event("continued")
    class Continued(NamedTuple):
        stages: list[str]
        reason: str

Fields are stored in the order of their declaration. A field with a default may be missing from a
record, and is left out of one when it has that value. A NamedTuple within an event is an array
of plain values.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

Event = TypeVar("Event", bound=NamedTuple)
_Converter = Callable[[Any], Any]
_NAMES: dict[type, str] = {}


class ShapeError(ValueError):
    """A stored field is missing or is not of its declared type. The argument names the field."""


def event(name: str) -> Callable[[type[Event]], type[Event]]:
    """Declares a NamedTuple as the event that the journal stores under this name."""

    def declare(kind: type[Event]) -> type[Event]:
        _NAMES[kind] = name
        return kind

    return declare


def name_of(kind: type[NamedTuple]) -> str:
    """The name under which the journal stores this kind of event."""
    return _NAMES[kind]


def to_data(fields: NamedTuple) -> dict[str, Any]:
    """The fields as a record stores them."""
    defaults = fields._field_defaults
    return {
        name: value
        for name, value in fields._asdict().items()
        if name not in defaults or value != defaults[name]
    }


def from_data(kind: type[Event], data: dict[str, Any]) -> Event:
    """Reads stored fields, ignoring any that `kind` does not declare. Raises `ShapeError`."""
    values = []
    for name, declared, convert in _fields(kind):
        try:
            if name not in data:
                values.append(kind._field_defaults[name])
            elif type(data[name]) is declared:
                values.append(data[name])
            else:
                values.append(convert(data[name]))
        except (KeyError, ValueError):
            raise ShapeError(name) from None
    return kind._make(values)


@cache
def _fields(kind: type) -> list[tuple[str, Any, _Converter]]:
    """Each field's name, declared type and converter."""
    hints = get_type_hints(kind)
    return [(name, declared, _converter(declared)) for name, declared in hints.items()]


def _converter(declared: Any) -> _Converter:
    """Makes a function that turns a JSON value into the declared type, or raises `ValueError`."""
    origin, arguments = get_origin(declared), get_args(declared)
    if declared is Any:
        return lambda value: value
    if declared == dict[str, Any]:
        return lambda value: _checked(value, dict)
    if origin is list:
        item = _converter(arguments[0])
        return lambda value: list(map(item, _checked(value, list)))
    if origin is dict:
        member = _converter(arguments[1])
        return lambda value: {key: member(each) for key, each in _checked(value, dict).items()}
    if origin is UnionType:
        [present] = [_converter(each) for each in arguments if each is not NoneType]
        return lambda value: None if value is None else present(value)
    if issubclass(declared, StrEnum):
        return lambda value: declared(_checked(value, str))
    if issubclass(declared, tuple):
        return _array_converter(declared)
    return lambda value: _checked(value, declared)


def _array_converter(kind: Any) -> _Converter:
    types = list(get_type_hints(kind).values())

    def convert(values: Any) -> Any:
        if type(values) is not list or [*map(type, values)] != types:
            raise ValueError(values)
        return kind._make(values)

    return convert


def _checked(value: Any, expected: type) -> Any:
    if type(value) is not expected:
        raise ValueError(value)
    return value
