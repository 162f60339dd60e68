"""Which colours sit on which, and how much contrast each needs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vellum.desks.color import Color
from vellum.desks.contrast import contrast
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import words

ContrastRole = Literal["text", "accent"]

TEXT_RATIO = 4.5
LOWER_RATIO = 3.0
"""For accents, and for text that is meant to be quiet."""
_QUIET_TEXT = frozenset({"muted", "subtle", "disabled", "placeholder"})


class Pairing(NamedTuple):
    """A colour on its background, with the contrast that it has and the one that it needs."""

    role: ContrastRole
    token: Token
    color: Color
    surface: Token
    background: Color
    ratio: float
    required: float

    @property
    def passes(self) -> bool:
        return self.ratio >= self.required

    def to_json(self) -> dict[str, object]:
        return {
            "token": self.token.name,
            "on": self.surface.name,
            "ratio": self.ratio,
            "required": self.required,
            "ok": self.passes,
        }


def pairings(theme: Theme, config: TokensConfig) -> Iterator[Pairing]:
    """Yields every pair that can be measured. The contract's rules say why one cannot."""
    roles = _roles(theme, config)
    default = config.default(theme, "surface")
    for name, token in theme.tokens.items():
        if name not in roles:
            continue
        surface = theme.tokens.get(config.pairs[name]) if name in config.pairs else default
        if surface is None:
            continue
        color, background = token.color, surface.color
        if color and background and background.alpha == 1:
            own_words = words(name.removeprefix(f"{config.group('text')}."))
            is_body_text = roles[name] == "text" and _QUIET_TEXT.isdisjoint(own_words)
            required = TEXT_RATIO if is_body_text else LOWER_RATIO
            ratio = contrast(color, background)
            yield Pairing(roles[name], token, color, surface, background, ratio, required)


def _roles(theme: Theme, config: TokensConfig) -> dict[str, ContrastRole]:
    """The role of each token to measure. One that is only named in `pairs` counts as text."""
    roles: dict[str, ContrastRole] = dict.fromkeys(config.pairs, "text")
    for token in config.tokens(theme, "accent"):
        roles[token.name] = "accent"
    for token in config.tokens(theme, "text"):
        roles[token.name] = "text"
    return roles
