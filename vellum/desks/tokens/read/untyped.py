"""Tells CSS from plain text, in a value that has no type that vellum knows."""

import re
from collections.abc import Sequence

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import is_generic_family, is_plain_css, number, quoted_if_numbered
from vellum.desks.tokens.model import Css, Quantity
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.arithmetic import evaluate
from vellum.desks.tokens.read.csssyntax import NotCssError, Piece, parse, spell, split
from vellum.desks.tokens.read.parsed import BadValueError
from vellum.desks.tokens.read.shorthands import mended

_CSS_CALL = regex(
    r"""
    (?<![\w-])
    (?: calc | clamp | min | max | minmax | repeat | round(?:To)? | mod | abs | pow
      | var | env | url
      | rgba? | hsla? | hwb | (?:ok)?l(?:ab|ch) | color | color-mix | light-dark | [\w-]+-gradient
      | blur | drop-shadow | brightness | saturate | cubic-bezier | steps
      | (?:translate|scale|rotate|skew)(?:[XYZ]|3d)?
    ) \(
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STARTS_AS_PROSE = regex(r"\s*[A-Z][A-Za-z]*+(?![\w-]*\()")
_STARTS_AS_QUERY = regex(r"\s*(?:(?:only|not|screen|print|all|and) +)*\([( ]*[\w.-]+ ?[:<>]")
_DECLARATION_END = regex(r"(?:!important\s*;?|;)\s*$")
_TWO_WORDS = regex(r"[a-z]{3}[ ,(]+[a-z]{2}")
_HAS_LENGTH = regex(r"[0-9](?:px|r?em|m?s)\b")


def css_or_text(text: str, has_aliases: bool) -> Css | Quantity | str:
    """Returns CSS to write as it stands, the result of a sum, or else the text itself.

    Raises `BadValueError` for what is plainly meant as CSS, but is not well formed.
    """
    is_prose = bool(_STARTS_AS_PROSE.match(text))
    if is_plain_css(text):
        return Css(text) if has_aliases and not is_prose else text
    try:
        pieces = parse(text)
        if is_prose and not _CSS_CALL.search(text):
            return _font_stack(pieces) or text
        if _is_sum(pieces, has_aliases):
            return _result(pieces)
        return _css(pieces, text) or text
    except NotCssError as error:
        is_meant_as_css = _CSS_CALL.search(text) or _is_amiss(text, has_aliases)
        if is_meant_as_css and not is_prose:
            expected = "one well-formed CSS value"
            raise BadValueError(notation.token_unsupported, expected, str(error)) from None
        return text


def _is_amiss(text: str, has_aliases: bool) -> bool:
    """Whether it is a length gone wrong, or a value copied with the end of its declaration."""
    starts_as_amount = text.lstrip("-.( ")[:1].isdigit() and not _TWO_WORDS.search(text)
    if _HAS_LENGTH.search(text) and (has_aliases or starts_as_amount):
        return True
    end = _DECLARATION_END.search(text)
    return bool(end) and is_plain_css(text[: end.start() if end else 0].strip())


def _is_sum(pieces: Sequence[Piece], has_aliases: bool) -> bool:
    """`16/9` is a ratio and `1-2` a range, but `{gap} / 2` and `4px * 2` are sums."""
    if any(piece.kind in ("name", "string", "hash") for piece in pieces):
        return False
    marks = ("*", "^", "+", "-", "/") if has_aliases else ("*", "^", "+", "-")
    is_negated = has_aliases and pieces[0].is_mark("-")
    return is_negated or any(
        piece.is_mark("*", "^") or (piece.is_spaced and piece.is_mark(*marks)) for piece in pieces
    )


def _result(pieces: Sequence[Piece]) -> Css | Quantity | str:
    terms = evaluate(pieces)
    if len(terms) == 1 and terms[0].known and not terms[0].known.unit:
        return terms[0].known
    text = " ".join(number(t.known.amount) + t.known.unit if t.known else t.css for t in terms)
    return text if is_plain_css(text) else Css(text)


def _font_stack(pieces: Sequence[Piece]) -> Css | None:
    """The stack that a list of names is, if it has a generic family, quotes or `-apple-`."""
    runs = split(pieces)
    for run in runs:
        kinds = [piece.kind for piece in run]
        if kinds != ["string"] and not (kinds[:1] == ["name"] and {*kinds} <= {"name", "number"}):
            return None
    is_marked = any(run[0].kind == "string" or run[0].text[0] == "-" for run in runs)
    if not (is_marked or is_generic_family(spell(runs[-1]))):
        return None
    return Css(", ".join(quoted_if_numbered(spell(run)) for run in runs))


def _css(pieces: Sequence[Piece], text: str) -> Css | None:
    """The CSS that it is. None if it has nothing but words, or has what only prose would."""
    if stack := _font_stack(pieces):
        return stack
    if not _STARTS_AS_QUERY.match(text):
        for piece in pieces:
            is_aside = piece.kind == "call" and not piece.text
            if is_aside or (piece.kind == "mark" and piece.text not in ",/[]"):
                raise NotCssError(f"“{spell([piece])}” has no meaning outside calc()")
    if not all(split(pieces)):
        raise NotCssError("a comma has nothing beside it")
    is_words = all(piece.kind == "name" or piece.is_mark(",") for piece in pieces)
    return None if is_words and " " in text else Css(spell(mended(pieces)))
