"""Takes tokens out of a theme, so that nothing which is left refers to them."""

from collections.abc import Collection

from vellum.desks.tokens.model import Composite, Css, Series, Theme, Value


def without(theme: Theme, names: Collection[str]) -> Theme:
    """The theme without these tokens. One that referred to them has their value instead."""
    if not names:
        return theme
    tokens = {
        name: token._replace(value=token.value and _unlinked(token.value, names))
        for name, token in theme.tokens.items()
        if name not in names
    }
    emptied = _groups_of(names) - _groups_of(tokens)
    groups = {name: notes for name, notes in theme.groups.items() if name not in emptied}
    return theme._replace(tokens=tokens, groups=groups)


def _groups_of(names: Collection[str]) -> set[str]:
    return {name[:end] for name in names for end, letter in enumerate(name) if letter == "."}


def _unlinked(value: Value, names: Collection[str]) -> Value:
    data = value.data
    if isinstance(data, Composite):
        members = {name: _unlinked(member, names) for name, member in data.members.items()}
        data = data._replace(members=members)
    elif isinstance(data, Series):
        data = data._replace(items=tuple(_unlinked(item, names) for item in data.items))
    elif isinstance(data, Css) and any(f"{{{name}}}" in data.written for name in names):
        data = data._replace(written="")
    return value._replace(data=data, alias="" if value.alias in names else value.alias)
