"""Every rule of the plan desk, for `vellum explain`, the app and the manual."""

from vellum.core.rule import rules_in
from vellum.plan import header
from vellum.plan.rules import grammar, paths, review

RULES = rules_in(grammar, paths, review, header)
