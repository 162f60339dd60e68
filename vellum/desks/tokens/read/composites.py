"""What the members of a composite and the items of a list must be, taken together."""

from typing import Any

from vellum.core import limits
from vellum.core.checks.finding import Severity
from vellum.core.wording import did_you_mean, listed
from vellum.desks.color import Color
from vellum.desks.tokens.model import Composite, Css, Quantity, Series, Value
from vellum.desks.tokens.read import kinds, notation, tooltypes
from vellum.desks.tokens.read.literals import CASCADE_KEYWORDS
from vellum.desks.tokens.read.mixing import with_alpha
from vellum.desks.tokens.read.quantities import LINE_WIDTHS
from vellum.desks.tokens.read.scope import TokenScope, shown
from vellum.desks.tokens.read.shorthands import GRADIENT


def parts_of(
    token: TokenScope, raw: dict[str, Any], kind: str, member: str
) -> dict[str, tuple[Any, str]]:
    """Each member's JSON and kind. It reports the members that are missing or unknown."""
    known = kinds.MEMBERS[kind]
    if kind == "shadow" and token.relaxed:
        raw = kinds.shadow_members(raw)
    missing = [name for name in known if name not in raw and name not in kinds.OPTIONAL_MEMBERS]
    if missing:
        severity = Severity.WARNING if raw else None
        issue = f"lacks {listed(missing)}"
        token.report(notation.token_composite, member, issue, "Add it.", severity)
    if token.relaxed:
        known = known | kinds.OTHER_MEMBERS.get(kind, {})
    for name in raw:
        if name not in known:
            issue = f"has the member “{name}”, which is no part of a {kind}"
            fix = f"{did_you_mean(name[:40], known)}It is exported by itself, unchecked."
            token.warn(notation.token_composite, member, issue, fix)
    return {name: (part, known.get(name, "")) for name, part in raw.items()}


def composite(
    token: TokenScope, members: dict[str, Value], kind: str, member: str, style: str
) -> Value:
    """Puts resolved members together. `style` is the font style that the weight named."""
    for name, part in members.items():
        if name in kinds.MEMBERS[kind] and part.type == "dimension":
            _check_length(token, part, name, kind, member)
    if kind == "typography":
        if token.relaxed:
            _settle_style(token, members, style, member)
            for name in ("textCase", "textDecoration"):
                if name in members:
                    members[name] = tooltypes.in_css_terms(token, members[name], f"“{name}”", name)
        return Value(kind, Composite(members))
    for name, part in members.items():
        if isinstance(part.data, Css) and not _fits_in_shorthand(part.type, part.data, name):
            issue = f"has {shown(part.data.text)} as its {name}, which CSS refuses in a {kind}"
            raise token.report(notation.token_composite, member, issue, "Correct the value.")
    if token.relaxed and "alpha" in members and "alpha" in kinds.OTHER_MEMBERS.get(kind, ()):
        alpha = members.pop("alpha")
        members["color"] = faded(token, members.get("color"), alpha, member)
    return Value(kind, Composite(members))


def _check_length(token: TokenScope, part: Value, name: str, kind: str, member: str) -> None:
    if isinstance(part.data, Series):
        issue = f"has several lengths as its {name}"
        raise token.report(notation.token_composite, member, issue, "Give it one.")
    if kind != "typography" and isinstance(part.data, Quantity) and part.data.unit == "%":
        issue = f"has a percentage as its {name}, so a browser ignores the whole {kind}"
        token.warn(notation.token_composite, member, issue, "Give it in px, rem or em.")


def _settle_style(token: TokenScope, members: dict[str, Value], style: str, member: str) -> None:
    """Gives a text style the `fontStyle` that its weight named, and CSS's word for upright."""
    own = members.get("fontStyle")
    if own is None:
        members |= {"fontStyle": Value("", style)} if style else {}
    elif not style and str(own.data).lower() in ("regular", "roman"):
        members["fontStyle"] = Value("", "normal")
    elif style and str(own.data).lower() != style:
        issue = f"has a weight that says {style}, and a `fontStyle` that does not"
        raise token.report(notation.token_composite, member, issue, "Make them agree.")


def _fits_in_shorthand(kind: str, css: Css, name: str) -> bool:
    """Whether CSS that is good by itself is good as one part of a shadow or a border."""
    if css.text in CASCADE_KEYWORDS:
        return False
    if kind == "color":
        return not GRADIENT.match(css.text)
    if kind in ("dimension", "number"):
        return "(" in css.text or (name == "width" and css.text in LINE_WIDTHS)
    return True


def faded(token: TokenScope, color: Value | None, alpha: Value, member: str) -> Value:
    """A colour with the opacity that is written beside it."""
    data = color.data if color and color.type == "color" else None
    is_css_color = isinstance(data, Css) and _fits_in_shorthand("color", data, "color")
    if not (color and isinstance(data, Color | Css) and (isinstance(data, Color) or is_css_color)):
        issue = "has an opacity, but no one colour to give it to"
        raise token.report(notation.token_color, member, issue, "Remove the opacity.")
    if not (isinstance(alpha.data, Quantity) and 0 <= alpha.data.amount <= 1):
        issue = "has an opacity that is not a number from 0 to 1"
        raise token.report(notation.token_color, member, issue, "Correct it.")
    if isinstance(data, Css) and color.alias:
        data = Css(data.text, f"{{{color.alias}}}")
    return Value("color", with_alpha(data, alpha.data.amount))


def series(token: TokenScope, items: list[Value], kind: str, member: str) -> Value:
    """Puts resolved items together."""
    if len(items) > limits.TOKEN_ITEMS or (kind == "gradient" and not items):
        issue = f"has {len(items)} items, but should have 1 to {limits.TOKEN_ITEMS}"
        raise token.report(notation.token_composite, member, issue, "Correct the list.")
    for item in items:
        is_whole = isinstance(item.data, Css) and item.data.text in CASCADE_KEYWORDS
        if is_whole or (kind == "gradient" and isinstance(item.data, Css)):
            issue = "has an item that can only be a whole value"
            raise token.report(notation.token_composite, member, issue, "Correct the list.")
    return Value(kind, Series(tuple(items)))
