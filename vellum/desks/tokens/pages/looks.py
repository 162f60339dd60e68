"""The styles that switch a specimen's theme without a script, and dress it in that theme."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.csstext import color_text, css_text
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.pairings import Pairing
from vellum.desks.tokens.schemes import is_darkish

_READABLE = 4.5
_LIGHT = {"--ground": "#fff", "--pen": "#1c2024"}
_DARK = {"--ground": "#111316", "--pen": "#e8eaed"}


def default_number(themes: Sequence[Theme]) -> int:
    """The place of the theme that a specimen opens in."""
    return next((number for number, theme in enumerate(themes) if theme.is_default), 0)


def theme_styles(report: ContractCheck) -> str:
    return "\n".join(_rules(report))


def _rules(report: ContractCheck) -> Iterator[str]:
    first = default_number(report.themes)
    # The first theme's rules need no `:has`, so that an old browser shows that one.
    yield f"#specimen .v:not(.t{first}){{display:none}}"
    for number, (theme, pairs) in enumerate(zip(report.themes, report.pairings, strict=True)):
        look = ";".join(f"{name}:{value}" for name, value in _look(report, theme, pairs).items())
        if number == first:
            yield f"#specimen article{{{look}}}"
            continue
        chosen = f'#specimen:has(#theme [value="{number}"]:checked)'
        yield f"{chosen} article{{{look}}}"
        yield f"{chosen} .v{{display:none}}"
        yield f"{chosen} .v.t{number}{{display:flow-root}}"


def _look(report: ContractCheck, theme: Theme, pairs: Sequence[Pairing]) -> dict[str, str]:
    """The design's own font and, if they are readable, colours."""
    config = report.config
    look = {"--mark": "#5b7cfa", "--face": "system-ui, sans-serif"}
    look |= _DARK if is_darkish(theme.name) else _LIGHT
    if body := _body_text(report, theme, pairs):
        look |= {"--ground": color_text(body.background), "--pen": color_text(body.color)}
        accents = [config.default(theme, "accent"), *config.tokens(theme, "accent")]
        if color := next((each.color for each in accents if each and each.color), None):
            look["--mark"] = color_text(color)
    fonts = config.tokens(theme, "font")
    body_fonts = [token for token in fonts if token.name.endswith((".body", ".default"))]
    if font := next((token.value for token in body_fonts or fonts if token.value), None):
        look["--face"] = css_text(font)
    return look


def _body_text(report: ContractCheck, theme: Theme, pairs: Sequence[Pairing]) -> Pairing | None:
    """The default text or, failing that, the clearest on the commonest background."""
    readable = [pair for pair in pairs if pair.ratio >= _READABLE and pair.background.alpha == 1]
    text = report.config.default(theme, "text")
    if default := next((pair for pair in readable if pair.token is text), None):
        return default
    uses = Counter(pair.surface.name for pair in readable)
    shared = [pair for pair in readable if uses[pair.surface.name] > 1]
    return max(shared, key=lambda pair: (uses[pair.surface.name], pair.ratio), default=None)
