"""Every rule of the board desk, for `vellum explain`, the app and the manual."""

from vellum.board.rules import cards, links, record, styles
from vellum.core.rule import rules_in

RULES = rules_in(cards, links, record, styles)
