"""The config's `pairs`: which colours sit on which, and at what level."""

from typing import NamedTuple

from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type, one_of
from vellum.desks.tokens.levels import Level
from vellum.desks.tokens.name_patterns import as_pattern, back_references, wildcards

_KEYS = ("on", "level", "over")
_LEVELS = tuple(level.value for level in Level if level is not Level.QUIET)


class PairSetting(NamedTuple):
    """One use of some colours. What it leaves out is worked out from their names."""

    on: tuple[str, ...] = ()
    """The backgrounds, as names or patterns."""
    level: Level | None = None
    over: str = ""
    """The opaque colour that shows through a translucent background."""


def read_pairs(section: FieldReader) -> dict[str, tuple[PairSetting, ...]]:
    """Reads the uses of each name or pattern: a background, an object, or a list of those."""
    pairs = {}
    for pattern in section.read(of_type(dict, "an object, in { }"), {}):
        entry = section[pattern]
        entry.holding(pattern).read(as_pattern, "")
        settings = tuple(map(_setting, _one_or_more(entry)))
        used = [number for each in settings for on in each.on for number in back_references(on)]
        if 0 < wildcards(pattern) < max(used, default=0):
            entry.complain(f"uses ${max(used)}, but has fewer wildcards than that.", "")
        pairs[pattern] = settings
    return pairs


def _one_or_more(part: FieldReader) -> list[FieldReader]:
    if part.value == []:
        part.complain("is an empty list, so nothing would be measured.", "")
    return part.items() if isinstance(part.value, list) else [part]


def _setting(part: FieldReader) -> PairSetting:
    if not isinstance(part.value, dict):
        return PairSetting((part.read(as_pattern, ""),))
    for key in part.value:
        if key not in _KEYS:
            part[key].complain("is not one of `on`, `level` or `over`.", "")
    backgrounds = _one_or_more(part["on"]) if "on" in part else []
    level = part["level"].read(one_of(*_LEVELS), None) if "level" in part else None
    return PairSetting(
        tuple(background.read(as_pattern, "") for background in backgrounds),
        Level(level) if level else None,
        part["over"].read(as_pattern, "") if "over" in part else "",
    )
