"""Values spelt out for comparing and for showing."""

from collections.abc import Callable, Iterator

from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.model import Composite, Css, Series, Value

NO_VALUE = "(no valid value)"
Refer = Callable[[str], str]
"""From an alias's target to the text that stands for it."""


def _parts(value: Value) -> list[tuple[str, Value]]:
    if isinstance(value.data, Composite):
        return list(value.data.members.items())
    if isinstance(value.data, Series):
        return [(str(number), item) for number, item in enumerate(value.data.items, 1)]
    return []


def _leaves(value: Value, path: str, refer: Refer | None) -> Iterator[tuple[str, str]]:
    parts = _parts(value)
    if refer and value.alias:
        yield path, refer(value.alias)
    elif not parts:
        yield path, css_text(value, refer)
    else:
        for name, part in parts:
            yield from _leaves(part, f"{path}.{name}" if path else name, refer)


def resolved(value: Value | None) -> dict[str, str]:
    """The text of each member of a value, by its path. A simple value has the one path ""."""
    return dict(_leaves(value, "", None)) if value else {"": NO_VALUE}


def written(value: Value | None, refer: Refer = "{{{}}}".format) -> dict[str, str]:
    """As `resolved`, with each alias left as `{its.target}`, or as `refer` spells it."""
    return dict(_leaves(value, "", refer)) if value else {"": NO_VALUE}


def targets(value: Value | None) -> list[str]:
    """The token that each outermost alias in a value refers to."""
    found: list[str] = []

    def note(name: str) -> str:
        found.append(name)
        return name

    written(value, note)
    return found


def shown(value: Value | None) -> str:
    """A value on one line: `8px`, or for an alias `{radius.md} = 8px`."""
    if value is None:
        return NO_VALUE
    if has_text(value) and not (value.type == "strokeStyle" and _parts(value)):
        text = css_text(value)
    else:
        text = "; ".join(f"{path} {leaf}" for path, leaf in resolved(value).items())
    if value.alias:
        return f"{{{value.alias}}} = {text}"
    if isinstance(value.data, Css) and value.data.written:
        return f"{value.data.written} = {text}"
    return text


def members(value: Value | None) -> dict[str, str]:
    """`shown` for each member of a composite, by its path. Empty for an alias or a simple value."""
    if value is None or value.alias:
        return {}
    found: dict[str, str] = {}
    for name, part in _parts(value):
        inner = members(part)
        found |= {f"{name}.{path}": text for path, text in inner.items()} or {name: shown(part)}
    return found
