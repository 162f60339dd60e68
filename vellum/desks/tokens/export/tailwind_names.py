"""The Tailwind 4 namespace of each token, which decides the utilities that it makes."""

from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import kebab

# Each namespace, the types that it takes, and the words with which paths announce it.
_BY_TYPE = {
    "color": ("color", ("color", "colors")),
    "fontFamily": ("font", ("font-family", "font-families", "family", "fonts", "font")),
    "fontWeight": ("font-weight", ("font-weight", "font-weights", "weight", "weights")),
    "shadow": ("shadow", ("box-shadow", "shadow", "shadows")),
    "cubicBezier": ("ease", ("easing", "ease")),
    "typography": ("text", ("text",)),
}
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
    def __init__(self, theme: Theme, config: TokensConfig) -> None:
        self._in_roles = {
            token.name: _joined(namespace, _after(token, kebab(config.group(role))) or "")
            for role, namespace in _BY_ROLE.items()
            for token in config.tokens(theme, role)
        }

    def __call__(self, token: Token, member: str) -> str:
        name = self._in_roles.get(token.name) or _name(token)
        if token.type == "typography":
            if member == "-font-family":
                return f"font{name.removeprefix('text')}--family"
            return name if member == "-font-size" else f"{name}-{member}"
        # A double hyphen keeps a member from making a utility of its own.
        return f"{name}-{member}" if member else name


def _name(token: Token) -> str:
    whole = kebab(token.name)
    if token.type in _BY_TYPE:
        namespace, announcers = _BY_TYPE[token.type]
        for outer in _OUTER_GROUPS:
            whole = whole.removeprefix(outer)
        opening = next((a for a in announcers if f"{whole}-".startswith(f"{a}-")), None)
        return _joined(namespace, whole[len(opening) + 1 :] if opening else whole)
    if token.type in ("dimension", "number"):
        for namespace, announcers in _BY_NAME.items():
            for rest in (_after(token, announcer) for announcer in announcers):
                if rest is not None and (token.type == "dimension" or namespace == "leading"):
                    return _joined(namespace, rest)
    return whole


def _after(token: Token, announcer: str) -> str | None:
    """What follows the groups that spell these words, wherever they are in the token's path."""
    steps = [kebab(step) for step in token.name.split(".")]
    for end in range(1, len(steps) + 1):
        if any("-".join(steps[start:end]) == announcer for start in range(end)):
            rest = token.name.split(".")[end:]
            return kebab(".".join(rest)) if rest else ""
    return None


def _joined(namespace: str, rest: str) -> str:
    # A bare `--spacing` would rescale every spacing utility that Tailwind has.
    return f"{namespace}-{'default' if rest in ('', 'root') else rest}"
