"""Tells asterisks that stand for letters, as in `f***` or `Lord B***`, from emphasis."""

import re

from vellum.core.patterns import regex

_STARS = regex(r"(?<![\\*])\*+")
_LATER_IN_THE_WORD = regex(r"[^\s*]{1,80}\*")
_FIRST_UNSPACED_SCRIPT = "\u2e80"


def with_literal_stars(text: str) -> str:
    """Escapes each run that follows a letter, closes nothing, and has no partner in its word."""
    if "*" not in text or "`" in text:
        return text
    depth = 0  # How many asterisks of emphasis are open.

    def escaped_if_literal(run: re.Match[str]) -> str:
        nonlocal depth
        before = text[run.start() - 1 : run.start()]
        after = text[run.end() : run.end() + 1]
        if before.strip() and len(run[0]) <= depth:
            depth -= len(run[0])
        elif before.isalnum() and before < _FIRST_UNSPACED_SCRIPT:
            if not (after.isalpha() and _LATER_IN_THE_WORD.match(text, run.end())):
                return "\\*" * len(run[0])
            depth += len(run[0])
        elif after.strip():
            depth += len(run[0])
        return run[0]

    return _STARS.sub(escaped_if_literal, text)
