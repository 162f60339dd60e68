"""A kind of markup that vellum knows by sight but cannot set, and what to type instead.

Each pattern is narrow, since stories hold brackets, braces and backslashes of their own.
"""

import re
from typing import NamedTuple

from vellum.core.patterns import regex


class Stranger(NamedTuple):
    """One kind of markup."""

    name: str
    fix: str
    sign: str = ""
    """Every match holds this, which is far quicker to look for."""
    pattern: re.Pattern[str] = regex("(?!)")
    may_be_private: bool = False
    """It may be, or may enclose, a note that no reader should see."""


def verbose(pattern: str) -> re.Pattern[str]:
    return regex(pattern, re.VERBOSE | re.MULTILINE)


AS_COMMENT = "If it is a note to yourself, put it in `<!-- -->`."
AS_QUOTATION = "To set words off, begin each line with `> `."
PRIVATE_WORD = "(?i:comment|note|todo|hidden|private|draft|deletion|display:[ ]*none)"
