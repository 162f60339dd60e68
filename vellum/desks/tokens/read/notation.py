"""The rules on how tokens are written.

The reader finds these faults as it goes, and words each one. So a rule here only gives the fault
its id, its severity and its entry in the manual.
"""

from collections.abc import Iterator

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, Rule, rule
from vellum.desks.tokens.layout import DESK
from vellum.desks.tokens.model import TokenPlace

NotationRule = Rule[[Fault]]

_BLOCKER = Severity.BLOCKER


class Flaws:
    """Collects the findings of one reading."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []

    def add(
        self,
        broken: NotationRule,
        name: str,
        where: TokenPlace | Location,
        issue: str,
        fix: str,
        severity: Severity | None = None,
    ) -> None:
        """Adds a finding on the token or group `name`, or on the whole file if that is empty."""
        location = where.location(name) if isinstance(where, TokenPlace) else where
        subject = name or location.file.rpartition("/")[2]
        key = f"{broken.id}:{subject}"
        self.findings += broken(Fault(key, location, issue, fix, severity=severity))


@rule("token.json", DESK, _BLOCKER, dismissible=False)
def token_json(fault: Fault) -> Iterator[Fault]:
    """A token file or its config is missing, or is not one JSON object.

    A key given twice and NaN are errors too: other tools would silently keep one of the two
    values, which need not be the one that was checked.
    """
    yield fault


@rule("token.shape", DESK, _BLOCKER)
def token_shape(fault: Fault) -> Iterator[Fault]:
    """A member is neither a token nor a group, a token holds tokens, or a name holds `.{}`.

    A token is an object with `$value`; a group is an object that holds tokens and groups. An
    empty group with no description is a warning, and so is a description that is not text.
    """
    yield fault


@rule("token.type", DESK, _BLOCKER)
def token_type(fault: Fault) -> Iterator[Fault]:
    """A token has no type, or one that vellum does not know (a warning).

    A token has its own `$type`, or takes that of the token that it is an alias of, or of the
    nearest group. A type is never guessed from a value.
    """
    yield fault


@rule("token.alias", DESK, _BLOCKER)
def token_alias(fault: Fault) -> Iterator[Fault]:
    """An alias names a token that does not exist, or names a group.

    An alias is a whole value such as `"{color.text.default}"`, also inside a composite. If its
    target is in another file, name both files in one command.
    """
    yield fault


@rule("token.cycle", DESK, _BLOCKER)
def token_cycle(fault: Fault) -> Iterator[Fault]:
    """Aliases, or groups that extend one another, form a loop.

    The finding shows the loop. Give one of its tokens a value of its own.
    """
    yield fault


@rule("token.alias-type", DESK, _BLOCKER)
def token_alias_type(fault: Fault) -> Iterator[Fault]:
    """An alias and its target differ in type.

    A colour that points at a spacing is no colour. Point it elsewhere, or correct the type.
    """
    yield fault


@rule("token.color", DESK, _BLOCKER)
def token_color(fault: Fault) -> Iterator[Fault]:
    """A colour is not `#RGB`, `#RRGGBB`, `#RRGGBBAA` or a DTCG colour object.

    `open` also takes CSS colours and `{r, g, b}`. A hue of 360, and a `hex` that is not six digits
    or is another colour's, are warnings.
    """
    yield fault


@rule("token.dimension", DESK, _BLOCKER)
def token_dimension(fault: Fault) -> Iterator[Fault]:
    """A dimension is not a number with `px`, `rem`, `em` or `%`, or is out of range.

    A type size is above zero and a radius is not below it. It may be text or `{value, unit}`.
    `open` also takes bare numbers, sums, keywords and, with a warning, other CSS units.
    """
    yield fault


@rule("token.duration", DESK, _BLOCKER)
def token_duration(fault: Fault) -> Iterator[Fault]:
    """A duration is not a number, zero or more, with `ms` or `s`.

    It may be text or `{value, unit}`. `open` also takes sums.
    """
    yield fault


@rule("token.bezier", DESK, _BLOCKER)
def token_bezier(fault: Fault) -> Iterator[Fault]:
    """An easing curve is not four numbers with the first and third between 0 and 1.

    Browsers ignore any other curve. `open` also takes CSS easings, such as `ease-in`.
    """
    yield fault


@rule("token.font", DESK, _BLOCKER)
def token_font(fault: Fault) -> Iterator[Fault]:
    """A font family is not a name or a list of names, or a name is blank.

    List the fallbacks in order, and end with a generic family such as `serif`.
    """
    yield fault


@rule("token.number", DESK, _BLOCKER)
def token_number(fault: Fault) -> Iterator[Fault]:
    """A number is not numeric, or a font weight is neither 1 to 1000 nor a name such as `bold`.

    A number in quotes, such as `"1.75"`, is a warning.
    """
    yield fault


@rule("token.composite", DESK, _BLOCKER)
def token_composite(fault: Fault) -> Iterator[Fault]:
    """A member of a typography, shadow, border, transition, gradient or stroke is wrong.

    Each member is held to the rule for its own type. A missing or unknown one is a warning.
    """
    yield fault


@rule("token.unsupported", DESK, _BLOCKER)
def token_unsupported(fault: Fault) -> Iterator[Fault]:
    """A token uses something that can be neither worked out nor passed to CSS.

    That is a sum whose units do not go together, malformed CSS, a colour modifier that cannot be
    applied, or a `$ref` that leads outside the files. Correct it, or write the value that results.
    A keyword such as `inherit`, and a token marked for `open` under `strict`, are warnings.
    """
    yield fault
