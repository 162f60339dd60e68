"""What an action tells the face that called it."""

from typing import NamedTuple

from vellum.core.checks.finding import Finding


class Outcome(NamedTuple):
    """What an action did: a message, the files that it wrote, and any findings."""

    message: str
    written: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    ok: bool = True
    """False when the action was done but leaves its gate shut."""
