"""Regular expressions that are compiled when they are first used.

A hook loads many modules and uses few of their patterns. Compiling them all on import would add a
quarter to its time.
"""

import re
from typing import Any, AnyStr, cast


class LazyPattern:
    """Stands in for a compiled pattern."""

    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # From now on it is found without this call.
        return found


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile`, for a module's constant. Call its methods: `re`'s functions cannot take it."""
    return cast("re.Pattern[AnyStr]", LazyPattern(pattern, flags))
