"""Self-contained HTML pages: a template's slots, and data that stays data."""

import json
from collections.abc import Mapping

from vellum.core.patterns import regex

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
"""A content security policy under which a page can ask for nothing."""

_SLOT = regex(r"/\*__([A-Z]+)__\*/|__([A-Z]+)__")


def filled(template: str, slots: Mapping[str, str]) -> str:
    """Fills each `__NAME__` or `/*__NAME__*/` in one pass: what goes in is not read again."""
    return _SLOT.sub(lambda slot: slots[slot[1] or slot[2]], template)


def script_json(value: object) -> str:
    """JSON that cannot close the `<script>` element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
