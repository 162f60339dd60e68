"""Which colours sit on which, and how much contrast each needs."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.desks.color import Color
from vellum.desks.contrast import contrast
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import words

TEXT_RATIO, LOWER_RATIO = 4.5, 3.0
_QUIET_TEXT = frozenset({"muted", "subtle", "disabled", "placeholder"})


class Pairing(NamedTuple):
    role: str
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
    """Every pair that can be measured. The contract's rules say why one cannot."""
    roles = {name: "text" for name in config.pairs if name in theme.tokens}
    for role in ("accent", "text"):
        roles.update((token.name, role) for token in config.tokens(theme, role))
    default = config.default(theme, "surface")
    for name, token in theme.tokens.items():
        if name not in roles:
            continue
        surface = theme.tokens.get(config.pairs[name]) if name in config.pairs else default
        color, background = token.color, surface and surface.color
        if color and surface and background and background.alpha == 1:
            own_words = words(name.removeprefix(f"{config.group('text')}."))
            is_body_text = roles[name] == "text" and _QUIET_TEXT.isdisjoint(own_words)
            required = TEXT_RATIO if is_body_text else LOWER_RATIO
            ratio = contrast(color, background)
            yield Pairing(roles[name], token, color, surface, background, ratio, required)
