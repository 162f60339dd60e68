"""How a copy that a sync tool left is known by its name."""

import re

_CONFLICT_COPY = r"(?i)sync-conflict|conflicted copy|\(conflict|\.orig$"


def is_conflict_copy(name: str) -> bool:
    return ("onflict" in name or ".orig" in name) and bool(re.search(_CONFLICT_COPY, name))
