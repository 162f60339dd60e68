"""Which colours sit on which, and how much contrast each needs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vellum.desks.color import Color
from vellum.desks.contrast import blended, contrast, nearest_passing
from vellum.desks.tokens import levels
from vellum.desks.tokens.backgrounds import Backgrounds, spoken_of
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.levels import RATIOS, Level
from vellum.desks.tokens.model import Profile, Theme, Token
from vellum.desks.tokens.name_patterns import filled_in, matching, specificity, wildcards
from vellum.desks.tokens.names import words
from vellum.desks.tokens.pair_settings import PairSetting

ContrastRole = Literal["text", "accent", "graphic"]
Basis = Literal["config", "name", "default", "unknown"]
"""How the background was chosen. With `unknown`, the default surface stands in for it."""
_UNSEEN_RATIO = 1.1
"""Below this, a colour can hardly be told from its background."""


class Pairing(NamedTuple):
    """A colour on its background, with the contrast that it has and the level that it needs."""

    role: ContrastRole
    token: Token
    color: Color
    surface: Token
    background: Color
    """The surface's colour, blended with what is under it if it is translucent."""
    ratio: float
    level: Level
    basis: Basis
    is_guess: bool
    """Only its name suggests that it needs contrast, so a failure does not block."""
    demands: tuple[tuple[Color, float], ...] = ()
    """Every background of its token, with the ratio needed there."""

    @property
    def required(self) -> float:
        return RATIOS[self.level]

    @property
    def passes(self) -> bool:
        return self.ratio >= self.required

    @property
    def wcag(self) -> Literal["pass", "fail", "exempt"]:
        """What WCAG 2.2 says of it. The contract asks less of quiet text."""
        if self.level is Level.EXEMPT:
            return "exempt"
        if self.level is not Level.QUIET:
            return "pass" if self.passes else "fail"
        if levels.is_disabled(words(self.token.name)):
            return "exempt"
        return "pass" if self.ratio >= RATIOS[Level.TEXT] else "fail"

    @property
    def verdict(self) -> str:
        """Its result in words, as every output gives it."""
        if self.level is Level.EXEMPT:
            return "exempt"
        if not self.passes:
            return f"{'below' if self.is_guess else 'fails'} {self.required:g}:1"
        if self.level is not Level.QUIET:
            return f"passes {self.required:g}:1"
        caveat = ", not WCAG's 4.5:1" if self.wcag == "fail" else ""
        return f"meets the contract's {self.required:g}:1{caveat}"

    @property
    def is_unseen(self) -> bool:
        """Whether it is text that vanishes on the default surface, and so may sit on another."""
        is_solid_text = self.role == "text" and self.color.alpha == 1
        return is_solid_text and self.basis == "default" and self.ratio < _UNSEEN_RATIO

    @property
    def better(self) -> Color | None:
        """For a failure, the nearest colour of its hue that passes on all its backgrounds."""
        if self.passes or self.basis == "unknown" or self.is_unseen:
            return None
        return nearest_passing(self.color, self.demands)

    def to_json(self) -> dict[str, object]:
        return {
            "token": self.token.name,
            "on": self.surface.name,
            "ratio": self.ratio,
            "required": self.required,
            "ok": self.passes,
            "level": self.level,
            "wcag": self.wcag,
            "basis": self.basis,
            "blocks": not self.passes and not self.is_guess,
        }


class Unmeasured(NamedTuple):
    """A pair that needs contrast, but has no ratio."""

    token: Token
    on: str
    why: Literal["foreground", "background", "translucent", "missing"]
    """Which of the two is no known colour, or else what is wrong with the background."""
    basis: Basis
    is_guess: bool


class Measured(NamedTuple):
    pairs: list[Pairing]
    unmeasured: list[Unmeasured]


class _Use(NamedTuple):
    """A colour to measure, as the config or its name has it."""

    token: Token
    role: ContrastRole
    level: Level
    setting: PairSetting
    is_guess: bool


def measure(theme: Theme, config: TokensConfig, profile: Profile) -> Measured:
    """Measures each of a theme's colours that needs contrast, on each of its backgrounds."""
    meter = _Meter(theme, config, profile)
    measured = Measured([], [])
    for token in theme.tokens.values():
        if token.type != "color" or token.value is None:
            continue
        found = [each for use in meter.uses(token) for each in meter.measure(use)]
        if not found:
            continue
        pairs = {(p.surface.name, p.level, p.ratio): p for p in found if isinstance(p, Pairing)}
        demands = tuple((pair.background, pair.required) for pair in pairs.values())
        measured.pairs.extend(pair._replace(demands=demands) for pair in pairs.values())
        measured.unmeasured.extend(each for each in found if isinstance(each, Unmeasured))
    return measured


