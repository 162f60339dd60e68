"""Which of the judges' questions a change bears on, so that a person is asked no others."""

from collections.abc import Iterator, Sequence

from vellum.desks.tokens import layout
from vellum.desks.tokens.difference.model import Difference, Kind, TokenChange
from vellum.desks.tokens.difference.spelling import targets
from vellum.desks.tokens.model import Quantity, Token
from vellum.desks.tokens.pages.asking import Asked
from vellum.desks.tokens.runs.design import Design

_COMING_OR_GOING = frozenset(
    {Kind.ADDED, Kind.REMOVED, Kind.WITHHELD, Kind.EXPORTED, Kind.DEPRECATED, Kind.RESTORED}
)
_NEWLY_NAMED = frozenset({Kind.ADDED, Kind.EXPORTED, Kind.RENAMED, Kind.RETYPED})
_ON_NO_SCALE = frozenset({"color", "fontFamily", "gradient"})
_WITHOUT_COLOUR_OR_FACE = frozenset({"dimension", "duration", "number", "cubicBezier"})


def asked_of_person(
    design: Design, role: str, open_findings: Sequence[str], revision: str = ""
) -> Asked:
    """One role's questions, as a person gets them."""
    asked = Asked(role, design.roles[role].checks, open_findings, revision)
    if design.change is None:
        return asked
    has_spec = any(part.name == layout.SPEC for part in design.parts)
    moot = frozenset(_moot_checks(design.change.difference, has_spec))
    return asked._replace(is_of_change=True, moot=moot)


def _moot_checks(difference: Difference, has_spec: bool) -> Iterator[str]:
    """Yields the ids of the checks in `change_roles` on which nothing in a difference bears."""
    changes = difference.tokens
    if difference.theme_changes or any(file.what != "layout" for file in difference.files):
        return  # A setting or a theme may bear on anything.
    kinds = {kind for change in changes for kind in change.kinds}
    revalued = [change for change in changes if change.kinds != (Kind.ANNOTATED,)]
    types = {token.type for change in revalued for token in _versions(change)}
    bears_on = {
        "F2": bool(revalued),
        "F5": has_spec or any(token.description for c in changes for token in _versions(c)),
        "F6": len(changes) > 1 or any(len(change.details) > 1 for change in changes),
        "H2": bool(types - _ON_NO_SCALE),
        "H3": bool(types - _WITHOUT_COLOUR_OR_FACE),
        "H4": any(change.followers for change in changes),
        "H5": len(difference.themes) > 1,
        "H6": bool(kinds & _COMING_OR_GOING),
        "R2": bool(difference.pairs),
        "R3": bool(kinds & _NEWLY_NAMED) or not all(map(_keeps_its_unit, revalued)),
        "R4": any(targets(token.value) for c in revalued for token in _versions(c)),
        "R5": bool(difference.breaks),
        "R6": False,
    }
    yield from (check for check, is_borne_on in bears_on.items() if not is_borne_on)


def _versions(change: TokenChange) -> Iterator[Token]:
    """The token before and after, in each of the change's themes."""
    for pair in ((change.before, change.after), *change.elsewhere):
        yield from filter(None, pair)


def _keeps_its_unit(change: TokenChange) -> bool:
    """Whether it is a colour, or one amount in the same unit as before."""
    if change.token.type == "color":
        return True
    amounts = [token.value.data if token.value else None for token in _versions(change)]
    units = {each.unit if isinstance(each, Quantity) else None for each in amounts}
    return len(units) == 1 and None not in units
