"""The ways in which one token's value refers to another's."""

from collections.abc import Container, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from vellum.core.patterns import regex
from vellum.core.wording import did_you_mean
from vellum.desks.tokens.read.groups import pointer_steps

EMBEDDED = regex(r"\{([^{}]+)\}")
"""A token's name in braces, such as `{color.text}`."""
_VALUE_KEYS = ("$value", "value")
_MOST_GUESSES = 10
_NAMES_COMPARED = 2000


class TokenReference(NamedTuple):
    name: str
    inner: tuple[str, ...] = ()
    """The steps of a `$ref` that go on into the token's value."""


class References:
    """Finds the references in values, for the tokens of one theme."""

    def __init__(self, tokens: Mapping[str, object], groups: Container[str], relaxed: bool) -> None:
        self._tokens = tokens
        self._groups = groups
        self._relaxed = relaxed
        self._guesses = 0

    def named(self, typed: str) -> TokenReference:
        """The reference that a name in braces makes. In legacy files `{a.b.value}` means `a.b`."""
        owner, _, last = typed.rpartition(".")
        is_legacy = self._relaxed and last in _VALUE_KEYS and typed not in self._tokens
        return TokenReference(owner if is_legacy and owner in self._tokens else typed)

    def whole(self, raw: Any) -> TokenReference | None:
        """The reference that this value is, if it is one and nothing more."""
        if isinstance(raw, str):
            is_alias = raw.startswith("{") and EMBEDDED.fullmatch(raw)
            return self.named(raw[1:-1]) if is_alias else None
        if not isinstance(raw, dict):
            return None
        steps = pointer_steps(raw.get("$ref"))
        if not steps:
            return None
        for length, step in enumerate(steps):
            if step in _VALUE_KEYS:
                name = ".".join(steps[:length])
                if name in self._tokens:
                    return TokenReference(name, tuple(steps[length + 1 :]))
        return TokenReference(".".join(steps))

    def within(self, raw: Any) -> Iterator[str]:
        """The name of every token that a value may rest on."""
        if reference := self.whole(raw):
            yield reference.name
        elif isinstance(raw, dict | list):
            parts = raw.values() if isinstance(raw, dict) else raw
            for part in parts:
                yield from self.within(part)
        elif isinstance(raw, str) and "{" in raw:
            yield from (self.named(typed).name for typed in EMBEDDED.findall(raw))

    def why_missing(self, name: str) -> tuple[str, str]:
        """What is wrong with a name that is no token's, and what to do."""
        if name in self._groups:
            return "is a group", "Name one of its tokens."
        self._guesses += 1  # Comparing names is slow, and many misses mean a missing file.
        compared = _NAMES_COMPARED if self._guesses <= _MOST_GUESSES else 0
        names = islice(self._tokens, compared)
        fix = "Correct the name, or add the file that defines it."
        return "does not exist", did_you_mean(name[:200], names) + fix
