"""JSON5, respelt as JSON line for line.

The strict JSON reader then does the parsing, so its limits, its refusal of a key given twice and
its line numbers all hold for JSON5 too.
"""

import json
import re

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.text.decoding import line_at

_GAP = r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+"
_PIECE = regex(
    rf"""(?sx)
      (?P<string> "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+' )
    | (?P<comment> //[^\n]*+ | /\*.*?\*/ )
    | (?P<unclosed> /\* | ["'] )
    | (?P<word> (?:[\w$.+-]|\\u[0-9a-fA-F]{{4}})++ ) (?P<key> (?={_GAP}:) )?
    | (?P<bare> [\[{{] (?={_GAP},) )
    | (?P<last> , (?={_GAP}[\]}}]) )
    | (?P<space> [^\S \t\n] | \ufeff )
    """
)
_IN_STRING = regex(r'(?s)\\x[0-9a-fA-F]{2}|\\0(?!\d)|\\.|["\x00-\x1f]')
_DECIMAL = regex(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?([eE][+-]?\d+)?")
_HEX = regex(r"[+-]?0[xX][0-9a-fA-F]{1,64}")
_ESCAPES = {"\\\n": "", "\\\u2028": "", "\\\u2029": "", "\\v": "\\u000b", "\\0": "\\u0000"}
_KEPT_ESCAPES = 'bfnrtux"\\123456789'
"""JSON has the first of these too, and refuses the rest as JSON5 does."""


def as_json(source: str, file: str) -> str:
    """Returns JSON in which each key is on the line that it has in the JSON5."""

    def respelt(piece: re.Match[str]) -> str:
        text = piece[0]
        match piece.lastgroup:
            case "string":
                return f'"{_IN_STRING.sub(_escape, text[1:-1])}"' + "\n" * text.count("\n")
            case "key":
                return text if text[0] in "0123456789.+-" else f'"{text}"'
            case "word":
                return _number(text)
            case "unclosed":
                what = "comment" if text == "/*" else "quotation"
                cause = f"It is not valid JSON5 (a {what} is not closed)."
                line = line_at(source, piece.start())
                raise UnreadableError(cause, "Close it.", file=file, line=line)
            case "bare":  # A comma with nothing before it must stay an error.
                return f"{text},"
        return " " + "\n" * text.count("\n")

    return _PIECE.sub(respelt, source)


def _escape(found: re.Match[str]) -> str:
    text = found[0]
    if text in _ESCAPES:
        return _ESCAPES[text]
    if len(text) == 4:
        return f"\\u00{text[2:]}"
    if len(text) == 2 and text[1] in _KEPT_ESCAPES:
        return text
    return json.dumps(text[-1], ensure_ascii=False)[1:-1]


def _number(word: str) -> str:
    """A number as JSON spells it. Any other word is left for the JSON reader to judge."""
    if _HEX.fullmatch(word):
        return str(int(word, 16))
    if number := _DECIMAL.fullmatch(word):
        sign, whole, fraction, exponent = number.groups("")
        point = f".{fraction}" if fraction else ""
        return f"{sign.strip('+')}{whole or 0}{point}{exponent}"
    return word
