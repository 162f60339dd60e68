"""Every rule of the plan desk, for `vellum explain`, the app and the manual."""

from vellum.core.checks.rule import rules_in
from vellum.desks.plan import header
from vellum.desks.plan.rules import grammar, paths, review, wording

RULES = rules_in(grammar, paths, review, wording, header)
