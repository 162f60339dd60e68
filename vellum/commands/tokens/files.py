"""The `vellum tokens` commands that work on files, with or without a project."""

from collections.abc import Iterator
from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Painted, Result, Table, outcome_result
from vellum.commands.reviewing import run_option
from vellum.commands.tokens.contrast_view import contrast_view
from vellum.commands.tokens.export_flags import EXPORT_FLAGS, with_flags
from vellum.commands.tokens.which import on_design
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.contrast import solid
from vellum.desks.registry import find_project
from vellum.desks.tokens import drafts, layout
from vellum.desks.tokens.contract import ContractCheck, check_given
from vellum.desks.tokens.csstext import color_text
from vellum.desks.tokens.export.formats import FORMATS, parse_formats, with_collisions
from vellum.desks.tokens.model import Profile, Theme
from vellum.desks.tokens.name_patterns import as_pattern


def _pattern(typed: str) -> str:
    try:
        return as_pattern(typed)
    except ValueError as expected:
        raise VellumError(f"it should be {expected}") from None


RUN = run_option("design", "the one that has changed, or else the newest")
PATHS = arg(
    "paths",
    "a resolver, token files (the later overrides), a folder, or a design (default: the current)",
    nargs="*",
    type=Path,
    metavar="PATH",
)
PROFILE = arg(
    "--profile",
    "default: strict for a design, open for loose files",
    choices=tuple(profile.value for profile in Profile),
)
CONFIG = arg(
    "--config", f"default: {layout.CONFIG} beside the first file", type=Path, metavar="FILE"
)
_THEME = arg(
    "--theme",
    "only this theme: its name, or MODIFIER=CONTEXT (may be repeated)",
    action="append",
    metavar="NAME",
)
_EXCLUDE = arg(
    "--exclude",
    "neither check nor export the tokens that match, as in `legacy.**` (may be repeated)",
    action="append",
    type=_pattern,
    metavar="PATTERN",
)
_INPUT = (PATHS, PROFILE, CONFIG, _THEME, _EXCLUDE)
_ALL = flag("--all", "show every contrast pair, however many there are")
_OUT = arg("--out", f"the folder to write to (default: {layout.DRAFTS}/)", type=Path, metavar="DIR")
FORMAT_NAMES = f"any of {', '.join(FORMATS)}, with commas between"


def _report(call: Call) -> tuple[Files, ContractCheck]:
    """Checks the files that were named, or else the project's current design."""
    args = call.args
    files = Files(call.folder)
    paths, config = (args.paths, None) if args.paths else _current_design(call)
    profile = Profile(args.profile) if args.profile else None
    picks, exclude = args.theme or (), args.exclude or ()
    return files, check_given(files, paths, profile, args.config or config, picks, exclude)


def _current_design(call: Call) -> tuple[list[Path], Path | None]:
    """Its directory or, if it is reviewed in place, its paths and its config."""
    from vellum.desks.tokens.runs.design import Design
    from vellum.review.rounds.lookup import find

    root = find_project(call.folder, layout.DESK)
    if root is None:
        fix = f"Name one, as in `vellum tokens check {layout.TOKENS}`."
        raise VellumError("No token file was named, and there is no design here.", fix)
    design = find(Design, Files(root), getattr(call.args, "run", None))
    if not design.in_place:
        return [_from_here(call, root / design.folder)], None
    config = _from_here(call, root / design.in_place.config)
    paths = [_from_here(call, root / path) for path in design.in_place.paths]
    return paths, config if config.exists() else None


def _from_here(call: Call, path: Path) -> Path:
    """The path as the person would have typed it."""
    return call.path(path.relative_to(call.folder)) if path.is_relative_to(call.folder) else path


def _home(call: Call) -> Path:
    return find_project(call.folder) or call.folder


def _out(call: Call) -> Path:
    """The folder that `--out` names, or else the project's folder for drafts."""
    return call.args.out or _from_here(call, _home(call) / layout.DRAFTS)


