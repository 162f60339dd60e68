"""Rules for the canvas's styles."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault, rule
from vellum.core.text.decoding import line_at
from vellum.core.wording import listed, shortened
from vellum.desks.board.canvas.styles import Pack, Style
from vellum.desks.board.layout import DESK
from vellum.desks.contrast import contrast, shown

if TYPE_CHECKING:
    from vellum.desks.board.canvas.sheet import StyleSheet

TOKENS = (
    "--surface",
    "--page",
    "--ink",
    "--ink-2",
    "--muted",
    "--grid",
    "--ring",
    "--wash",
    "--accent-a",
    "--accent-b",
    "--accent-c",
    "--accent-d",
    "--positive",
)
_OPTIONAL = "--conflict"
_LEAST_CONTRAST = 4.5
_BLOCKS = {"light": "`:root`", "dark": "`:root` under `@media (prefers-color-scheme: dark)`"}


def check_pack(pack: Pack) -> Check:
    """Checks a pack's index and each of its styles. Colours are checked only in valid CSS."""
    from vellum.desks.board.canvas.sheet import StyleSheet

    found = index(pack)
    for style in pack.styles:
        sheet = StyleSheet(style.css)
        damage = syntax(style, sheet)
        found += damage + reach(style, sheet)
        if not damage:
            found += palette(style, sheet) + low_contrast(style, sheet)
    return Check("board.styles", "The styles are sound", worst_first(found), Severity.BLOCKER)


@rule("style.index", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def index(pack: Pack) -> Iterator[Fault]:
    """A pack's selection-index.json is not JSON, has a bad or repeated slug, or is out of step.

    It should list each folder that holds a canvas.css once: `{"styles": [{"slug", "name"}]}`.
    """
    for where, issue in pack.problems:
        yield Fault("", where, issue, "List each style's folder once, by its name.")


@rule("style.syntax", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def syntax(style: Style, sheet: "StyleSheet") -> Iterator[Fault]:
    """A style's braces do not balance, or it holds `</style`.

    Either would spill into the rest of the page. Mend the line that is named.
    """
    for line, issue in sheet.damage():
        yield Fault(f"{style.slug}:{line}", Location(style.file, line), issue, "Mend that line.")
    if closing := re.search("</style", style.css, re.IGNORECASE):
        where = Location(style.file, line_at(style.css, closing.start()))
        yield Fault(style.slug, where, "It holds `</style`.", "Remove it, or write < as \\3c.")


@rule("style.reach", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def reach(style: Style, sheet: "StyleSheet") -> Iterator[Fault]:
    """A style has `@import`, or a `url()` or `image-set()` that is not `data:` or `#`.

    The canvas makes no request. Use system fonts, and put an image in as a `data:` URL.
    """
    for line, target in sheet.reaches():
        issue = f"It reaches for something outside the page: {shortened(target, 60)}."
        where = Location(style.file, line)
        yield Fault(f"{style.slug}:{line}", where, issue, "Remove it, or use a `data:` URL.")


@rule("style.palette", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def palette(style: Style, sheet: "StyleSheet") -> Iterator[Fault]:
    """A style's light or dark palette lacks a token, or gives one that is not a colour.

    Both need `--surface`, `--page`, `--ink`, `--ink-2`, `--muted`, `--grid`, `--ring`, `--wash`,
    `--accent-a` to `--accent-d` and `--positive`. `--conflict` is optional.
    """
    from vellum.desks.board.canvas.sheet import color_of

    palettes = sheet.palettes()
    for mode, own in palettes.items():
        if missing := [token for token in TOKENS if token not in own]:
            issue = f"The {mode} palette lacks {listed(missing)}."
            fix = f"Set each in {_BLOCKS[mode]}."
            yield Fault(f"{style.slug}:{mode}", Location(style.file), issue, fix)
        for token in (*TOKENS, _OPTIONAL):
            if token in own and color_of(token, palettes["light"] | own) is None:
                issue = f"{token} is “{shortened(own[token].value, 40)}”, which is not a colour."
                where = Location(style.file, own[token].line)
                yield Fault(f"{style.slug}:{mode}:{token}", where, issue, "Write one like #1b2a33.")


@rule("style.contrast", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def low_contrast(style: Style, sheet: "StyleSheet") -> Iterator[Fault]:
    """A style's `--ink` on its `--surface` has a contrast under 4.5:1.

    That is hard to read for many people. Move one of the two away from the other.
    """
    from vellum.desks.board.canvas.sheet import color_of

    palettes = sheet.palettes()
    for mode, own in palettes.items():
        ink, surface = (color_of(name, palettes["light"] | own) for name in ("--ink", "--surface"))
        if "--ink" in own and ink and surface and contrast(ink, surface) < _LEAST_CONTRAST:
            issue = f"In {mode} mode, ink on surface is only {shown(contrast(ink, surface))}:1."
            where = Location(style.file, own["--ink"].line)
            yield Fault(f"{style.slug}:{mode}", where, issue, "It should be 4.5:1 or more.")
