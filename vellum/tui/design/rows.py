"""One line of the Design tab."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.content import Content

from vellum.core.finding import Location
from vellum.tokens.runs.design import Design
from vellum.tui.text import Block


class Row(NamedTuple):
    work: Design
    part: str
    """Empty for the work as a whole."""
    title: str
    ok: bool | None
    state: Content
    location: Location
    page: Callable[[], Iterable[Block]]
