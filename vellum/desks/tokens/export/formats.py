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
from vellum.desks.tokens.export.sheet import MARK, Stamp, Variables, plain_name
from vellum.desks.tokens.rules.export import export_collision, export_theme


class TokenFormat(NamedTuple):
    file: str
    """`{}` stands for a theme's name."""
    lines: Callable[[Variables], Iterable[str]]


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
_OPENING = 400


def parse_formats(typed: str) -> list[str]:
    names = list(dict.fromkeys(typed.lower().replace(",", " ").split()))
    for name in names or [typed]:
        if name not in FORMATS:
            fix = f"{did_you_mean(name, FORMATS)}Choose from {listed(FORMATS)}."
            raise VellumError(f"There is no format “{name}”.", fix)
    return names


def opening_of(files: Files, path: str) -> str | None:
    data = files.data(path, any_size=True)
    return None if data is None else data[:_OPENING].decode(errors="replace")


def refuse_unless_ours(files: Files, path: str) -> None:
    """Exports often go among a project's own source files, which must stay where they are."""
    opening = opening_of(files, path)
    if opening is not None and MARK not in opening:
        raise not_ours(path)


class Exports:
    """The files that a report's tokens make. `check` must pass before they are asked for."""

    def __init__(self, report: ContractCheck, stamp: Stamp, title: str) -> None:
        self._sheets = [Variables(theme, report.config, stamp, title) for theme in report.themes]

    def check(self, formats: Sequence[str]) -> Check:
        found = (finding for sheet in self._sheets for finding in _obstacles(sheet, formats))
        first = {finding.key: finding for finding in reversed(list(found))}
        title = "The tokens can be exported"
        return Check("export", title, worst_first(first.values()), Severity.BLOCKER)

    def names(self, format_name: str) -> list[str]:
        """The format's file for each theme."""
        themes = [slug(sheet.theme.name).replace("-", "_") for sheet in self._sheets]
        if len(set(themes)) < len(themes):
            themes = [f"{theme}_{n}" for n, theme in enumerate(themes, 1)]
        pattern = FORMATS[format_name].file
        return [pattern.format(f"_{theme}" if len(themes) > 1 else "") for theme in themes]

    def files(self, formats: Sequence[str]) -> dict[str, bytes]:
        return {
            name: _file_of(FORMATS[format_name].lines(sheet))
            for format_name in formats
            for name, sheet in zip(self.names(format_name), self._sheets, strict=True)
        }


def _file_of(lines: Iterable[str]) -> bytes:
    return signed(("\n".join(lines) + "\n").encode(errors="replace"))


def with_collisions(report: ContractCheck) -> ContractCheck:
    """The contract's report, and the names that would stop an export. Loose files only warn."""
    if not report.check.passed:
        return report
    formats = ["css", "tailwind", "scss"] if report.is_design else ["css"]
    found = Exports(report, Stamp("", False), "").check(formats).findings
    if not report.is_design:
        found = tuple(finding._replace(severity=Severity.WARNING) for finding in found)
    return report._replace(findings=worst_first((*report.findings, *found)))


def _obstacles(sheet: Variables, formats: Sequence[str]) -> Iterator[Finding]:
    special = {"scss": stylesheets.scss_name, "tailwind": sheet.tailwind_name}
    for name_of in dict.fromkeys(special.get(n, plain_name) for n in formats if n != "dtcg"):
        yield from export_collision((v.name, v.token) for v in sheet.variables(name_of))
    if "textual" in formats:
        yield from export_theme(sheet.theme, sheet.config)
