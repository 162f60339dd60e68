"""Finds the background that a colour's name speaks of: `brand` for `text.on-brand`."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.levels import FILL_WORDS, GRAPHIC_WORDS, TEXT_WORDS
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import words

_Key = tuple[str, ...]
_FILLER = frozenset({"color", "colors", "colour", "colours", "default", *FILL_WORDS})
_FOREGROUND = TEXT_WORDS | GRAPHIC_WORDS
_INVERSE = frozenset({"inverse", "inverted", "reverse", "reversed"})
# Words after the background's name that describe the foreground, as in `on-brand-muted`.
_SHADES = frozenset(
    {
        *("muted", "subtle", "strong", "primary", "secondary", "tertiary", "placeholder"),
        *("hover", "active", "pressed", "disabled", "large", "icon"),
    }
)


def spoken_of(name: str) -> tuple[list[str], list[str]] | None:
    """The words before a name's `on`, and those that name its background. None if it has none."""
    steps = [words(step) for step in name.split(".")]
    before: list[str] = []
    for place, step in enumerate(steps):
        if "on" in step:
            at = step.index("on")
            rest = [word for later in steps[place + 1 :] for word in later if word != "root"]
            background = step[at + 1 :] or rest
            return (before + step[:at], background) if background else None
        before += step
    return ([], ["inverse"]) if not _INVERSE.isdisjoint(before) else None


def _fronted(name: str) -> list[str]:
    """The words of the fill that a name such as `primary-foreground` is the label of."""
    *fill, last = words(name.rpartition(".")[2]) or [""]
    return fill if last == "foreground" else []


def _key(parts: Iterable[str]) -> _Key:
    return tuple("inverse" if word in _INVERSE else word for word in parts if word not in _FILLER)


class Backgrounds:
    """A theme's colours that may be behind others, by the words of their names."""

    def __init__(self, theme: Theme, config: TokensConfig) -> None:
        self._theme = theme
        self._config = config

    def named_in(self, name: str) -> Token | None:
        """The background that this name speaks of, or None unless exactly one colour fits best."""
        for key in self._keys_for(name):
            if ranked := self._by_key.get(key):
                best = ranked[min(ranked)]
                return best[0] if len({token.color for token in best}) == 1 else None
        return None

    def _keys_for(self, name: str) -> Iterator[_Key]:
        before, background = spoken_of(name) or ([], _fronted(name))
        context = _key(word for word in before if word not in _FOREGROUND)
        while background:
            yield context + _key(background)
            yield _key(background)
            if background[-1] not in _SHADES:
                return
            background = background[:-1]

    @cached_property
    def _by_key(self) -> dict[_Key, dict[int, list[Token]]]:
        found: dict[_Key, dict[int, list[Token]]] = {}
        for token in self._theme.tokens.values():
            if token.type == "color":
                for rank, key in self._keys_of(token.name):
                    found.setdefault(key, {}).setdefault(rank, []).append(token)
        return found

    def _keys_of(self, name: str) -> Iterator[tuple[int, _Key]]:
        """The keys that a colour answers to, each with its rank: surfaces come first."""
        own = words(name)
        is_text = name.startswith(f"{self._config.group('text')}.")
        if is_text or "on" in own or not _FOREGROUND.isdisjoint(own):
            return
        for rank, role in ((0, "surface"), (2, "accent")):
            group = self._config.group(role)
            if name.startswith(f"{group}."):
                yield rank, _key(own[len(words(group)) :])
        yield (3 if FILL_WORDS.isdisjoint(own) else 1), _key(own)
