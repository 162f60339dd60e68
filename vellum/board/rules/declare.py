"""How the board's rules are declared."""

from vellum.board.layout import DESK
from vellum.core.finding import Severity
from vellum.core.rule import DeskRules

ERROR, WARNING, NOTE = Severity.BLOCKER, Severity.WARNING, Severity.NOTE

board_rule = DeskRules(DESK)
