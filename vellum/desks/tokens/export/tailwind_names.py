"""The Tailwind 4 namespace of each token, which decides the utilities that it makes."""

from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import kebab

# For each type: its namespace, and the words at the start of a name that the namespace replaces.
_BY_TYPE = {
    "color": ("color", ("color", "colors")),
    "fontFamily": ("font", ("font-family", "font-families", "family", "fonts", "font")),
    "fontWeight": ("font-weight", ("font-weight", "font-weights", "weight", "weights")),
    "shadow": ("shadow", ("box-shadow", "shadow", "shadows")),
    "cubicBezier": ("ease", ("easing", "ease")),
    "typography": ("text", ("text",)),
}
# For dimensions and numbers: each namespace, and the group names that put a token in it.
_BY_NAME = {
    "text": ("font-size", "font-sizes", "size-font", "typography-size", "typography-scale"),
    "tracking": ("letter-spacing", "tracking"),
    "leading": ("line-height", "line-heights", "leading"),
    "radius": ("border-radius", "radius", "radii"),
    "spacing": ("spacing", "space"),
}
_BY_ROLE = {"size": "text", "spacing": "spacing", "radius": "radius"}
_OUTER_GROUPS = ("typography-", "motion-")


class TailwindNames:
    """Names one theme's variables for Tailwind. Call it with a token and a member."""

    def __init__(self, theme: Theme, config: TokensConfig) -> None:
        self._in_roles: dict[str, str] = {}
        for role, namespace in _BY_ROLE.items():
            group = kebab(config.group(role))
            for token in config.tokens(theme, role):
                self._in_roles[token.name] = _joined(namespace, _after(token, group) or "")

    def __call__(self, token: Token, member: str) -> str:
        name = self._in_roles.get(token.name) or _name(token)
        if token.type == "typography":
            if member == "-font-family":
                return f"font{name.removeprefix('text')}--family"
            return name if member == "-font-size" else f"{name}-{member or '-font'}"
        # A double hyphen keeps a member from making a utility of its own.
        return f"{name}-{member}" if member else name


def _name(token: Token) -> str:
    """Names a token that plays no role: by its type, or else by the groups that it is in."""
    if token.type in _BY_TYPE:
        return _name_by_type(token)
    if token.type in ("dimension", "number"):
        for namespace, keywords in _BY_NAME.items():
            if token.type == "number" and namespace != "leading":
                continue
            for keyword in keywords:
                rest = _after(token, keyword)
                if rest is not None:
                    return _joined(namespace, rest)
    return kebab(token.name)


def _name_by_type(token: Token) -> str:
    namespace, keywords = _BY_TYPE[token.type]
    name = kebab(token.name)
    for outer in _OUTER_GROUPS:
        name = name.removeprefix(outer)
    for keyword in keywords:
        if name == keyword or name.startswith(f"{keyword}-"):
            return _joined(namespace, name[len(keyword) + 1 :])
    return _joined(namespace, name)


def _after(token: Token, keyword: str) -> str | None:
    """Returns the rest of a token's name, after the groups that spell the keyword.

    For `base.font.size.xl` and `font-size` that is `xl`. None if no groups spell it.
    """
    steps = [kebab(step) for step in token.name.split(".")]
    for end in range(1, len(steps) + 1):
        if any("-".join(steps[start:end]) == keyword for start in range(end)):
            rest = token.name.split(".")[end:]
            return kebab(".".join(rest)) if rest else ""
    return None


def _joined(namespace: str, rest: str) -> str:
    # A bare `--spacing` would rescale every spacing utility that Tailwind has.
    return f"{namespace}-{'default' if rest in ('', 'root') else rest}"
