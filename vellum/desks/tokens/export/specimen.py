"""The specimen: one HTML page that shows the tokens at work, and needs nothing else."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.wording import counted, printable, shortened
from vellum.desks.contrast import nearest_passing, shown
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.csstext import color_text, css_text, has_text, number
from vellum.desks.tokens.export.sheet import Naming, Stamp
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Bezier, Composite, Theme, Token, Value
from vellum.desks.tokens.names import kebab
from vellum.desks.tokens.pairings import Pairing

_SAMPLE = "The five boxing wizards jump quickly"
_PARAGRAPH = f"{_SAMPLE}, and a sphinx of black quartz judges my vow. " * 4
_FINDINGS_SHOWN = 50


class _ShownAs(NamedTuple):
    """How a token is shown: its section, and its sample's CSS property and class."""

    section: str
    css_property: str
    css_class: str


_BY_NAMESPACE = {
    "font-weight": _ShownAs("Weights", "font-weight", "line"),
    "font": _ShownAs("Typefaces", "font-family", "line"),
    "text": _ShownAs("Type scale", "font-size", "line"),
    "tracking": _ShownAs("Letter spacing", "letter-spacing", "line"),
    "leading": _ShownAs("Line height", "line-height", "paragraph"),
    "spacing": _ShownAs("Spacing", "width", "bar"),
    "radius": _ShownAs("Radii", "border-radius", "tile"),
    "shadow": _ShownAs("Shadows", "box-shadow", "tile plain"),
    "ease": _ShownAs("Motion", "animation-timing-function", "runner"),
}
_BY_TYPE = {
    "duration": _ShownAs("Motion", "animation-duration", "runner"),
    "border": _ShownAs("Borders", "border", "tile plain"),
}
_ORDER = (
    "Typefaces",
    "Type scale",
    "Text styles",
    "Weights",
    "Letter spacing",
    "Line height",
    "Spacing",
    "Radii",
    "Borders",
    "Shadows",
    "Motion",
    "Other tokens",
)


