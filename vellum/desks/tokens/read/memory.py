"""Spares a theme the work that an earlier theme did. Most tokens are the same in most themes."""

from collections.abc import Sequence
from operator import is_
from typing import Any, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.read.scope import Scope
from vellum.desks.tokens.read.tree import WrittenToken

_MOST_KEPT = 16
"""The results kept for one token, so that looking through them stays quick with many themes."""


class _Result(NamedTuple):
    """What a token came to, and the tokens that it rested on."""

    targets: Sequence[Token | None]
    token: Token
    literal: Any
    style: str | None
    findings: Sequence[Finding]


class _Known(NamedTuple):
    """One way in which a token is written, with what it came to in each theme so far."""

    entry: WrittenToken
    needs: tuple[str, ...]
    dialect: str
    """This is all that a value takes from its theme, other than the tokens that it refers to."""
    results: list[_Result]


class Memory:
    """The tokens that have been resolved. One written alike, on the same targets, is the same."""

    def __init__(self) -> None:
        self._known: dict[str, list[_Known]] = {}
        self._current: dict[str, _Known] = {}

    def needs(self, scope: Scope, name: str) -> tuple[str, ...] | None:
        """The names that a token rests on, if it was written just so in an earlier theme."""
        entry = scope.entries[name]
        for known in self._known.get(name, ()):
            # In Python true equals 1, so the JSON has to be the very same.
            is_same = known.entry.raw is entry.raw and known.entry == entry
            if not is_same or known.dialect != scope.dialect:
                continue
            if all(map(scope.entries.__contains__, known.needs)):
                self._current[name] = known
                return known.needs
        self._current.pop(name, None)
        return None

    def restore(self, scope: Scope, name: str) -> bool:
        """Puts an earlier result in the scope, with its findings. False if there is none."""
        known = self._current.get(name)
        if known is None:
            return False
        for result in known.results:
            if all(map(is_, result.targets, map(scope.tokens.get, known.needs))):
                scope.tokens[name] = result.token
                scope.literals[name] = result.literal
                if result.style:
                    scope.styles[name] = result.style
                scope.flaws.findings += result.findings
                return True
        return False

    def keep(
        self, scope: Scope, name: str, needs: tuple[str, ...], findings: Sequence[Finding]
    ) -> None:
        """Remembers a token that has a value, unless it names one that this theme lacks."""
        targets = [scope.tokens.get(need) for need in needs]
        if None in targets:
            return
        known = self._current.get(name)
        if known is None:
            known = _Known(scope.entries[name], needs, scope.dialect, [])
            ways = self._known.setdefault(name, [])
            ways[:] = [known, *ways[:_MOST_KEPT]]
        token, literal = scope.tokens[name], scope.literals[name]
        result = _Result(targets, token, literal, scope.styles.get(name), findings)
        known.results[:] = [result, *known.results[:_MOST_KEPT]]
