"""Going: agents/ is to import these from `guard.py`, and then `base.py` takes this name."""

from vellum.desks.guard import Assignment, Guard, Reply, Written

Desk = Guard
__all__ = ["Assignment", "Desk", "Reply", "Written"]
