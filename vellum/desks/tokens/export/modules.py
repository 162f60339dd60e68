"""Exports that programs load: flat JSON, JavaScript, TypeScript and a Textual theme."""

import json
from collections.abc import Iterator

from vellum.core.wording import slug
from vellum.desks.color import Color
from vellum.desks.contrast import luminance
from vellum.desks.tokens.export.comments import comment_for, doc_comment_for
from vellum.desks.tokens.export.sheet import TokenSheet, Variable
from vellum.desks.tokens.model import Quantity


def _data(variable: Variable) -> object:
    """A value as a program wants it: a number, a boolean, or else text."""
    value = variable.value
    match value.data:
        case Quantity(amount, "") if value.type != "dimension":
            return int(amount) if amount == int(amount) else amount
        case str() | bool():
            return value.data
    return variable.resolved


def flat_json(sheet: TokenSheet) -> Iterator[str]:
    """Yields one JSON object with the stamp and each variable's value."""
    values = {variable.name: _data(variable) for variable in sheet.variables()}
    about = sheet.stamp.to_json_export()
    deprecated = {
        variable.name: variable.deprecation or True
        for variable in sheet.variables()
        if variable.deprecation is not None
    }
    if deprecated:
        about["deprecated"] = deprecated
    yield json.dumps({"$vellum": about, **values}, indent=2, ensure_ascii=False)


def _module(sheet: TokenSheet, closing: str) -> Iterator[str]:
    yield from (f"// {line}" for line in sheet.stamp.lines)
    yield "export const tokens = {"
    for variable in sheet.variables():
        if comment := doc_comment_for(variable):
            yield f"  /** {comment} */"
        yield f"  {json.dumps(variable.name)}: {json.dumps(_data(variable))},"
    yield from (closing, "", "export default tokens;")


def javascript(sheet: TokenSheet) -> Iterator[str]:
    return _module(sheet, "};")


def typescript(sheet: TokenSheet) -> Iterator[str]:
    yield from _module(sheet, "} as const;")
    yield "export type TokenName = keyof typeof tokens;"


def textual_theme(sheet: TokenSheet) -> Iterator[str]:
    """Yields a Python module with a Textual `Theme`, which has each colour as a variable."""
    theme, config = sheet.theme, sheet.config
    accent = config.default(theme, "accent") or config.tokens(theme, "accent")[0]
    chosen = (accent, config.default(theme, "text"), config.default(theme, "surface"))
    primary, text, surface = (token.color for token in chosen if token and token.color)
    yield from (f"# {line}" for line in sheet.stamp.lines)
    yield from ("from textual.theme import Theme", "", "theme = Theme(")
    title = slug(f"{sheet.title} {theme.name}") or "tokens"
    yield f'    name="{title}",'
    for name, color in (("primary", primary), ("foreground", text), ("background", surface)):
        yield f'    {name}="{color.hex}",'
    yield f"    dark={luminance(text.clipped) > luminance(surface.clipped)},"
    yield "    variables={"
    for variable in sheet.variables():
        if isinstance(variable.value.data, Color):
            if variable.deprecation is not None:
                yield f"        # {comment_for(variable)}"
            yield f'        "{variable.name}": "{variable.value.data.hex}",'
    yield from ("    },", ")")
