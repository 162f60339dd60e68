"""Every rule of the board desk, for `vellum explain`, the app and the manual."""

from vellum.core.checks.rule import rules_in
from vellum.desks.board.rules import cards, links, record, styles

RULES = rules_in(cards, links, record, styles)
