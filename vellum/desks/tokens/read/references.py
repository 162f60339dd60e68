"""The ways in which one token's value refers to another's."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from vellum.core.wording import did_you_mean
from vellum.desks.tokens.read.groups import pointer_steps

EMBEDDED = re.compile(r"\{([^{}]+)\}")
_VALUE_KEYS = ("$value", "value")
_MOST_GUESSES, _NAMES_COMPARED = 10, 2000


class TokenReference(NamedTuple):
    name: str
    inner: tuple[str, ...] = ()
    """The steps of a `$ref` that go on into the token's value."""


class References:
    def __init__(self, tokens: Mapping[str, object], groups: Container[str], relaxed: bool) -> None:
        self._tokens = tokens
        self._groups = groups
        self._relaxed = relaxed
        self._guesses = 0

    def named(self, typed: str) -> TokenReference:
        owner, _, last = typed.rpartition(".")
        is_legacy = self._relaxed and last in _VALUE_KEYS and typed not in self._tokens
        return TokenReference(owner if is_legacy and owner in self._tokens else typed)

    def whole(self, raw: Any) -> TokenReference | None:
        """The reference that this value is, if it is one and nothing more."""
        if isinstance(raw, str):
            return self.named(raw[1:-1]) if raw[:1] == "{" and EMBEDDED.fullmatch(raw) else None
        steps = pointer_steps(raw.get("$ref")) if isinstance(raw, dict) and self._relaxed else None
        if not steps:
            return None
        for length, step in enumerate(steps):
            if step in _VALUE_KEYS and ".".join(steps[:length]) in self._tokens:
                return TokenReference(".".join(steps[:length]), tuple(steps[length + 1 :]))
        return TokenReference(".".join(steps))

    def within(self, raw: Any) -> Iterator[str]:
        """The name of every token that a value may rest on."""
        if reference := self.whole(raw):
            yield reference.name
        elif isinstance(raw, dict | list):
            for part in raw.values() if isinstance(raw, dict) else raw:
                yield from self.within(part)
        elif self._relaxed and isinstance(raw, str) and "{" in raw:
            yield from (self.named(typed).name for typed in EMBEDDED.findall(raw))

    def why_missing(self, name: str) -> tuple[str, str]:
        """What is wrong with a name that is no token's, and what to do."""
        if name in self._groups:
            return "is a group", "Name one of its tokens."
        self._guesses += 1  # Comparing names is slow, and many misses mean a missing file.
        names = islice(self._tokens, _NAMES_COMPARED if self._guesses <= _MOST_GUESSES else 0)
        fix = "Correct the name, or add the file that defines it."
        return "does not exist", did_you_mean(name[:200], names) + fix
