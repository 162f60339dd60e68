"""A line of the Design tab, as any desk makes it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from textual.content import Content

from vellum.core.checks.finding import Finding, Location
from vellum.core.settings import Settings
from vellum.desks.desk import Desk, Summary
from vellum.tui.findings import in_brief
from vellum.tui.jobs import Form
from vellum.tui.text import BLANK, QUIET, Block, heading, plain, sentence

Page = Callable[[], Iterable[Block]]
Forms = Mapping[str, Callable[[Settings], Form]]

_MOST_FINDINGS = 30


class DesignRow(NamedTuple):
    """A piece of work or a part of one, with its page and the forms that act on it."""

    item: str
    """The path of the design, plan or other thing that it belongs to."""
    part: str
    """Empty for the item as a whole. Its parts are indented under it."""
    title: str
    ok: bool | None
    state: Content
    location: Location
    page: Page
    forms: Forms = MappingProxyType({})
    """By the names that the tab's keys give. A key is offered only on a row that has its form."""
    command: Sequence[str] = ()
    """The command that reports the same, after `vellum`."""


def summary_row(desk: Desk, work: Summary) -> DesignRow:
    """The row for a piece of work whose desk makes no rows of its own."""
    page = (heading(work.headline), BLANK, sentence(work.next_step))
    item, state = f"{desk.NAME}/{work.name}", plain(work.headline)
    return DesignRow(
        item, "", work.name, work.ok, state, Location(work.file), lambda: page, command=["status"]
    )


def listed_findings(command: str, title: str, findings: Iterable[Finding]) -> Iterator[Block]:
    """The first few findings under a title, and the vellum `command` that lists the rest."""
    found = list(findings)
    if found:
        yield from (BLANK, heading(title))
    for finding in found[:_MOST_FINDINGS]:
        yield from in_brief(finding)
    if more := found[_MOST_FINDINGS:]:
        yield sentence(f"`vellum {command}` lists {len(more):,} more.", QUIET)
