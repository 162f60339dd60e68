"""The config's `dismissed`: findings that the person has accepted, each for a reason."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type
from vellum.core.text.decoding import digest

Seen = str | Mapping[str, float]
"""A finding as it was dismissed: each failing pair's ratio, or else a hash of its facts."""


class TokenDismissal(NamedTuple):
    """One entry. It covers its key's finding in the themes in which that was seen."""

    key: str
    """A finding's key, without a theme."""
    reason: str
    seen: Mapping[str, Seen]
    """By the theme's name, which is empty if there is only one."""
    stored: Mapping[str, Any]
    """The whole entry, so that fields which vellum does not know are kept."""

    def covers(self, theme: str, finding: Finding) -> bool:
        """Whether it is about this finding, and nothing has got worse since."""
        if finding.key != self.key or not finding.dismissible or theme not in self.seen:
            return False
        then, now = self.seen[theme], seen_in(finding)
        if isinstance(then, str) or isinstance(now, str):
            return then == now
        return all(pair in then and ratio >= then[pair] for pair, ratio in now.items())


def seen_in(finding: Finding) -> Seen:
    """What a dismissal stores of a finding. A rule that measures gives its ratios as JSON."""
    if finding.facts.startswith("{"):
        ratios: dict[str, float] = json.loads(finding.facts)
        return ratios
    return digest(f"{finding.severity}\n{finding.issue}\n{finding.facts}")[:16]


def read_dismissals(section: FieldReader) -> tuple[TokenDismissal, ...]:
    is_list = section.read(of_type(list, "a list, as `vellum tokens dismiss` writes it"), None)
    entries = section.items() if is_list else []
    return tuple(
        TokenDismissal(
            entry["key"].read(_as_words, ""),
            entry["reason"].read(_as_words, ""),
            entry["seen"].read(_as_seen, {}),
            entry.value,
        )
        for entry in entries
        if entry.read(of_type(dict, "an object with `key`, `reason` and `seen`"), None) is not None
    )


def _as_words(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("some text")
    return value


def _as_seen(value: object) -> dict[str, Seen]:
    def is_seen(each: object) -> bool:
        if isinstance(each, dict):
            return all(isinstance(ratio, int | float) for ratio in each.values())
        return isinstance(each, str)

    if not isinstance(value, dict) or not all(map(is_seen, value.values())):
        raise ValueError("what `vellum tokens dismiss` wrote there")
    return value
