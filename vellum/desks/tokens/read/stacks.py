"""What every reader of files returns: trees of tokens, and the choices that select among them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read.tree import TokenGroup
from vellum.desks.tokens.schemes import scheme_called

Choice = Mapping[str, str]
"""A context for each modifier, such as `{"theme": "dark", "size": "mobile"}`."""
_USUAL_DEFAULTS = ("default", "base")


class Modifier(NamedTuple):
    """One way in which themes differ: a resolver's modifier, a group of themes, a set of modes."""

    name: str
    contexts: tuple[str, ...]
    default: str


class Layer(NamedTuple):
    """Tokens that override those of the layers before them."""

    tree: TokenGroup
    is_source: bool = False
    """They are there for others to refer to, and are not exported."""


class LeftOut(NamedTuple):
    """A set of tokens that is declared, but that no theme takes in."""

    name: str
    place: TokenPlace
    trees: Sequence[TokenGroup]


class Stack(NamedTuple):
    """The tokens of one file, resolver, Tokens Studio folder or Figma collection."""

    place: TokenPlace
    modifiers: Sequence[Modifier]
    layers: Callable[[Choice], Sequence[Layer]]
    left_out: Sequence[LeftOut] = ()
    in_per_cent: Sequence[str] = ()
    """Its files, if it is a Figma collection that counts opacities from 0 to 100."""


def plain_stack(tree: TokenGroup) -> Stack:
    """Tokens that are the same in every theme."""
    return Stack(tree.place, (), lambda _: [Layer(tree)])


def likely_default(contexts: Sequence[str]) -> str:
    """The context to take as the default where the files name none and have no order."""
    for name in contexts:
        if name.lower() in _USUAL_DEFAULTS or scheme_called(name) == "light":
            return name
    return contexts[0]


def side_by_side(stacks: Sequence[Stack]) -> list[Stack]:
    """Lets stacks share the modifiers that are alike, and numbers those that only share a name."""
    contexts: dict[str, set[str]] = {}
    named = []
    for stack in stacks:
        names: dict[str, str] = {}
        for modifier in stack.modifiers:
            own = set(modifier.contexts)
            name = modifier.name
            number = 1
            while contexts.setdefault(name, own) != own or name in names.values():
                number += 1
                name = f"{modifier.name}-{number}"
            names[modifier.name] = name
        named.append(_renamed(stack, names))
    return named


def _renamed(stack: Stack, names: Mapping[str, str]) -> Stack:
    def layers(choice: Choice) -> Sequence[Layer]:
        return stack.layers({old: choice[new] for old, new in names.items()})

    modifiers = [modifier._replace(name=names[modifier.name]) for modifier in stack.modifiers]
    return stack._replace(modifiers=modifiers, layers=layers)
