"""The words in a token's name, and the name that it has in exports."""

from functools import lru_cache

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.tokens.model import OWN_TOKEN

# The gaps between the words of `textMuted` or `UIFont`.
_HUMP = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
# A minus at the start of a name, as in `-2`.
_SIGN = regex(r"[-−][^\W_]")
_SYMBOL = regex(r"[^\w-]")


@lru_cache(maxsize=8192)
def kebab(name: str) -> str:
    """Turns a token's name into letters, digits and hyphens.

    `color.textMuted.$root` is `color-text-muted`. `spacing.-2` is `spacing-minus-2`, since
    Tailwind gives two hyphens a meaning of its own.
    """
    return "-".join(filter(None, map(_step, name.split(".")))) or "root"


def spelled(name: str, naming: str) -> str:
    """Spells a dotted name in one of the namings that an export can have.

    `color.textMuted` is `color-text-muted`, `colorTextMuted`, `color_text_muted`, or as a path
    `color--textMuted`, which keeps apart what the others would join.
    """
    if naming == "path":
        steps = [_SYMBOL.sub("_", step) for step in name.split(".") if step not in OWN_TOKEN]
        return "--".join(steps) or "root"
    if naming == "camel":
        return camel(kebab(name))
    return kebab(name).replace("-", "_") if naming == "snake" else kebab(name)


def camel(hyphenated: str) -> str:
    """Joins words in camel case. `space-1-2` is `space1_2`, since `space12` is another token."""
    joined, *rest = hyphenated.split("-")
    for word in rest:
        if joined[-1:].isdigit() and word[:1].isdigit():
            joined += "_"
        joined += word[:1].upper() + word[1:]
    return joined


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
