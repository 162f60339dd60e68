"""A JSON or TOML file as the field reader takes it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from vellum.core.checks.finding import Location

Trail = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""


class DataFile:
    """A JSON or TOML file, whose lines are worked out only if one is asked for."""

    def __init__(
        self,
        file: str,
        fields: dict[str, Any],
        find_lines: Callable[[], Mapping[Trail, int]] = dict,
    ) -> None:
        self.file = file
        self.fields = fields
        self._lines = cache(find_lines)

    def at(self, *trail: str | int, quote: object = "") -> Location:
        """The place of a field, or of the nearest field that holds it."""
        lines = self._lines()
        while trail and trail not in lines:
            trail = trail[:-1]
        return Location(self.file, lines.get(trail, 1), str(quote))
