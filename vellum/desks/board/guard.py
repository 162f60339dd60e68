"""The board desk, as the hooks see it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.storage.files import Files, is_under
from vellum.desks.board import layout
from vellum.desks.board.workspace import Workspace, workspaces_in
from vellum.desks.guard import Guard, Objection, Write, Written
from vellum.desks.session import Session

if TYPE_CHECKING:
    from vellum.desks.board.check import BoardCheck

_GUIDE = """\
## The board

Sources are evidence, ideas are the user's judgments, and output is what they add up to.
`vellum board status` says where it is and how it stands; `vellum board check` lists its faults.

- File evidence with `vellum board add-source TYPE TITLE --url URL --summary TEXT`.
- Record a judgment only when the user has made one, in their words: `vellum board add-idea TITLE
  --cites ID --summary TEXT`. If it contradicts an older idea, add `--conflicts ID`. Pick no side.
- After you edit an idea, output or the target, run `vellum board log PATH --delta 'old → new'
  --reason TEXT`. That also rebuilds the indexes and the canvas.
- Links run from output to ideas to sources, never in a loop, and never into board/.
- When a source changes, the ideas that cite it are flagged. Tell the user; never reword an idea to
  clear its flag.
- `archive`, `resolve`, `confirm`, `synced` and `assemble` are the user's decisions. Bring output up
  to date only when they ask. Never delete an idea, change a line of logs.md, or edit the canvas.
"""


class BoardGuard(Guard):
    """Guards the registry, the ledgers, the ideas and the canvas from an agent's writes."""

    @cached_property
    def _workspaces(self) -> list[Workspace]:
        return workspaces_in(Files(self.root))

    def watched(self) -> list[str]:
        return [layout.REGISTRY, *(workspace.folder for workspace in self._workspaces)]

    def generated(self) -> Mapping[str, str]:
        fix = "Change the board's Markdown; `vellum board canvas` draws it again."
        return {workspace.canvas or layout.CANVAS: fix for workspace in self._workspaces}

    def objections(self, write: Write) -> Iterator[Objection]:
        if is_under(write.path, layout.REGISTRY) and not write.is_done:
            yield Objection(f"{write.path} says what is guarded.", "`vellum board init` writes it.")
        for workspace in self._workspaces:
            if is_under(write.path, workspace.folder):
                from vellum.desks.board.agents import objections

                yield from objections(workspace, write)

    def after_writes(self, written: Written) -> Iterator[str]:
        from vellum.desks.board.agents import after_writes
        from vellum.desks.board.check import BoardCheck

        for workspace in self._workspaces:
            if any(is_under(path, workspace.folder) for path in written.paths):
                report = BoardCheck(workspace)
                yield from after_writes(report, written.paths, written.before)
                yield from self._behind(report)

    def _behind(self, report: "BoardCheck") -> Iterator[str]:
        """Tells the agent that the output is behind the ideas.

        It is said once for each sync, in whichever session comes to it first.
        """
        behind = report.history.behind
        folder = report.board.workspace.folder
        if behind and (behind.ideas or behind.target_changed):
            syncs = [entry.hash for entry in report.history.ledger.entries if entry.is_sync]
            memory = Session(self.root, "")
            key = f"said that {folder} is behind"
            if memory.get(key) != syncs:
                memory.put(key, syncs)
                yield f"In {folder}, {report.behind}. Tell the user; sync only if they ask."

    def guide(self) -> str:
        return _GUIDE

    def briefing(self) -> str:
        from vellum.desks.board.agents import briefing
        from vellum.desks.board.check import BoardCheck

        sections = []
        for workspace in self._workspaces:
            report = BoardCheck(workspace)
            sections.append("\n".join((briefing(report), *self._behind(report))))
        return "\n\n".join(sections)
