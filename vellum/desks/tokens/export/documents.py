"""Tokens written back as a token file: in DTCG 2025.10's notation, or in the strict one."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from vellum.desks.color import Color
from vellum.desks.tokens.config import ROLES, TokensConfig
from vellum.desks.tokens.csstext import css_text, number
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
from vellum.desks.tokens.read import kinds
from vellum.desks.tokens.read.quantities import UNITS
from vellum.desks.tokens.read.references import EMBEDDED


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
            notes = _marked(token.notes, not self._is_standard(token.value, token.type))
            holder[leaf] = {"$type": _type(token.type), "$value": self._value(token.value), **notes}
        return document

    def _is_standard(self, value: Value, kind: str) -> bool:
        """Whether `strict` reads a value as it is written, where one of this kind is due."""
        if kind and value.type != kinds.types_of(kind, relaxed=False)[0]:
            return False
        if value.alias:
            return _type(self._theme.tokens[value.alias].type) == _type(value.type)
        if value.type not in (*kinds.TYPES, *kinds.ITEMS):
            return True
        match data := value.data:
            case Composite():
                due = kinds.MEMBERS[value.type]
                return all(self._is_standard(v, due.get(k, "")) for k, v in data.members.items())
            case Series() if value.type != "dimension":
                due_item = kinds.ITEMS[value.type]
                return all(self._is_standard(item, due_item) for item in data.items)
            case Quantity() if value.type == "dimension":
                return bool(kind) and data.unit in (*UNITS, "")
        return bool(kind) and not isinstance(data, Css | Series)

    def _value(self, value: Value) -> Any:
        if value.alias:
            return f"{{{self.name(value.alias)}}}"
        match data := value.data:
            case Color():
                return data.hex if self._strict and data.has_exact_hex else _color_object(data)
            case Quantity():
                return self._quantity(data, value.type)
            case Fonts():
                # By itself, a name with a comma would be read as a stack.
                is_lone_comma = len(data.names) == 1 and "," in data.names[0]
                return [f"'{data.names[0]}'"] if is_lone_comma else list(data.names)
            case Bezier():
                return list(data.points)
            case Series():
                return self._series(data, value.type)
            case Css():
                return EMBEDDED.sub(lambda at: f"{{{self.name(at[1])}}}", data.written) or data.text
            case Composite():
                return {name: self._value(member) for name, member in data.members.items()}
        return data

    def _series(self, series: Series, kind: str) -> Any:
        if kind == "dimension":
            return " ".join(map(css_text, series.items))
        return [self._value(item) for item in series.items]

    def _quantity(self, quantity: Quantity, kind: str) -> Any:
        amount = json.loads(number(quantity.amount))
        if kind not in ("dimension", "duration"):
            return amount
        unit = quantity.unit or "px"
        return f"{number(amount)}{unit}" if self._strict else {"value": amount, "unit": unit}


def _type(token_type: str) -> str:
    """A type as a file writes it. The resolver puts an unknown one in quotes."""
    return token_type.strip("“”") or "other"


def _marked(notes: Mapping[str, Any], is_open: bool) -> Mapping[str, Any]:
    """A token's notes, with the mark that lets `strict` read it if it needs that, and else not."""
    if is_open == kinds.is_marked_open(notes):
        return notes
    own = notes.get("$extensions")
    extensions = {k: v for k, v in own.items() if k != "vellum"} if isinstance(own, dict) else {}
    if is_open:
        extensions["vellum"] = kinds.OPEN_MARK
    others = {name: note for name, note in notes.items() if name != "$extensions"}
    return others | {"$extensions": extensions} if extensions else others


def _color_object(color: Color) -> dict[str, Any]:
    parts = ["none" if at in color.missing else part for at, part in enumerate(color.components)]
    written = {"colorSpace": color.space, "components": parts}
    alpha = {} if color.alpha == 1 else {"alpha": color.alpha}
    # Contrast counts a `hex` too. One made up by rounding could fail where the colour passed.
    stand_in = color.fallback or (color.components if color.space == "srgb" else None)
    return written | alpha | ({"hex": Color("srgb", stand_in).hex} if stand_in else {})
