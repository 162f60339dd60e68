"""The plan desk, as the hooks see it."""

from collections.abc import Iterable, Mapping

from vellum.core.storage import journal
from vellum.core.storage.files import is_under
from vellum.desks.guard import Written
from vellum.desks.plan import layout
from vellum.desks.plan.roles import KIND
from vellum.desks.rounds_guard import RoundsGuard

_GUIDE = """\
## Plans

An implementation plan is handed on when it parses, is sealed, and three critics have approved that
very text. `vellum plan gate` says what is due.

1. `vellum plan start NAME --request TEXT`, with the user's own words. After a design's hand-off,
   add `--design DIR`.
2. Explore the codebase first, with two to four subagents. Then, if you must, ask the user at most
   four questions, together, with the question tool.
3. Fill in the file that `start` made, with Write or Edit: a shell write breaks the seal. Keep its
   labels and headings as they are. Dependencies are `None` or `Task 1, Task 3`; two tasks that
   write one file must depend on each other; the last task is the Final Verification. Leave nothing
   undecided. `vellum plan check` lists every fault.
4. For `feasibility-critic`, `integration-critic` and `coverage-critic`, run `vellum plan dispatch
   ROLE` and give the subagent of that name the printed prompt, adding nothing.
   Start the three together. A prompt is good for one try. vellum files the replies.
5. After any REJECT, revise (dispute a finding under `## Critic Responses`) and run all three again.
   Any edit voids every approval. Rejected text is not judged again, in a new run or under a new
   name, unless the user runs `continue`. After three rejections, show them the findings and ask.
6. When the gate is open, show the user the summary that it prints, and ask once whether to
   implement. Yes is `vellum plan approve`, then `vellum plan handoff`; no is `vellum plan decline`.

To wait for the user, ask with the question tool, then run `vellum plan pause`. Once asked, they may
end the run UNVERIFIED, which is no pass, by sending just `glm-hammer override-unverified RUN_ID
GENERATION`; `vellum plan log` shows both. Never write a receipt yourself.
"""


class PlanGuard(RoundsGuard):
    """Reseals the plans that an agent writes, and notes its questions and the person's override."""

    KIND = KIND

    def watched(self) -> Iterable[str]:
        return (layout.PLANS, layout.EVIDENCE, journal.FOLDER, *self.targets_outside(layout.PLANS))

    def generated(self) -> Mapping[str, str]:
        return {layout.HANDOFFS: "Change the plan; `vellum plan handoff` writes this."}

    def resealed(self, written: Written) -> Iterable[tuple[str, list[str]]]:
        if all(is_under(path, journal.FOLDER) for path in written.paths):
            return ()
        from vellum.desks.plan.agents import after_writes

        return after_writes(self.root, written.paths, written.before, tracked=not written.by_shell)

    def guide(self) -> str:
        return _GUIDE

    def asked(self, *, has_explored: bool) -> Iterable[str]:
        from vellum.desks.plan.agents import question_asked

        return question_asked(self.root, self.worked_on, has_explored=has_explored)

    def heard(self, prompt: str) -> Iterable[str]:
        if layout.OVERRIDE_PHRASE not in prompt:
            return ()
        from vellum.desks.plan.agents import prompt_heard

        return prompt_heard(self.root, prompt)
