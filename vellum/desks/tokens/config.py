"""`tokens.config.json`: the profile, where the contract's roles are, and what sits on what."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from vellum.core.formats.datafile import DataFile
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type, one_of
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.desks.tokens.export_options import ExportOptions, read_export_options
from vellum.desks.tokens.model import OWN_TOKEN, Profile, Theme, Token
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
    pairs: Mapping[str, str] = {}
    """The background of each token that does not sit on the default surface."""
    export: ExportOptions = ExportOptions()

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
    return None if read.bad else TokensConfig(path, **settings)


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
    "pairs": _names,
}
"""The reader of each key. What it returns fills the `TokensConfig` field of the same name.

A reader is called only if its key is there, and reports faults through the section it is given.
"""
