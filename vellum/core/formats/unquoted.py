"""Finds one-line values that YAML refuses for a colon or a quote: `title: Part Two: The Road`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from vellum.core.patterns import regex

_FIELD_OR_ITEM = regex(
    r"""
    [ ]*+
    (?: (?:-[ ]++)? [a-z][\w-]*+ : [ ]++    # title: ...    - change: ...
      | -[ ]++                              # - ch 3: she said: no
      | \w[\w -]*+ : [ ]++                  # Put down point: ...
    )
    """,
    re.VERBOSE,
)
_YAML_COMMENT = regex(r"\s#(?:\s|$)")
_INLINE_LIST = regex(r"\[[^][{}]*\]")
_INLINE_ITEM = regex(r'(?![\s,])(?:"[^"]*"|[^,])++')
_YAML_INDICATORS = tuple("[{|>&*!#")


class Unquoted(NamedTuple):
    """A value that should have been in quotes.

    Lines and columns count from 0, as the parser's do.
    """

    line: int
    column: int
    typed: str

    @property
    def text(self) -> str:
        """The value as typed, without the outer quotes of `'It's late'`.

        `"No," she said` keeps its quotes.
        """
        wrapped = re.fullmatch(r"""(["'])((?:(?!\1).)+\1\w.*)\1""", self.typed)
        return wrapped[2] if wrapped else self.typed


def find_unquoted(source: str, is_yaml: Callable[[str], bool]) -> Iterator[Unquoted]:
    """Yields each value that is plain text on a line which `is_yaml` refuses."""
    for number, line in enumerate(source.split("\n")):
        lead = _FIELD_OR_ITEM.match(line)
        if not lead or is_yaml(line):
            continue
        value = _YAML_COMMENT.split(line[lead.end() :])[0].rstrip()
        if _INLINE_LIST.fullmatch(value):
            for item in _INLINE_ITEM.finditer(value, 1, len(value) - 1):
                if _is_plain_text(item[0]) and not is_yaml(f"[{item[0]}]"):
                    yield Unquoted(number, lead.end() + item.start(), item[0].rstrip())
        elif _is_plain_text(value):
            yield Unquoted(number, lead.end(), value)


def _is_plain_text(value: str) -> bool:
    """Whether a value is surely text.

    The meaning of a mistyped list or a mistyped quoted value would be a guess.
    """
    if value.startswith(_YAML_INDICATORS) or not value.replace("\u00a0", " ").isprintable():
        return False
    if value.startswith('"'):
        return value.count('"') > 1 and not re.fullmatch(r'"[^"]*"', value)
    return ":" in value or value.startswith(("'", "%%"))


def masked(source: str, values: list[Unquoted]) -> str:
    """The source with letters in place of each value, so that every column stays true."""
    lines = source.split("\n")
    for line, column, typed in values:
        lines[line] = lines[line][:column] + "x" * len(typed) + lines[line][column + len(typed) :]
    return "\n".join(lines)
