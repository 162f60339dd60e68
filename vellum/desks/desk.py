"""Going: agents/ is to import these from `guard.py`, and then `base.py` takes this name."""

from vellum.desks.guard import Guard, Written

Desk = Guard
__all__ = ["Desk", "Written"]
