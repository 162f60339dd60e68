"""Every rule of the tokens desk, for `vellum explain`, the app and the manual."""

from vellum.core.checks.rule import rules_in
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.rules import contract, export, review, writeup
from vellum.review.rounds import faults, receipts

RULES = rules_in(notation, contract, export, writeup, review, faults, receipts)