class _Meter:
    """Works out the uses of one theme's colours, and measures them."""

    def __init__(self, theme: Theme, config: TokensConfig, profile: Profile) -> None:
        self._config = config
        self._is_open = profile is Profile.OPEN
        self._default = config.default(theme, "surface")
        self._backgrounds = Backgrounds(theme, config)
        self._colors = {name: t for name, t in theme.tokens.items() if t.type == "color"}
        self._roles: dict[str, ContrastRole] = {}
        for role in ("accent", "text"):
            self._roles.update({token.name: role for token in config.tokens(theme, role)})
        self._entries: dict[str, tuple[str, tuple[str, ...]]] = {}
        """The key in `pairs` that fits each token best, and what its wildcards stood for."""
        for pattern in sorted(config.pairs, key=specificity):
            for name, matched in matching(pattern, self._colors).items():
                self._entries[name] = (pattern, matched)

    def uses(self, token: Token) -> Iterator[_Use]:
        name = token.name
        role = self._roles.get(name)
        if name in self._entries:
            yield from self._configured(token, role)
        elif role:
            level = self._level(name, role)
            yield _Use(token, role, level, PairSetting(), self._is_guess(name, role, level))
        elif self._is_open and self._default and levels.is_graphic(name):
            level = levels.wcag_level(words(name), "graphic")
            yield _Use(token, "graphic", level, PairSetting(), not levels.is_focus_ring(name))

    def _configured(self, token: Token, role: ContrastRole | None) -> Iterator[_Use]:
        pattern, matched = self._entries[token.name]
        usual = self._level(token.name, role)
        for setting in self._config.pairs[pattern]:
            # A pattern's level is not meant for the disabled colours that it takes in.
            stays_exempt = usual is Level.EXEMPT and "*" in pattern
            level = usual if stays_exempt else setting.level or usual
            on = tuple(filled_in(background, matched) for background in setting.on)
            own_role = role or ("graphic" if level is Level.NON_TEXT else "text")
            yield _Use(token, own_role, level, setting._replace(on=on), is_guess=False)

    def _level(self, name: str, role: ContrastRole | None) -> Level:
        own = words(name.removeprefix(f"{self._config.group(role or 'text')}."))
        if self._is_open:
            return levels.wcag_level(own, role or "")
        return levels.contract_level(own, is_accent=role == "accent")

    def _is_guess(self, name: str, role: ContrastRole, level: Level) -> bool:
        """Whether a colour in a role's group may well be a mere shade, which needs no contrast."""
        if not self._is_open:
            return False
        if role == "text":
            return levels.is_palette_step(name) and int(words(name)[-1]) >= 50
        return level is Level.NON_TEXT and (levels.is_palette_step(name) or levels.is_tint(name))

    def measure(self, use: _Use) -> Iterator[Pairing | Unmeasured]:
        for pattern in use.setting.on:
            names = [pattern] if pattern in self._colors else matching(pattern, self._colors)
            # A pattern may take in the colour itself, which is not its own background.
            others = [name for name in names if name != use.token.name or not wildcards(pattern)]
            for name in others:
                yield from self._on(use, self._colors[name], "config")
            if not others and use.level is not Level.EXEMPT:
                yield Unmeasured(use.token, pattern, "missing", "config", use.is_guess)
        if not use.setting.on:
            yield from self._on_its_usual_background(use)

    def _on_its_usual_background(self, use: _Use) -> Iterator[Pairing | Unmeasured]:
        name = use.token.name
        is_configured = name in self._entries
        if not (self._default or is_configured):
            return  # The contract's rules say that there is no surface.
        has_own = spoken_of(name) is not None
        if named := self._backgrounds.named_in(name):
            yield from self._on(use, named, "name")
        elif self._default:
            yield from self._on(use, self._default, "unknown" if has_own else "default")
        elif use.level is not Level.EXEMPT:
            usual = f"{self._config.group('surface')}.default"
            yield Unmeasured(use.token, usual, "missing", "config", use.is_guess)

    def _on(self, use: _Use, surface: Token, basis: Basis) -> Iterator[Pairing | Unmeasured]:
        color = use.token.color
        background = self._seen(surface, use.setting.over)
        if color and background and background.alpha == 1:
            ratio = contrast(color, background)
            yield Pairing(
                use.role,
                use.token,
                color,
                surface,
                background,
                ratio,
                use.level,
                basis,
                use.is_guess,
            )
        elif use.level is Level.EXEMPT or surface.value is None:
            return  # A background without a value has an error of its own.
        elif not color:
            yield Unmeasured(use.token, surface.name, "foreground", basis, use.is_guess)
        elif not background:
            yield Unmeasured(use.token, surface.name, "background", basis, use.is_guess)
        else:
            yield Unmeasured(use.token, surface.name, "translucent", basis, use.is_guess)

    def _seen(self, surface: Token, over: str) -> Color | None:
        """A surface's colour, blended onto the one that `over` names if that is opaque."""
        color = surface.color
        if not color or color.alpha == 1 or not over:
            return color
        under = [self._colors[name].color for name in matching(over, self._colors)]
        if len(under) != 1 or not under[0] or under[0].alpha != 1:
            return color
        return Color("srgb", blended(color.clipped, color.alpha, under[0].clipped))
