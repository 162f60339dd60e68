"""`tokens.config.json`: the profile, where the contract's roles are, and what sits on what."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.formats.datafile import DataFile
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type, one_of
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.desks.tokens.dismissals import TokenDismissal, read_dismissals
from vellum.desks.tokens.export_options import ExportOptions, read_export_options
from vellum.desks.tokens.model import OWN_TOKEN, Profile, Theme, Token, TokenFile, TokenPlace
from vellum.desks.tokens.name_patterns import as_pattern, back_references, wildcards
from vellum.desks.tokens.pair_settings import PairSetting, read_pairs
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.shelf import load_json


class TokenRole(NamedTuple):
    """What the contract asks of a role: its usual group, its type, and how many tokens."""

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
    """The settings in a config file. The defaults apply when there is none."""

    file: str = ""
    profile: Profile | None = None
    roles: Mapping[str, str] = {}
    """The group or token that plays each role which is not in its usual group."""
    export: ExportOptions = ExportOptions()
    pairs: Mapping[str, tuple[PairSetting, ...]] = {}
    """The backgrounds and levels of the colours that each name or pattern matches."""
    exclude: tuple[str, ...] = ()
    """Patterns for the tokens that are neither checked nor exported."""
    dismissed: tuple[TokenDismissal, ...] = ()
    source: TokenFile | None = None

    def location(self, *trail: str) -> Location:
        """Where a setting is written."""
        return TokenPlace(self.source, trail).location() if self.source else Location(self.file)

    @property
    def backgrounds(self) -> list[str]:
        """The backgrounds that `pairs` names outright, rather than by a pattern."""
        settings = (setting for own in self.pairs.values() for setting in own)
        names = (name for setting in settings for name in (*setting.on, setting.over) if name)
        return [name for name in names if not wildcards(name) and not back_references(name)]

    @property
    def paired(self) -> list[str]:
        """All the tokens that `pairs` names outright."""
        return [*(name for name in self.pairs if not wildcards(name)), *self.backgrounds]

    def group(self, role: str) -> str:
        """The dotted name of the group that plays a role."""
        return self.roles.get(role, ROLES[role].group)

    @property
    def group_types(self) -> list[tuple[str, str]]:
        """The groups for which the contract lays down a type."""
        return [
            *((self.group(name), role.type) for name, role in ROLES.items()),
            ("color", "color"),
        ]

    def tokens(self, theme: Theme, role: str) -> list[Token]:
        """The theme's tokens that play a role."""
        return theme.within(self.group(role))

    def default(self, theme: Theme, role: str) -> Token | None:
        """The role's `default` token, or the one token that the role is mapped to."""
        group = self.group(role)
        usual = f"{group}.default"
        candidates = [self.roles.get(role, ""), usual]
        for owner in (usual, group):
            candidates.extend(f"{owner}.{own}" for own in OWN_TOKEN)
        for name in candidates:
            if name in theme.tokens:
                return theme.tokens[name]
        return None


def load_config(files: Files, path: str, flaws: Flaws) -> TokensConfig | None:
    """Reads a config file, and adds its faults to `flaws`.

    Returns None if it is damaged, since guessing at it could pass what should fail.
    """
    parsed = load_json(files, path, flaws)
    if parsed is None:
        return None
    source, members = parsed
    read = FieldReader(DataFile(path, members, lambda: source.lines))
    known = ("schema_version", *_SECTIONS)
    # A misspelt key would silently leave tokens unchecked.
    for key in members:
        if key not in known:
            read[key].complain("is not a setting.", "")
    if members.get("schema_version", 1) != 1:
        read["schema_version"].should_be("1")
    settings = {key: reader(read[key]) for key, reader in _SECTIONS.items() if key in members}
    fix = f"The config holds {listed(f'`{key}`' for key in known)}."
    for bad in read.bad:
        flaws.add(
            notation.token_json, bad.name, bad.location._replace(quote=bad.name), bad.issue, fix
        )
    return None if read.bad else TokensConfig(path, source=source, **settings)


def _profile(section: FieldReader) -> Profile | None:
    if section.value is None:
        return None
    chosen = section.read(one_of(*Profile), None)
    return Profile(chosen) if chosen else None


def _roles(section: FieldReader) -> dict[str, str]:
    roles = _names(section)
    for role in roles:
        if role not in ROLES:
            section[role].complain(f"is not one of {listed(ROLES, 'or')}.", "")
    return roles


def _exclude(section: FieldReader) -> tuple[str, ...]:
    parts = section.items() if isinstance(section.value, list) else [section]
    return tuple(part.read(as_pattern, "") for part in parts)


def _names(section: FieldReader) -> dict[str, str]:
    """Reads an object whose values each name a token or a group."""
    table = section.read(of_type(dict, "an object, in { }"), {})
    if "" in table:
        section.complain("has a blank name in it.", "")
    return {name: section[name].read(_as_name, "") for name in table}


def _as_name(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise ValueError("the name of a token or a group")
    return value


_SECTIONS: dict[str, Callable[[FieldReader], Any]] = {
    "profile": _profile,
    "roles": _roles,
    "export": read_export_options,
    "pairs": read_pairs,
    "exclude": _exclude,
    "dismissed": read_dismissals,
}
"""The reader of each key. What it returns fills the `TokensConfig` field of the same name.

A reader is called only if its key is there, and reports faults through the section it is given.
"""
