"""The tokens desk, as the hooks see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from vellum.core import journal
from vellum.core.files import Files, inside
from vellum.core.gate import Check
from vellum.core.guard import Objection, Role, Write, is_under, told
from vellum.core.runs import Run, streams_of
from vellum.hooks.desk import Desk, Job, Reply, Unfinished, Written
from vellum.tokens import layout
from vellum.tokens.runs.roles import ROLES, STAGES

_WORKED_ON = "design runs worked on"
_READING, _SEARCHING = ("Read", "Grep", "Glob"), ("WebSearch", "WebFetch")
_GUIDE = """\
## Designs

A story becomes a look in a design directory: tokens.json, design-spec.md and references.md.
`vellum tokens gate` says what is due. For each role, run `vellum tokens dispatch ROLE` and give the
subagent of that name (or a general one) the printed prompt, adding nothing. vellum files the reply.

1. `vellum tokens start NAME --request TEXT`, with the user's own words. Add `--source PATH` for
   chapters or notes that the look should come from.
2. Dispatch `vein-reader` alone, then `color-prospector`, `type-prospector`, `layout-prospector`
   and `motion-prospector` together. Their reports are in .glm-hammer/evidence/design/prospect/.
3. Write the three files from those reports, with Write or Edit: a shell write breaks the seal.
   Every token has its own `$type`. `color.text`, `color.surface`, `color.accent` (the first two
   with a `default`), `typography.font`, `typography.size`, `spacing` and `radius` are required.
4. Dispatch `fidelity-critic`; when it approves, `harmony-critic` and `rigor-critic` together.
5. After a REJECT, revise and go back to 4. Any edit voids every approval. Three rejections
   deadlock the run, and only the user may continue it.
6. When the gate is open, show the user the summary that it prints, and ask once whether to go on
   to a plan. Yes is `vellum tokens approve`, then `vellum tokens handoff`; the plan lists
   design-spec.md and tokens.json as inputs (if state.json has `resume`, return to that instead).
   No is `vellum tokens decline`.

To stop and ask the user something, run `vellum tokens pause`. Never write a receipt yourself.
"""


class TokensDesk(Desk):
    def watched(self) -> Iterator[str]:
        yield from (layout.DESIGNS, journal.FOLDER)
        files = Files(self.root)
        for folder in {Run.load(files, s, STAGES).target for s in streams_of(files, layout.DESK)}:
            if inside(self.root, folder) and not is_under(folder, layout.DESIGNS):
                yield from (f"{folder}/{name}" for name in layout.SEALED)

    def generated(self) -> Mapping[str, str]:
        return {layout.HANDOFFS: "Change the design; `vellum tokens handoff` writes this."}

    def objections(self, write: Write) -> Iterable[Objection]:
        from vellum.tokens.runs.agents import objections

        return objections(write)

    def _works_on(self, stream: str) -> None:
        self.session.put(_WORKED_ON, sorted({*self.session.get(_WORKED_ON, []), stream}))

    def after_writes(self, written: Written) -> Iterator[str]:
        names = [path.rpartition("/")[2] for path in written.paths]
        for stream in map(journal.stream_of, names):  # It ran one of `vellum tokens`.
            if stream.startswith(f"{layout.DESK}_") and f"{stream}.jsonl" in names:
                self._works_on(stream)
        if any(name.casefold() in layout.SEALED for name in names):
            from vellum.tokens.runs.agents import after_writes

            for stream, lines in after_writes(
                self.root, written.paths, tracked=not written.by_shell
            ):
                self._works_on(stream)
                yield from lines

    def roles(self) -> Sequence[Role]:
        return [
            Role(
                name,
                f"{role.purpose} Give it exactly what `vellum tokens dispatch {name}` prints.",
                f"{role.instructions}\n",
                _READING if role.checks else (*_READING, *_SEARCHING),
                isolated=bool(role.checks),
            )
            for name, role in ROLES.items()
        ]

    def guide(self) -> str:
        return _GUIDE

    def job_for(self, agent_type: str, prompt: str) -> Job | None:
        if agent_type not in ROLES and layout.EVIDENCE not in prompt.replace("\\", "/"):
            return None
        from vellum.tokens.runs.host import launched

        if not (found := launched(self.root, agent_type, prompt)):
            return None
        stream, sent = found
        self._works_on(stream)
        return Job(sent.role, f"{stream} {sent.id}")

    def finished(self, job: Job, reply: Reply) -> Iterable[str] | None:
        from vellum.tokens.runs.host import replied

        if not job.ticket:
            return None
        stream, dispatch_id = job.ticket.split()
        outcome = replied(self.root, stream, dispatch_id, reply.texts, last=reply.last)
        return [*outcome.message.split("\n"), *map(told, outcome.findings)] if outcome else None

    def briefing(self) -> str:
        from vellum.tokens.runs.agents import briefing

        return briefing(Files(self.root))

    def prompted(self) -> None:
        if self.session.get(_WORKED_ON):
            from vellum.tokens.runs.agents import reset_stop_blocks

            reset_stop_blocks(self.root)

    def at_stop(self, blocked: int) -> Unfinished:
        streams = self.session.get(_WORKED_ON, [])
        if not streams:
            return Unfinished(())
        from vellum.tokens.runs.agents import MOST_STOP_BLOCKS, left_open

        lines, must_go_on = left_open(self.root, streams, blocked)
        return Unfinished(lines, MOST_STOP_BLOCKS if must_go_on else 0)

    def commit_checks(self, files: Files) -> Iterator[Check]:
        """A design may be committed half done, but not with a damaged record."""
        streams = (journal.load_journal(files, s) for s in streams_of(files, layout.DESK))
        damage = tuple(finding for stream in streams for finding in journal.journal_damaged(stream))
        yield Check("design.journal", "The designs' journals are whole", damage)


DESK = TokensDesk
