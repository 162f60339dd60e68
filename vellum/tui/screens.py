"""What a desk adds to the app, if it has a module of its name in `vellum.tui.desks`.

A desk that has none is shown all the same, with a row of the Design tab for each of its summaries.
Screens are named by dotted paths from `vellum.tui`, and imported only when they are wanted.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from vellum.desks.registry import DESKS, desks_in
from vellum.tui.pane import Pane


def resolved(path: str) -> Any:
    """Imports what a path such as `design.tab:DesignTab` names."""
    return resolve_name(f"vellum.tui.{path}")


class Tab(NamedTuple):
    """A tab of the main screen. Its pane is imported when it is first shown."""

    id: str
    where: str
    """Its subclass of `Pane`."""
    is_last: bool = False
    """It stands after the Design tab, which so keeps its number."""

    @property
    def title(self) -> str:
        return self.id.capitalize()

    @property
    def pane(self) -> type[Pane[Any]]:
        pane: type[Pane[Any]] = resolved(self.where)
        return pane


class StartForm(NamedTuple):
    """The form that starts a piece of a desk's work."""

    name: str
    """A row that has a form of this name offers that instead."""
    where: str
    """The function that makes it from the project's root."""
    in_empty_folder: tuple[str, str]
    """Its key and title where there is no project yet."""
    in_design_tab: tuple[str, str]
    """Its key and title in the Design tab."""


class Screens(NamedTuple):
    """What one desk adds to the app."""

    tabs: tuple[Tab, ...] = ()
    """A desk with tabs of its own has no rows in the Design tab."""
    rows: str = ""
    """The function that makes its rows of the Design tab from a `ProjectView`."""
    start: StartForm | None = None
    other_starts: tuple[StartForm, ...] = ()


@cache
def screens_of(desk: str) -> Screens:
    """A desk's screens, which are empty if it declares none."""
    if find_spec(f"vellum.tui.desks.{desk}") is None:
        return Screens()
    screens: Screens = resolved(f"desks.{desk}:SCREENS")
    return screens


def start_forms() -> dict[str, StartForm]:
    """Every desk's starting forms, by the form's name."""
    each = map(screens_of, DESKS)
    starts = (start for screens in each for start in (screens.start, *screens.other_starts))
    return {start.name: start for start in starts if start}


START = Tab("start", "start:Start")
_DESIGN = Tab("design", "design.tab:DesignTab")


def tabs_of(root: Path) -> tuple[Tab, ...]:
    """The desks' own tabs, then one for all the others; or `START` where there is no project."""
    each = [screens_of(desk).tabs for desk in desks_in(root)]
    own = tuple(tab for tabs in each for tab in tabs)
    shared = () if all(each) else (_DESIGN,)
    return tuple(sorted(own + shared, key=lambda tab: tab.is_last)) or (START,)
