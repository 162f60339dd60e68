"""Every rule of the team desk, for `vellum explain`, the app and the manual."""

from vellum.core.checks.rule import rules_in
from vellum.desks.team.rules import (
    common,
    contract,
    gaps,
    preflight,
    release,
    review,
    roster,
    workflow,
)

RULES = rules_in(contract, common, workflow, roster, gaps, preflight, review, release)
