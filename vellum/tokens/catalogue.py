"""Every rule of the tokens desk, for `vellum explain`, the app and the manual."""

from vellum.core import receipts
from vellum.core.rule import rules_in
from vellum.core.work import faults
from vellum.tokens.rules import contract, export, notation, review, writeup

RULES = rules_in(notation, contract, export, writeup, review, faults, receipts)
