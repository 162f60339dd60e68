"""Reads font families and weights."""

import re
from typing import Any

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import font_name
from vellum.desks.tokens.model import Css, Fonts, Quantity, Value
from vellum.desks.tokens.read import notation, quantities
from vellum.desks.tokens.read.csssyntax import NotCssError, parse, spell, split
from vellum.desks.tokens.read.parsed import BadValueError, ParsedValue, ValueWarning

# One name of a stack such as `"Noto Serif", serif,`, with the comma after it.
_STACKED_FONT = regex(
    r"""
    \s*
    (?: "([^"]*)"\s* | '([^']*)'\s*   # in quotes, where it may hold a comma
      | ([^,]*)
    ) ,
    """,
    re.VERBOSE,
)
_IN_QUOTES = regex(r"""^(["'])([^"']+)\1$""")
_VARIABLE = regex(r"(?:^|,)\s*var\(", re.IGNORECASE)
_STYLED = regex(r"(.*?)[\s_-]*(italic|oblique|kursiv)\s*", re.IGNORECASE)
_WEIGHT_NAMES = {
    100: ("thin", "hairline"),
    200: ("extra-light", "ultra-light"),
    300: ("light",),
    400: ("normal", "regular", "book"),
    500: ("medium",),
    600: ("semi-bold", "demi-bold"),
    700: ("bold",),
    800: ("extra-bold", "ultra-bold"),
    900: ("black", "heavy"),
    950: ("extra-black", "ultra-black"),
}
_WEIGHTS = {name: weight for weight, names in _WEIGHT_NAMES.items() for name in names}
_SPELLED_FREELY = {name.replace("-", ""): weight for name, weight in _WEIGHTS.items()}
# The names that foundries give, as Tokens Studio's own transforms read them.
_SPELLED_FREELY |= {"roman": 400, "demi": 600, "super": 900, "ultra": 950}
_SPELLED_FREELY |= {"extraleicht": 200, "leicht": 300, "buch": 400, "kräftig": 500}
_SPELLED_FREELY |= {"kraeftig": 500, "halbfett": 600, "dreiviertelfett": 700}
_SPELLED_FREELY |= {"fett": 800, "extrafett": 900}


def weight_and_style(raw: Any) -> tuple[Any, str]:
    """Splits a name such as `Bold Italic`. The style is empty if it names none."""
    found = _STYLED.fullmatch(raw) if isinstance(raw, str) and len(raw) < 60 else None
    if found is None:
        return raw, ""
    style = "oblique" if found[2].lower() == "oblique" else "italic"
    return _SPELLED_FREELY.get(_squeezed(found[1]) or "regular", found[1]), style


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def weight(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str):
        if raw in _WEIGHTS:
            return ParsedValue(Value("fontWeight", Quantity(_WEIGHTS[raw])))
        if relaxed and (named := _SPELLED_FREELY.get(_squeezed(raw))):
            better = f"{_WEIGHT_NAMES[named][0]} or {named}"
            warning = ValueWarning(notation.token_number, better)
            return ParsedValue(Value("fontWeight", Quantity(named)), warning)
    match quantities.amounts(raw, relaxed, keywords=("bolder", "lighter")):
        case [Quantity(amount, "") as found] if 1 <= amount <= 1000:
            return ParsedValue(Value("fontWeight", found), quantities.number(raw, relaxed).warning)
        case [Css() as css]:
            return ParsedValue(Value("fontWeight", css))
    expected = "a weight from 1 to 1000, or a name such as semi-bold"
    raise BadValueError(notation.token_number, expected)


def family(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads a list of font names, or a stack as CSS writes it."""
    warning = None
    match raw:
        case str() if _VARIABLE.search(raw):
            return ParsedValue(Value("fontFamily", Css(_with_variables(raw))))
        case str():
            raw = _unstacked(raw)
        case [str(stack)] if len(_unstacked(stack)) > 1 and not _VARIABLE.search(stack):
            concern = "has a whole stack as one name, and is read as that stack"
            warning = ValueWarning(notation.token_font, "each name as an item", concern)
            raw = _unstacked(stack)
    if not (isinstance(raw, list) and raw and all(map(_is_name, raw))):
        expected = "a font's name, or a list of names with none blank"
        raise BadValueError(notation.token_font, expected)
    names = tuple(_IN_QUOTES.sub(r"\2", name.strip()) for name in raw)
    if any(map(_VARIABLE.search, names)):
        spelled = (_with_variables(n) if _VARIABLE.search(n) else font_name(n) for n in names)
        return ParsedValue(Value("fontFamily", Css(", ".join(spelled))))
    return ParsedValue(Value("fontFamily", Fonts(names)), warning)


def _unstacked(stack: str) -> list[str]:
    # Each match fills just one of its three groups.
    return ["".join(groups) for groups in _STACKED_FONT.findall(stack + ",")]


def _with_variables(stack: str) -> str:
    """Spells a stack in which some of the names are `var()`."""
    names = []
    try:
        for run in split(parse(stack)):
            if len(run) == 1 and (run[0].is_variable or run[0].kind == "string"):
                names.append(spell(run))
            elif run and all(piece.kind in ("name", "number") for piece in run):
                names.append(font_name(spell(run)))
            else:
                raise NotCssError(f"“{spell(run)}” is not a font's name")
    except NotCssError as error:
        raise BadValueError(notation.token_font, "a stack of fonts", str(error)) from None
    return ", ".join(names)


def _is_name(raw: object) -> bool:
    return isinstance(raw, str) and raw.strip() != ""
