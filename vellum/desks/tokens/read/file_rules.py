"""The rules on how token files fit together. As in `notation`, the readers word each fault."""

from collections.abc import Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.tokens.layout import DESK


@rule("token.resolver", DESK, Severity.BLOCKER, dismissible=False)
def token_resolver(fault: Fault) -> Iterator[Fault]:
    """A resolver is not as DTCG 2025.10 lays down, or one of its sources is missing.

    It needs `version` and `resolutionOrder`. A set has `sources`; a modifier has `contexts`, of
    which its `default` is one. A `$ref` is a path from the resolver, a pointer, or both: an
    address on the web is never fetched. A set or a modifier that `resolutionOrder` leaves out is
    a warning, or an error if other tokens refer to what it holds.
    """
    yield fault


@rule("token.set", DESK, Severity.BLOCKER, dismissible=False)
def token_set(fault: Fault) -> Iterator[Fault]:
    """A Tokens Studio theme uses a set that is not there, or gives a set an unknown status.

    Without the set, the theme would quietly get the values that the set was to override.
    """
    yield fault


@rule("token.override", DESK, Severity.NOTE, dismissible=False)
def token_override(fault: Fault) -> Iterator[Fault]:
    """A later file overrides tokens of an earlier one.

    The note counts them. It is a warning if the two look like a light and a dark theme, of which
    only the later would be left, or if a token takes the place of a whole group, or the reverse.
    """
    yield fault


@rule("token.modes", DESK, Severity.WARNING, dismissible=False)
def token_modes(fault: Fault) -> Iterator[Fault]:
    """Tokens have other values under `$extensions`, which are neither checked nor exported.

    Under `open`, `mode` and `modes` become themes, unless the files have themes already. Primer's
    `org.primer.overrides` lean on a different palette file for each theme, so they apply only
    when `--theme` names one.
    """
    yield fault


@rule("token.figma", DESK, Severity.WARNING, dismissible=False)
def token_figma(fault: Fault) -> Iterator[Fault]:
    """Figma's export does not say what a variable is, or two collections use one name.

    Figma's numbers have no unit. One that is scoped to gaps, radii, sizes, strokes, effects or
    type metrics is a length in pixels. Any other is exported as a bare number, which CSS cannot
    use as a length. Give the variable a scope in Figma, and export it again. It also says
    where an opacity's scale was guessed, and where a collection was put in a group of its name.
    """
    yield fault
