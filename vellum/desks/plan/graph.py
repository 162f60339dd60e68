"""Which tasks wait for which."""

from collections.abc import Sequence

from vellum.desks.plan.outline import PlanTask


class TaskGraph:
    """The dependencies of tasks numbered 1..n, each of which depends only on earlier ones."""

    def __init__(self, tasks: Sequence[PlanTask]) -> None:
        self.tasks = tasks
        # Bit n is set if the task waits for task n. As bits, a long chain stays small.
        self._ancestors: dict[int, int] = {}
        self._wave_of: dict[int, int] = {}
        for task in tasks:
            ancestors = 0
            last_wave = 0
            for earlier in task.dependencies or ():
                ancestors |= self._ancestors[earlier] | (1 << earlier)
                last_wave = max(last_wave, self._wave_of[earlier])
            self._ancestors[task.number] = ancestors
            self._wave_of[task.number] = last_wave + 1

    @classmethod
    def of(cls, tasks: Sequence[PlanTask]) -> "TaskGraph | None":
        """Makes the graph. Returns None if a heading or a line of dependencies is at fault."""
        for number, task in enumerate(tasks, 1):
            if task.is_near_miss or task.number != number or task.dependencies is None:
                return None
            if any(earlier >= number for earlier in task.dependencies):
                return None
        return cls(tasks)

    def follows(self, later: int, earlier: int) -> bool:
        """Whether task `later` waits for task `earlier`, directly or through others."""
        return bool((self._ancestors[later] >> earlier) & 1)

    @property
    def waves(self) -> list[list[PlanTask]]:
        """The tasks in waves. Those of one may run side by side, once the earlier are done."""
        count = max(self._wave_of.values(), default=0)
        waves: list[list[PlanTask]] = [[] for _ in range(count)]
        for task in self.tasks:
            waves[self._wave_of[task.number] - 1].append(task)
        return waves

    def to_json(self) -> dict[str, object]:
        return {
            "tasks": [task.to_json() for task in self.tasks],
            "waves": [[task.number for task in wave] for wave in self.waves],
        }