def _palette(report: ContractCheck, theme: Theme) -> Iterator[Block]:
    """Yields a table of a theme's colours, each as it looks on the default surface."""
    surface = report.config.default(theme, "surface")
    background = surface.color if surface else None
    rows = []
    for token in theme.tokens.values():
        if color := token.color:
            swatch = Painted("    ", f"on {solid(color, background)}")
            rows.append((swatch, token.name, color_text(color)))
    if rows:
        yield Table(("", theme.name or "colour", "value"), rows)
        yield Line("")


@command("tokens check", *_INPUT, _ALL, example="vellum tokens check tokens.json", personal=False)
def check(call: Call) -> Result:
    """Check token files against the contract: notation, aliases, scales and contrast.

    It needs no project, and reads DTCG, Style Dictionary and Tokens Studio files.
    Exits 1 on an error; warnings never fail it.
    """
    return _check(call) if call.args.paths else on_design(call, "to_show", _check)


def _check(call: Call) -> Result:
    _, report = _report(call)
    report = with_collisions(report)
    passed = report.check.passed
    warnings = [finding for finding in report.findings if finding.severity is Severity.WARNING]
    counts = (
        counted(report.token_count, "token"),
        counted(len(report.check.failures), "error"),
        counted(len(warnings), "warning"),
    )
    tally = f"{', '.join(counts)} ({report.profile})."
    contrast = contrast_view(report, every_pair=call.args.all)
    view = [*contrast, Findings(report.findings), Line(tally, "good" if passed else "bad")]
    return Result(passed, view, report.findings, report.to_json())


@command(
    "tokens build",
    *_INPUT,
    arg("--to", f"{FORMAT_NAMES} (default: css)", default="css", metavar="FORMATS"),
    _OUT,
    *EXPORT_FLAGS,
    example="vellum tokens build tokens.json --to css,ts --out build",
    personal=False,
)
def build(call: Call) -> Result:
    """Export work in progress or loose files, marked "not reviewed".

    Nothing is written if the tokens break the contract.
    """
    return _build(call) if call.args.paths else on_design(call, "newest", _build)


def _build(call: Call) -> Result:
    formats = parse_formats(call.args.to)
    files, report = _report(call)
    options = with_flags(report.config.export, call.args)
    report = report._replace(config=report.config._replace(export=options))
    return outcome_result(drafts.build(files, report, formats, _out(call), _home(call)))


@command(
    "tokens preview", *_INPUT, _ALL, _OUT, RUN, example="vellum tokens preview", personal=False
)
def preview(call: Call) -> Result:
    """Show the colours here, and write a specimen page of all the tokens.

    The page is one HTML file with the palette, contrast, type scale, spacing, radii and motion.
    It is written even if the tokens break the contract, and shows where.
    """
    return _preview(call) if call.args.paths else on_design(call, "to_show", _preview)


def _preview(call: Call) -> Result:
    files, report = _report(call)
    result = outcome_result(drafts.preview(files, report, _out(call), _home(call)))
    # The page has a switch for many themes, and a terminal has none.
    shown = [theme for theme in report.themes if theme.is_default or len(report.themes) <= 2]
    palettes = (block for theme in shown for block in _palette(report, theme))
    view = [*palettes, *contrast_view(report, every_pair=call.args.all), *result.view]
    return result._replace(view=view, data={**result.data, **report.to_json()})


@command(
    "tokens import",
    arg("paths", "a resolver, token files or a folder", nargs="+", type=Path, metavar="PATH"),
    CONFIG,
    arg("--out", "a new file, or a design directory", required=True, type=Path, metavar="PATH"),
    _THEME,
    _EXCLUDE,
    example="vellum tokens import color.json light.json --out tokens.json",
    personal=False,
)
def import_(call: Call) -> Result:
    """Rewrite token files of any dialect as one file in the strict notation."""
    args = call.args
    files = Files(call.folder)
    picks, exclude = args.theme or (), args.exclude or ()
    report = check_given(files, args.paths, Profile.OPEN, args.config, picks, exclude)
    outcome = drafts.import_tokens(report, args.out)
    return outcome_result(outcome._replace(findings=(*outcome.findings, *report.left_out_findings)))
