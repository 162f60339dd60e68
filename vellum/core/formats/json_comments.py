"""The `//` and `/* */` comments that some hosts allow in their JSON settings."""

import re

from vellum.core.patterns import regex

_STRING_OR_COMMENT = regex(r'(?s)"(?:[^"\\]++|\\.)*+"?|(//[^\r\n]*|/\*.*?(?:\*/|\Z))')


def uncommented(text: str) -> str:
    """The text with spaces for its comments, so that every offset and line stays where it was."""

    def blanked(token: re.Match[str]) -> str:
        return re.sub(r"[^\r\n]", " ", token[0]) if token[1] else token[0]

    return _STRING_OR_COMMENT.sub(blanked, text)


def cut(text: str, start: int, end: int) -> str:
    """The text without this part, which is whole tokens. The comments in that part stay."""
    kept = ""
    last = ""
    for token in _STRING_OR_COMMENT.finditer(text, start, end):
        if token[1]:
            before = text[start : token.start()]
            last = token[1]
            kept += before[len(before.rstrip()) :] + last
    rest = text[end:]
    if last.startswith("//") and not rest.lstrip(" \t").startswith(("\r", "\n")):
        kept += "\r\n" if "\r\n" in text else "\n"
    return text[:start] + kept + rest
