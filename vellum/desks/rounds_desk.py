"""What the desks that review in rounds, tokens and plan, do alike."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from vellum.desks.base import Desk

if TYPE_CHECKING:
    from vellum.review.rounds.work import Work


class RoundsDesk(Desk):
    @staticmethod
    @abstractmethod
    def work_kind() -> "type[Work]":
        """Imports the class of its work."""
