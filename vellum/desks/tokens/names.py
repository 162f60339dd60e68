"""The words in a token's name, and the name that it has in exports."""

from functools import lru_cache

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.tokens.model import OWN_TOKEN

# The gaps between the words of `textMuted` or `UIFont`.
_HUMP = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
# A minus at the start of a name, as in `-2`.
_SIGN = regex(r"[-−][^\W_]")


def kebab(name: str) -> str:
    """Turns a token's name into letters, digits and hyphens.

    `color.textMuted.$root` is `color-text-muted`. `spacing.-2` is `spacing-minus-2`, since
    Tailwind gives two hyphens a meaning of its own.
    """
    return "-".join(filter(None, map(_step, name.split(".")))) or "root"


def words(name: str) -> list[str]:
    return kebab(name).split("-")


@lru_cache(maxsize=8192)
def _step(step: str) -> str:
    """Converts one part of a dotted name. A part with only symbols becomes their code points."""
    if step in OWN_TOKEN:
        return ""
    if _SIGN.match(step):
        return f"minus-{_step(step[1:])}"
    return slug(_HUMP.sub("-", step)) or "-".join(f"u{ord(symbol):x}" for symbol in step)
