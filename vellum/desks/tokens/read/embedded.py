"""Aliases inside a text, as in `calc({space.md} + 1vw)`."""

import re

from vellum.core import limits
from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.model import Css, Value
from vellum.desks.tokens.read import kinds, notation
from vellum.desks.tokens.read.parsed import BadValueError
from vellum.desks.tokens.read.references import EMBEDDED
from vellum.desks.tokens.read.scope import TokenScope

_FADED_ALIAS = regex(r"rgba?\(\s*\{([^{}]+)\}\s*,([^(),]+)\)")
_GLUED_ALIAS = regex(r"[^\s(,/]\{|\}[^\s),/]")
# In these, a `var()` is not replaced by its value.
_TAKES_NO_VARIABLE = regex(r"""["']|url\(|:|[<>]""")


def plain(value: Value) -> str:
    """A value as CSS, except that text gets no quotes."""
    return value.data if isinstance(value.data, str) else css_text(value)


def names_only_tokens(token: TokenScope, text: str) -> bool:
    return all(name in token.theme.entries for name in EMBEDDED.findall(text))


def substituted(token: TokenScope, text: str, kind: str, member: str) -> str:
    """Replaces each `{name}` in a text with that token's value."""

    def target(found: re.Match[str]) -> Value:
        return token.target(token.theme.references.named(found[1]), member)

    def faded(found: re.Match[str]) -> str:
        # Once it is spelled out, a colour's `var()` could not be told from one for channels.
        value = target(found)
        is_unknown_color = value.type == "color" and isinstance(value.data, Css)
        return f"rgb(from {{{found[1]}}} r g b /{found[2]})" if is_unknown_color else found[0]

    def spelled(found: re.Match[str]) -> str:
        value = target(found)
        # Among other CSS an asset is a `url()`. In quotes, or in a longer path, it is its address.
        stands_alone = found.string[: found.start()][-1:] in " ," and kind not in kinds.PROSE
        return css_text(value) if value.type == "“asset”" and stands_alone else plain(value)

    if "{" in text and len(text) <= limits.TOKEN_CHARACTERS:
        text = EMBEDDED.sub(spelled, _FADED_ALIAS.sub(faded, text))
    if len(text) > limits.TOKEN_CHARACTERS:
        expected = f"at most {limits.TOKEN_CHARACTERS:,} characters"
        raise BadValueError(notation.token_unsupported, expected)
    return text


def with_aliases(token: TokenScope, css: Css, written: str) -> Css:
    """The CSS with its aliases kept, if `var()` in their places would mean just the same."""
    if _GLUED_ALIAS.search(written) or _TAKES_NO_VARIABLE.search(EMBEDDED.sub("", written)):
        return css
    values = {}
    for typed in EMBEDDED.findall(written):
        name = token.theme.references.named(typed).name
        value = token.theme.tokens[name].value
        if not (value and has_text(value)):
            return css
        values[name] = css_text(value)
    written = EMBEDDED.sub(lambda at: f"{{{token.theme.references.named(at[1]).name}}}", written)
    for candidate in (written, f"calc({written})"):
        if EMBEDDED.sub(lambda found: values[found[1]], candidate) == css.text:
            return Css(css.text, candidate)
    return css
