"""The top line: what the project is, and whether it can go out."""

from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from vellum.core.checks.errors import VellumError
from vellum.desks.desk import Banner, leading_first
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.text import BAD, BLANK, GOOD, QUIET, dotted, fitted, heading, joined, line, plain


class Masthead(NamedTuple):
    """A project's title, a few facts about it, and its verdict."""

    title: str
    facts: tuple[str, ...] = ()
    """The first are left out if there is no room."""
    verdict: Content = BLANK

    def draw(self, size: Size) -> Content:
        """The line, with as many of the facts as fit."""
        room, title = size.width - self.verdict.cell_length - 2, heading(self.title)
        tails = (dotted(*self.facts[first:]) for first in range(len(self.facts)))
        names = (joined(title, "  ", line(tail, QUIET)) for tail in tails)
        name = next((name for name in names if name.cell_length <= room), title)
        return joined(fitted(name, room), "  ", self.verdict)


def masthead_of(snapshot: ProjectView) -> Masthead:
    """The masthead of the project's first desk, or the folder's name if there is none."""
    folder = Masthead("vellum", (str(snapshot.root),))
    banner = attempt(lambda: _first_banner(snapshot))
    if isinstance(banner, VellumError):
        return folder._replace(verdict=plain("✗ cannot be checked", BAD))
    if banner is None:
        return folder
    sign, style = {True: ("✓ ", GOOD), False: ("✗ ", BAD), None: ("", QUIET)}[banner.ok]
    return Masthead(banner.title, banner.facts, plain(sign + banner.verdict, style))


def _first_banner(snapshot: ProjectView) -> Banner | None:
    """The banner of the first desk that has any work."""
    banners = (desk.banner() for desk in leading_first(snapshot.desks))
    return next(filter(None, banners), None)
