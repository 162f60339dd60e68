"""How the board's rules are declared."""

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import DeskRules
from vellum.desks.board.layout import DESK

ERROR, WARNING, NOTE = Severity.BLOCKER, Severity.WARNING, Severity.NOTE

board_rule = DeskRules(DESK)
