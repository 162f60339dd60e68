"""Readers that turn a field, as a person typed it, into a typed value.

Each raises `ValueError` with the words that complete "It should be ...".
"""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import TypeVar

from vellum.core.formats.values import Hashed, Value, field_name
from vellum.core.patterns import regex
from vellum.core.wording import listed

T = TypeVar("T")

_NOTHING = frozenset({"", "none", "null", "n/a"})
_LISTED = regex(r"(?:\[\[[^][]*+\]\]|[^,])++")
FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on"), True),
    **dict.fromkeys(("false", "no", "n", "off"), False),
}


def is_nothing(value: Value) -> bool:
    """Whether the value is empty, or a word for that, such as `none` or `n/a`."""
    return value is None or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def as_scalar(value: Value, expected: str = "one value") -> str:
    """One value, without the brackets of a `[[wiki link]]`."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, str):
        raise ValueError(expected)
    return unicodedata.normalize("NFC", value.strip().removeprefix("[[").removesuffix("]]"))


def as_text(value: Value) -> str:
    """Reads text as it was typed, with any `#` that YAML took for a comment."""
    if not isinstance(value, str):
        raise ValueError("text (put it in quotes)")
    typed = value.as_typed if isinstance(value, Hashed) else value
    # A YAML escape can spell half of a surrogate pair, which no file can hold.
    return unicodedata.normalize("NFC", typed.strip()).encode(errors="replace").decode()


def as_count(value: Value) -> int:
    """Reads a whole number, which may have its thousands marked, as in `3,200`."""
    expected = "a whole number"
    typed = as_scalar(value, expected)
    if not re.fullmatch(r"\d{1,9}|\d{1,3}(?:[,._'’\s]\d{3}){1,2}", typed):
        raise ValueError(expected)
    return int(typed if typed.isdecimal() else re.sub(r"\D", "", typed))


def as_number(value: Value) -> float:
    """Reads a number with a decimal point or a decimal comma."""
    expected = "a number"
    typed = as_scalar(value, expected)
    if not re.fullmatch(r"\d{1,9}(?:[.,]\d+)?", typed):
        raise ValueError(expected)
    return float(typed.replace(",", "."))


def as_flag(value: Value) -> bool:
    """Reads a yes or a no, in any of its usual spellings."""
    expected = "true or false"
    flag = FLAGS.get(as_scalar(value, expected).lower())
    if flag is None:
        raise ValueError(expected)
    return flag


def as_date(value: Value) -> date:
    """Reads a date typed as `2027-03-31`, or with the month in English.

    01/02/2027 is refused, since it could be in January or in February.
    """
    expected = "a date such as 2027-03-31"
    typed = as_scalar(value, expected).replace(",", "")
    with suppress(ValueError):
        return date.fromisoformat(typed[:10])
    for form in ("%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"):
        with suppress(ValueError):
            return datetime.strptime(typed, form).date()
    raise ValueError(expected)


def as_name(value: Value) -> str:
    """The name of another file, bare or as `[[folder/name.md#heading|label]]`."""
    typed = as_scalar(value, "an id").partition("|")[0].partition("#")[0]
    return typed.rpartition("/")[2].strip().lower().removesuffix(".md")


def as_fields(value: Value) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise ValueError("`name: value` fields")
    return value


def as_items(value: Value) -> list[Value]:
    """A list, where one value counts as a list of one."""
    if isinstance(value, list):
        return [item for item in value if item]
    return [] if is_nothing(value) else [value]


def as_separated(value: Value) -> list[Value]:
    """A list, which may also be typed as `a, b, c`."""
    if isinstance(value, str) and not is_nothing(value):
        return [part.strip() for part in _LISTED.findall(value) if part.strip()]
    return as_items(value)


def as_names(value: Value) -> tuple[str, ...]:
    """Reads a list of ids, and drops any repeat."""
    try:
        return tuple(dict.fromkeys(map(as_name, as_separated(value))))
    except ValueError:
        raise ValueError("a list of ids") from None


def as_texts(value: Value) -> tuple[str, ...]:
    return tuple(map(as_text, as_items(value)))


def one_of(*choices: str) -> Callable[[Value], str]:
    """Makes a reader that accepts only these words, in any letter case."""
    expected = listed(choices, "or")
    by_name = {field_name(choice): choice for choice in choices}

    def read(value: Value) -> str:
        choice = by_name.get(field_name(as_scalar(value, expected)))
        if choice is None:
            raise ValueError(expected)
        return choice

    return read


def of_type(kind: type[T], expected: str) -> Callable[[object], T]:
    """Makes a reader that checks a value's type, for JSON and TOML, whose values have one."""

    def read(value: object) -> T:
        if not isinstance(value, kind):
            raise ValueError(expected)
        return value

    return read
