"""Which tasks wait for which."""

from collections.abc import Sequence

from vellum.desks.plan.outline import PlanTask


class Graph:
    """For tasks numbered 1..n, each of which depends only on earlier ones."""

    def __init__(self, tasks: Sequence[PlanTask]) -> None:
        self.tasks = tasks
        self._ancestors: dict[int, int] = {}  # As bits, so that a long chain stays small.
        self.wave: dict[int, int] = {}
        for task in tasks:
            bits = 0
            for earlier in task.dependencies or ():
                bits |= self._ancestors[earlier] | 1 << earlier
            self._ancestors[task.number] = bits
            waves = (self.wave[earlier] for earlier in task.dependencies or ())
            self.wave[task.number] = max(waves, default=0) + 1

    @classmethod
    def of(cls, tasks: Sequence[PlanTask]) -> "Graph | None":
        """None while a heading or a line of dependencies is at fault."""
        for number, task in enumerate(tasks, 1):
            if task.is_near_miss or task.number != number or task.dependencies is None:
                return None
            if any(earlier >= number for earlier in task.dependencies):
                return None
        return cls(tasks)

    def follows(self, later: int, earlier: int) -> bool:
        return bool(self._ancestors[later] >> earlier & 1)

    @property
    def waves(self) -> list[list[PlanTask]]:
        """The tasks of one wave may run side by side, once the waves before it are done."""
        waves: list[list[PlanTask]] = [[] for _ in range(max(self.wave.values(), default=0))]
        for task in self.tasks:
            waves[self.wave[task.number] - 1].append(task)
        return waves

    def to_json(self) -> dict[str, object]:
        return {
            "tasks": [task.to_json() for task in self.tasks],
            "waves": [[task.number for task in wave] for wave in self.waves],
        }
