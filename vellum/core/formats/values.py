"""What a field can hold. Apart from the parsers, so that reading JSON does not load PyYAML."""

from functools import lru_cache
from typing import TypeAlias

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"


class Hashed(str):
    """A value that YAML cut short at a `#` that looks like part of it, as in `Room #4`."""

    as_typed: str


class Pair(dict[str, Value]):
    """A list item that YAML reads as a field, but that may be text: `- She said: go`."""

    as_typed: str


@lru_cache(maxsize=1024)
def field_name(typed: str) -> str:
    """`Word_Target` and `word target` both name `word-target`."""
    return typed.strip().lower().replace("_", "-").replace(" ", "-")
