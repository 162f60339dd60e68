"""The export formats, and how their files are written."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError, not_ours
from vellum.core.checks.finding import Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import signed
from vellum.core.wording import did_you_mean, listed, slug
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.export import documents, modules, stylesheets
from vellum.desks.tokens.export.apps import platform_module
from vellum.desks.tokens.export.obstacles import obstacles
from vellum.desks.tokens.export.sheet import MADE_BY, Stamp, TokenSheet
from vellum.desks.tokens.export.themes import ThemeSet


class TokenFormat(NamedTuple):
    """An export format: the name of its file, and the function that yields the file's lines."""

    file: str
    """`{}` stands for a theme's name. Without it, there is never a file for each theme."""
    lines: Callable[[ThemeSet], Iterable[str]]
    holds_themes: bool = False
    """One file can hold every theme. Otherwise `lines` is given one theme at a time."""
    beside: Mapping[str, Callable[[ThemeSet], Iterable[str]]] = {}
    """Its other files, which are made of every theme."""


def _of_one(lines: Callable[[TokenSheet], Iterable[str]]) -> Callable[[ThemeSet], Iterable[str]]:
    return lambda themes: lines(themes.default)


def _of_app(platform: str, function: str) -> Callable[[ThemeSet], Iterable[str]]:
    return lambda themes: getattr(platform_module(platform), function)(themes)


def _dtcg(sheet: TokenSheet) -> Iterable[str]:
    return documents.dtcg(TokenSheet(sheet.exported, sheet.config, sheet.stamp, sheet.title))


FORMATS = {
    "css": TokenFormat("tokens{}.css", stylesheets.css, holds_themes=True),
    "tailwind": TokenFormat("tokens{}.tailwind.css", stylesheets.tailwind, holds_themes=True),
    "scss": TokenFormat("tokens{}.scss", _of_one(stylesheets.scss)),
    "json": TokenFormat("tokens{}.flat.json", _of_one(modules.flat_json)),
    "dtcg": TokenFormat("tokens{}.dtcg.json", _of_one(_dtcg)),
    "js": TokenFormat("tokens{}.mjs", _of_one(modules.javascript)),
    "ts": TokenFormat("tokens{}.ts", _of_one(modules.typescript)),
    "swift": TokenFormat("Tokens.swift", _of_app("swift", "swift"), holds_themes=True),
    "compose": TokenFormat("Tokens.kt", _of_app("compose", "compose"), holds_themes=True),
    "android": TokenFormat(
        "res/values/tokens.xml",
        _of_app("android", "values"),
        holds_themes=True,
        beside={"res/values-night/tokens.xml": _of_app("android", "values_night")},
    ),
    "textual": TokenFormat("tokens{}_theme.py", _of_one(modules.textual_theme)),
}
HANDED_OFF = ("css", "tailwind", "scss", "json", "ts", "textual")
_OPENING_BYTES = 400


def parse_formats(typed: str) -> list[str]:
    """Reads a list of formats such as `css,ts`. Raises if one is unknown, or there is none."""
    names = list(dict.fromkeys(typed.lower().replace(",", " ").split()))
    for name in names or [typed]:
        if name not in FORMATS:
            fix = f"{did_you_mean(name, FORMATS)}Choose from {listed(FORMATS)}."
            raise VellumError(f"There is no format “{name}”.", fix)
    return names


def opening_of(files: Files, path: str) -> str | None:
    """Returns the start of a file, where an export has its stamp. None if there is no file."""
    data = files.data(path, any_size=True)
    return None if data is None else data[:_OPENING_BYTES].decode(errors="replace")


def refuse_unless_ours(files: Files, path: str) -> None:
    """Raises if there is a file at this path that vellum did not export.

    Exports often go among a project's own source files, which must stay where they are.
    """
    opening = opening_of(files, path)
    if opening is not None and MADE_BY not in opening:
        raise not_ours(path)


class Exports:
    """The files that a report's tokens make. `check` must pass before they are asked for."""

    def __init__(self, report: ContractCheck, stamp: Stamp, title: str) -> None:
        self._sheets = [TokenSheet(theme, report.config, stamp, title) for theme in report.themes]
        self._options = report.config.export

    @property
    def token_count(self) -> int:
        """The number of different tokens that are exported, over all the themes."""
        return len({name for sheet in self._sheets for name in sheet.exported.tokens})

    def check(self, formats: Sequence[str]) -> Check:
        """Checks that nothing, such as a clash of names, stops an export in these formats."""
        found = list(obstacles(ThemeSet(self._sheets), formats)) if self._sheets else []
        # Themes and formats repeat a finding. Going backwards leaves the first of each.
        first = {finding.key: finding for finding in reversed(found)}
        title = "The tokens can be exported"
        return Check("export", title, worst_first(first.values()), Severity.BLOCKER)

    def _possible(self, format_name: str) -> dict[str, Sequence[TokenSheet]]:
        """The files that a format can make, and the themes of each: one for all, and one each."""
        pattern = FORMATS[format_name].file
        possible: dict[str, Sequence[TokenSheet]] = {pattern.format(""): self._sheets}
        if len(self._sheets) == 1 or "{}" not in pattern:
            return possible
        themes = [slug(sheet.theme.name).replace("-", "_") for sheet in self._sheets]
        if len(set(themes)) < len(themes):
            themes = [f"{theme}_{n}" for n, theme in enumerate(themes, 1)]
        for theme, sheet in zip(themes, self._sheets, strict=True):
            possible.setdefault(pattern.format(f"_{theme}"), [sheet])
        return possible

    def usual(self, format_name: str) -> list[str]:
        """The files that the options ask of a format."""
        whole, *each = self._possible(format_name)
        is_one_file = FORMATS[format_name].holds_themes and self._options.themes != "files"
        return [whole] if is_one_file or not each else each

    def names(self, format_name: str) -> list[str]:
        """Every file that the format could make of these themes."""
        return [*self._possible(format_name), *FORMATS[format_name].beside]

    def present(self, files: Files, folder: str, formats: Iterable[str]) -> list[str]:
        """The exports in these formats that a folder already holds."""
        names = [name for format_name in formats for name in self.names(format_name)]
        openings = {name: opening_of(files, posixpath.join(folder, name)) for name in names}
        return [name for name, opening in openings.items() if MADE_BY in (opening or "")]

    def files(self, formats: Sequence[str], present: Collection[str] = ()) -> dict[str, bytes]:
        """The contents of each format's files, by their names.

        Those that are `present` are made too, so that a program that loads one gets no old values.
        """
        contents = {}
        for format_name in formats:
            wanted = {*self.usual(format_name), *present}
            for name, sheets in self._possible(format_name).items():
                if name in wanted:
                    contents[name] = _file_of(FORMATS[format_name].lines(ThemeSet(sheets)))
            for name, lines in FORMATS[format_name].beside.items():
                contents[name] = _file_of(lines(ThemeSet(self._sheets)))
        return contents


def _file_of(lines: Iterable[str]) -> bytes:
    return signed(("\n".join(lines) + "\n").encode(errors="replace"))


def with_collisions(report: ContractCheck) -> ContractCheck:
    """Adds the name clashes that would stop an export to a report. In loose files they warn."""
    if not report.check.passed:
        return report
    formats = ["css", "tailwind", "scss"] if report.is_design else ["css"]
    found = Exports(report, Stamp("", reviewed=False), "").check(formats).findings
    if not report.is_design:
        found = tuple(finding._replace(severity=Severity.WARNING) for finding in found)
    return report._replace(findings=worst_first((*report.findings, *found)))
