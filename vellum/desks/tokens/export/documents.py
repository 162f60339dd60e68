"""Tokens written back as a token file: in DTCG 2025.10's notation, or in the strict one."""

import json
from collections.abc import Iterator
from typing import Any

from vellum.desks.color import Color
from vellum.desks.tokens.config import ROLES, TokensConfig
from vellum.desks.tokens.csstext import number
from vellum.desks.tokens.export.sheet import TokenSheet
from vellum.desks.tokens.model import (
    OWN_TOKEN,
    Bezier,
    Composite,
    Css,
    Fonts,
    Quantity,
    Series,
    Theme,
    Value,
)


def dtcg(sheet: TokenSheet) -> Iterator[str]:
    """Yields the theme as a DTCG file, with the stamp first among its `$extensions`."""
    document = _Writer(sheet.theme, {}, strict=False).document()
    extensions = {"vellum": sheet.stamp.to_json_export()}
    own = document.pop("$extensions", None)
    if isinstance(own, dict):
        extensions |= {name: data for name, data in own.items() if name != "vellum"}
    yield json.dumps({"$extensions": extensions, **document}, indent=2, ensure_ascii=False)


def strict_document(theme: Theme, config: TokensConfig) -> dict[str, Any]:
    """Returns the theme as a token file in the strict notation.

    `$root` tokens are renamed, and each mapped role gets aliases under the contract's own name.
    """
    renamed = {name: _without_root(theme, name) for name in theme.tokens if name.endswith("$root")}
    writer = _Writer(theme, renamed, strict=True)
    document = writer.document()
    for role, group in config.roles.items():
        default = config.default(theme, role)
        members = {"default": default} if default else {}
        if group != ROLES[role].group:
            for token in theme.within(group):
                name_in_group = writer.name(token.name)[len(group) + 1 :]
                members.setdefault(name_in_group or "default", token)
        for member, token in members.items():
            alias = {"$type": token.type, "$value": f"{{{writer.name(token.name)}}}"}
            *groups, leaf = f"{ROLES[role].group}.{member}".split(".")
            holder = _group(document, groups)
            if "$value" not in holder:
                holder.setdefault(leaf, alias)
    return document


def _without_root(theme: Theme, name: str) -> str:
    """Finds a free name for a `$root` token: `default`, or failing that `default-root`."""
    candidate = f"{name.removesuffix(OWN_TOKEN[0])}default"
    while candidate in theme.tokens or candidate in theme.groups:
        candidate += "-root"
    return candidate


def _group(document: dict[str, Any], path: list[str]) -> dict[str, Any]:
    """The group at that path, made if need be; or the token that stands in its way."""
    for step in path:
        if "$value" not in document:
            document = document.setdefault(step, {})
    return document


class _Writer:
    """Turns a theme's tokens back into JSON."""

    def __init__(self, theme: Theme, renamed: dict[str, str], strict: bool) -> None:
        self._theme = theme
        self._renamed = renamed
        self._strict = strict

    def name(self, name: str) -> str:
        """The name under which a token is written."""
        return self._renamed.get(name, name)

    def document(self) -> dict[str, Any]:
        """The whole file, with the tokens nested in their groups."""
        document = dict(self._theme.groups[""])
        for token in self._theme.tokens.values():
            assert token.value
            *groups, leaf = self.name(token.name).split(".")
            holder = document
            for depth, step in enumerate(groups, 1):
                if step not in holder:
                    holder[step] = dict(self._theme.groups[".".join(groups[:depth])])
                holder = holder[step]
            # The resolver puts an unknown type in quotes.
            typed = {"$type": token.type.strip("“”")} if token.type else {}
            holder[leaf] = {**typed, "$value": self._value(token.value), **token.notes}
        return document

    def _value(self, value: Value) -> Any:
        if value.alias:
            return f"{{{self.name(value.alias)}}}"
        match data := value.data:
            case Color():
                return data.hex if self._strict else _color_object(data)
            case Quantity():
                return self._quantity(data, value.type)
            case Fonts():
                return list(data.names)
            case Bezier():
                return list(data.points)
            case Series():
                return self._series(data, value.type)
            case Css():
                return data.text
            case Composite():
                return {name: self._value(member) for name, member in data.members.items()}
        return data

    def _series(self, series: Series, kind: str) -> Any:
        if kind != "dimension":
            return [self._value(item) for item in series.items]
        sides = (item.data for item in series.items if isinstance(item.data, Quantity))
        return " ".join(number(side.amount) + side.unit for side in sides)

    def _quantity(self, quantity: Quantity, kind: str) -> Any:
        amount = json.loads(number(quantity.amount))
        if kind not in ("dimension", "duration"):
            return amount
        unit = quantity.unit or "px"
        return f"{number(amount)}{unit}" if self._strict else {"value": amount, "unit": unit}


def _color_object(color: Color) -> dict[str, Any]:
    opaque = Color("srgb", color.fallback or color.clipped)
    alpha = {} if color.alpha == 1 else {"alpha": color.alpha}
    return {"colorSpace": color.space, "components": color.components, **alpha, "hex": opaque.hex}
