"""A program's arguments, as options and operands."""

import re
from collections.abc import Collection
from typing import NamedTuple

from vellum.core.patterns import regex


class Arguments(NamedTuple):
    """A command's operands, and its options by name, such as `-o` or `--output`."""

    operands: list[str]
    options: dict[str, str]

    def has(self, *names: str) -> bool:
        """Whether any of these options was given."""
        return any(name in self.options for name in names)

    def values(self, *names: str) -> list[str]:
        """The values of those of these options that were given."""
        return [self.options[name] for name in names if name in self.options]


def split(words: list[str], valued: Collection[str] = (), attached: str = "") -> Arguments:
    """Sorts a command's words into options and operands.

    `valued` options take a value. An `attached` letter takes the rest of its word, if any.
    """
    found = Arguments([], {})
    rest = iter(words)
    for word in rest:
        if word == "--":
            found.operands.extend(rest)
        elif word.startswith("--"):
            name, equals, value = word.partition("=")
            found.options[name] = next(rest, "") if name in valued and not equals else value
        elif word.startswith("-") and word != "-":
            for index, letter in enumerate(word[1:], 2):
                name = f"-{letter}"
                value = word[index:]
                if not value and name in valued:
                    value = next(rest, "")
                found.options[name] = value
                if name in valued or letter in attached:
                    break
        else:
            found.operands.append(word)
    return found


_AFTER_THE_NAME = regex(r"(?:=|\s+-).*", re.DOTALL)


def storable_name(program: str) -> str:
    """A command's first word without any secret in it, as in `KEY=sk-1` or `"llm --key sk-1"`."""
    return _AFTER_THE_NAME.sub("", program)