def specimen(report: ContractCheck, stamp: Stamp, title: str) -> str:
    """Returns the page's HTML: the contract's errors, then each theme's tokens."""

    def resource(name: str) -> str:
        return (files(__package__) / name).read_text(encoding="utf-8")

    errors = report.check.failures
    verdict = counted(len(errors), "contract error") if errors else "meets the contract"
    articles: list[str] = []
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        articles.extend(_theme(report, theme, pairs))
    return Template(resource("specimen.html")).substitute(
        notice=stamp.notice,
        style=resource("specimen.css"),
        title=_text(title),
        summary=f"{counted(report.token_count, 'token')} · {verdict} · source {stamp.source[:12]}",
        errors=_errors(errors),
        themes="\n".join(articles),
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _errors(errors: Sequence[Finding]) -> str:
    if not errors:
        return ""
    sentences = [f"{error.issue} {error.fix}" for error in errors[:_FINDINGS_SHOWN]]
    if len(errors) > _FINDINGS_SHOWN:
        sentences.append("`vellum tokens check` lists the rest.")
    items = "".join(f"<li>{_text(sentence)}</li>" for sentence in sentences)
    return f'<ul class="errors">{items}</ul>'


def _theme(report: ContractCheck, theme: Theme, pairs: Sequence[Pairing]) -> Iterator[str]:
    yield f'<article style="{escape(_look(report, theme, pairs))}">'
    if theme.name:
        yield f'<h2 class="theme">{_text(theme.name)}</h2>'
    yield from _section("Contrast", "cards", [_contrast_card(pair) for pair in pairs])
    palette: dict[str, list[str]] = {}
    rows: dict[str, list[str]] = {name: [] for name in _ORDER}
    name_of = TailwindNames(theme, report.config)
    for token in theme.tokens.values():
        if token.color:
            palette.setdefault(token.name.rpartition(".")[0], []).append(_swatch(token))
        elif token.value:
            section, sample = _sample(token, token.value, name_of)
            rows[section].append(f'<div class="row">{_label(token)}<div>{sample}</div></div>')
    groups = [
        f'<h3>{_text(group)}</h3><div class="cards">{"".join(swatches)}</div>'
        for group, swatches in palette.items()
    ]
    yield from _section("Palette", "palette", groups)
    for section, items in rows.items():
        yield from _section(section, "rows", items)
    yield "</article>"


def _look(report: ContractCheck, theme: Theme, pairs: Sequence[Pairing]) -> str:
    """The style that gives the page the design's own font and, if they are readable, colours."""
    config = report.config
    look = {}
    text = config.default(theme, "text")
    body = next((pair for pair in pairs if pair.token is text and pair.passes), None)
    if body:
        look["--paper"] = color_text(body.background)
        look["--ink"] = color_text(body.color)
        accent = config.default(theme, "accent") or _first(config.tokens(theme, "accent"))
        if accent and accent.color:
            look["--accent"] = color_text(accent.color)
    fonts = config.tokens(theme, "font")
    body_fonts = [token for token in fonts if token.name.endswith((".body", ".default"))]
    font = _first(body_fonts or fonts)
    if font and font.value:
        look["--face"] = css_text(font.value)
    return ";".join(f"{name}:{value}" for name, value in look.items())


def _first(tokens: Sequence[Token]) -> Token | None:
    return tokens[0] if tokens else None


def _section(title: str, layout: str, items: Sequence[str]) -> Iterator[str]:
    hint = " <small>point at a track to play it</small>" if title == "Motion" else ""
    if items:
        yield f'<section><h2>{title}{hint}</h2><div class="{layout}">'
        yield from items
        yield "</div></section>"


def _label(token: Token, short: bool = False) -> str:
    assert token.value
    name = token.name.rpartition(".")[2] if short else token.name
    value = shortened(css_text(token.value), 120) if has_text(token.value) else ""
    alias = f"→ {token.value.alias}" if token.value.alias else ""
    details = "".join(f"<code>{_text(line)}</code>" for line in (value, alias) if line)
    return f'<p title="{_text(token.description)}"><b>{_text(name)}</b>{details}</p>'


def _swatch(token: Token) -> str:
    assert token.color
    chip = f'<div class="chip"><div style="background:{color_text(token.color)}"></div></div>'
    return f"<div>{chip}{_label(token, short=True)}</div>"


def _contrast_card(pair: Pairing) -> str:
    style = f"color:{color_text(pair.color)};background:{color_text(pair.background)}"
    verdict = f"{'✓ passes' if pair.passes else '✗ fails'} {pair.required:g}:1"
    if not pair.passes and (better := nearest_passing(pair.color, pair.background, pair.required)):
        verdict += f"; try {better.hex}"
    return (
        f'<div class="{"pass" if pair.passes else "fail"}">'
        f'<div class="pair" style="{style}">Aa <small>{shown(pair.ratio)}:1</small></div>'
        f"<p><b>{_text(pair.token.name)}</b><code>on {_text(pair.surface.name)}</code>"
        f"<span>{verdict}</span></p></div>"
    )


def _sample(token: Token, value: Value, name_of: Naming) -> tuple[str, str]:
    """The section that a token belongs in, and the markup that shows it."""
    if token.type == "typography" and isinstance(value.data, Composite):
        known = ("fontFamily", "fontSize", "fontWeight", "letterSpacing", "lineHeight")
        members = value.data.members
        style = ";".join(
            f"{kebab(name)}:{css_text(members[name])}" for name in known if name in members
        )
        return "Text styles", f'<div class="line" style="{escape(style)}">{_SAMPLE}</div>'
    name = name_of(token, "")
    by_name = (how for space, how in _BY_NAMESPACE.items() if name.startswith(f"{space}-"))
    how = _BY_TYPE.get(token.type) or next(by_name, None)
    if how is None or not has_text(value):
        return "Other tokens", _text(token.description)
    words = {"line": _SAMPLE, "paragraph": _PARAGRAPH}.get(how.css_class, "")
    style = f"{how.css_property}:{escape(css_text(value))}"
    sample = f'<div class="{how.css_class}" style="{style}">{words}</div>'
    if how.css_class == "runner":
        curve = _curve(value.data) if isinstance(value.data, Bezier) else ""
        sample = f'<div class="track" tabindex="0">{curve}<div>{sample}</div></div>'
    return how.section, sample


def _curve(bezier: Bezier) -> str:
    x1, y1, x2, y2 = bezier.points
    path = "M0 1C" + " ".join(map(number, (x1, 1 - y1, x2, 1 - y2, 1, 0)))
    return f'<svg viewBox="0 0 1 1" aria-hidden="true"><path d="{path}"/></svg>'
