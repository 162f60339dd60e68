"""The usual mistakes in a typed file, in plainer words than its parser has for them."""

import re
from collections.abc import Sequence

Hints = Sequence[tuple[str, str]]
"""A pattern for the line that failed, and what to do about it."""

_REACH = 500
_HIDDEN = (
    "[\u00a0\u202f\u200b\ufeff\u3000]",
    "That line holds a no-break or invisible space: type it again with ordinary ones.",
)
_FENCE = (r"^\s*```", "Delete the lines of ``` around it.")
_CURLY = (
    r"(?:^|[:=,\[{])\s*[“”„‘’]|[”’]\s*[,\]}]?\s*$",
    'Use straight quotes ("), not curly ones.',
)
_BACKSLASH = (r'"(?:[A-Za-z]:|\.\.?)\\(?!\\)', "In a path, type / in place of each \\.")

JSON: Hints = (
    (r",\s*\^\s*[]}]|\^,\s*(?:[]}]|$)", "Delete the comma before the closing bracket."),
    (r"\^(?://|/\*|#)", "Delete the comment: JSON allows none."),
    (r"\^'", 'Use double quotes ("), not single ones.'),
    (r"(?i)\^(?:true|false|yes|no|none)\b", "Write true, false or null, in lower case."),
    (r"(?:^|\s)\d{1,3},\^\d", "Write the number without a comma: 3200, or 0.15."),
    (r'[\w"\]}]\s+\^["{]', "Put a comma after the value before this one."),
    _FENCE,
    _CURLY,
    _BACKSLASH,
    _HIDDEN,
)
TOML: Hints = (
    _FENCE,
    _CURLY,
    _BACKSLASH,
    _HIDDEN,
    (r"^\s*[\w.-]+\s*:", "Write `name = value`, with = and not a colon."),
    (r"^\s*\[[^]\"']*(?:\w \w|[^\0-\x7f])", 'Put the name in quotes: ["cosy crime"].'),
    (r"=\s*(?!true|false)[^\W\d]", 'Put text in quotes: name = "value".'),
)
YAML: Hints = (
    (r"^\s*[\w-]+:[^\s:]", "Put a space after the colon."),
    (r"^\s*[\w-]+：", "Type an ordinary colon (:) and a space."),
    (r"^ *\t", "Indent with spaces, not tabs."),
    (r"^\s*[•–—*] ", "Start each item of a list with a hyphen and a space."),
    (r"\]\],? *\[\[", "Put several links in one list: [[[ada]], [[bram]]]."),
    _FENCE,
    _BACKSLASH,
    (r'^[^"]*"[^"]*[”“]\s*$', 'Close it with a straight quote ("), not a curly one.'),
    (r"^\s*(?:[\w-]+:)?" + _HIDDEN[0], _HIDDEN[1]),
)


def fix_at_line(hints: Hints, source: str, line: int) -> str:
    """Advice on a usual mistake in this line, counted from 1. Empty if none is recognised."""
    lines = source.split("\n", line)
    failed = lines[line - 1] if 0 < line <= len(lines) else ""
    return _fix(hints, failed[:_REACH])


def fix_at_offset(hints: Hints, source: str, offset: int) -> str:
    """Advice on a usual mistake at this offset. Empty if none is recognised.

    A pattern that holds `\\^` is matched against the line with a `^` put in at the offset. The end
    of the line before is included, since a comma may be wrong there.
    """
    earlier, _, before = source[max(offset - _REACH, 0) : offset].rpartition("\n")
    after = source[offset : offset + _REACH].partition("\n")[0]
    return _fix(hints, before + after, f"{earlier[-20:]} {before}^{after}")


def _fix(hints: Hints, line: str, marked: str = "") -> str:
    for pattern, fix in hints:
        if re.search(pattern, marked if r"\^" in pattern else line):
            return fix
    return ""
