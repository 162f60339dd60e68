"""The export formats, and how their files are written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError, not_ours
from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import signed
from vellum.core.wording import did_you_mean, listed, slug
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.export import documents, modules, stylesheets
from vellum.desks.tokens.export.sheet import MADE_BY, Stamp, TokenSheet, plain_name
from vellum.desks.tokens.rules.export import export_collision, export_theme


class TokenFormat(NamedTuple):
    """An export format: the name of its file, and the function that yields the file's lines."""

    file: str
    """`{}` stands for a theme's name."""
    lines: Callable[[TokenSheet], Iterable[str]]


FORMATS = {
    "css": TokenFormat("tokens{}.css", stylesheets.css),
    "tailwind": TokenFormat("tokens{}.tailwind.css", stylesheets.tailwind),
    "scss": TokenFormat("tokens{}.scss", stylesheets.scss),
    "json": TokenFormat("tokens{}.flat.json", modules.flat_json),
    "dtcg": TokenFormat("tokens{}.dtcg.json", documents.dtcg),
    "js": TokenFormat("tokens{}.mjs", modules.javascript),
    "ts": TokenFormat("tokens{}.ts", modules.typescript),
    "textual": TokenFormat("tokens{}_theme.py", modules.textual_theme),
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

    def check(self, formats: Sequence[str]) -> Check:
        """Checks that nothing, such as a clash of names, stops an export in these formats."""
        found: list[Finding] = []
        for sheet in self._sheets:
            found.extend(_obstacles(sheet, formats))
        # Themes and formats repeat a finding. Going backwards leaves the first of each.
        first = {finding.key: finding for finding in reversed(found)}
        title = "The tokens can be exported"
        return Check("export", title, worst_first(first.values()), Severity.BLOCKER)

    def names(self, format_name: str) -> list[str]:
        """The format's file for each theme."""
        themes = [slug(sheet.theme.name).replace("-", "_") for sheet in self._sheets]
        if len(set(themes)) < len(themes):
            themes = [f"{theme}_{n}" for n, theme in enumerate(themes, 1)]
        pattern = FORMATS[format_name].file
        if len(themes) == 1:
            return [pattern.format("")]
        return [pattern.format(f"_{theme}") for theme in themes]

    def files(self, formats: Sequence[str]) -> dict[str, bytes]:
        """The contents of every theme's file in each format, by the file's name."""
        contents = {}
        for format_name in formats:
            for name, sheet in zip(self.names(format_name), self._sheets, strict=True):
                contents[name] = _file_of(FORMATS[format_name].lines(sheet))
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


def _obstacles(sheet: TokenSheet, formats: Sequence[str]) -> Iterator[Finding]:
    special = {"scss": stylesheets.scss_name, "tailwind": sheet.tailwind_name}
    # DTCG keeps the tokens' own paths, so its names cannot clash.
    namings = [special.get(name, plain_name) for name in formats if name != "dtcg"]
    for name_of in dict.fromkeys(namings):
        named = ((variable.name, variable.token) for variable in sheet.variables(name_of))
        yield from export_collision(named)
    if "textual" in formats:
        yield from export_theme(sheet.theme, sheet.config)
