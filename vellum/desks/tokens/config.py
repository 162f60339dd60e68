"""`tokens.config.json`: the profile, where the contract's roles are, and what sits on what."""

from collections.abc import Mapping
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.storage.files import Files
from vellum.desks.tokens.model import OWN_TOKEN, Theme, Token
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.load import load_json
from vellum.desks.tokens.read.notation import Flaws


class TokenRole(NamedTuple):
    group: str
    type: str
    fewest: int


ROLES = {
    "text": TokenRole("color.text", "color", 1),
    "surface": TokenRole("color.surface", "color", 1),
    "accent": TokenRole("color.accent", "color", 1),
    "font": TokenRole("typography.font", "fontFamily", 1),
    "size": TokenRole("typography.size", "dimension", 3),
    "spacing": TokenRole("spacing", "dimension", 4),
    "radius": TokenRole("radius", "dimension", 1),
    "duration": TokenRole("motion.duration", "duration", 0),
    "easing": TokenRole("motion.easing", "cubicBezier", 0),
}


class TokensConfig(NamedTuple):
    file: str = ""
    profile: str | None = None
    roles: Mapping[str, str] = {}
    pairs: Mapping[str, str] = {}
    """The background of each token that does not sit on the default surface."""

    def group(self, role: str) -> str:
        return self.roles.get(role, ROLES[role].group)

    @property
    def group_types(self) -> list[tuple[str, str]]:
        """The groups for which the contract lays down a type."""
        return [
            *((self.group(name), role.type) for name, role in ROLES.items()),
            ("color", "color"),
        ]

    def tokens(self, theme: Theme, role: str) -> list[Token]:
        return theme.within(self.group(role))

    def default(self, theme: Theme, role: str) -> Token | None:
        """The role's `default` token, or the one token that the role is mapped to."""
        group = self.group(role)
        names = [self.roles.get(role, ""), f"{group}.default"]
        names += (f"{owner}.{own}" for owner in (names[1], group) for own in OWN_TOKEN)
        return next((theme.tokens[name] for name in names if name in theme.tokens), None)


def load_config(files: Files, path: str, flaws: Flaws) -> TokensConfig | None:
    """None if it is damaged: guessing at it could pass what should fail."""
    from pydantic import ValidationError

    from vellum.desks.tokens.config_schema import ConfigFile

    parsed = load_json(files, path, flaws)
    if parsed is None:
        return None
    source, members = parsed
    try:
        valid = ConfigFile.model_validate(members)
    except ValidationError as invalid:
        for error in invalid.errors():
            trail = tuple(step for step in error["loc"] if step != "[key]")
            name = ".".join(map(str, trail))
            where = Location(path, source.lines.get(trail, 1), name)
            fix = "The config holds `schema_version` (1), `profile`, `roles` and `pairs`."
            flaws.add(notation.JSON, name, where, f"`{name}` is wrong: {error['msg']}.", fix)
        return None
    return TokensConfig(
        path, valid.profile, {str(r): name for r, name in valid.roles.items()}, valid.pairs
    )
