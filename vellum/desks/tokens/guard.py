"""The tokens desk, as the hooks see it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from vellum.core.storage import journal
from vellum.core.storage.files import Files, inside, is_under
from vellum.desks.guard import Objection, Write, Written
from vellum.desks.rounds_guard import RoundsGuard
from vellum.desks.tokens import layout
from vellum.desks.tokens.places import exported, places_of
from vellum.desks.tokens.runs.roles import KIND
from vellum.review.rounds.runs import Run
from vellum.review.rounds.streams import streams_of

_GUIDE = """\
## Designs

A story becomes a look in a design directory: tokens.json, design-spec.md and references.md.
`vellum tokens gate` says what is due. For each role, run `vellum tokens dispatch ROLE` and give the
subagent of that name the printed prompt, adding nothing. vellum files the reply.

1. `vellum tokens start NAME --request TEXT`, with the user's own words. Add `--source PATH` for
   chapters or notes that the look should come from.
2. Dispatch `vein-reader` alone, then `color-prospector`, `type-prospector`, `layout-prospector`
   and `motion-prospector` together. Their reports are in .glm-hammer/evidence/design/prospect/.
3. Write the three files from those reports, with Write or Edit: a shell write breaks the seal.
   Every token has its own `$type`. `color.text`, `color.surface`, `color.accent` (the first two
   with a `default`), `typography.font`, `typography.size`, `spacing` and `radius` are required.
4. Dispatch `fidelity-critic`; when it approves, `harmony-critic` and `rigor-critic` together.
5. After a REJECT, revise and go back to 4. Any edit voids every approval. Three rejections
   deadlock the run, and only the user may continue it. The same goes for judging a rejected
   design again unchanged, in a new run or under a new name.
6. When the gate is open, show the user the summary that it prints, and ask once whether to go on
   to a plan. Yes is `vellum tokens approve`, then `vellum tokens handoff`; the plan, begun with
   `--design`, cites design-spec.md and tokens.json (if state.json has `resume`, return to that
   instead). No is `vellum tokens decline`.
7. After a hand-off, edit the tokens and go back to 4: the judges see only the change, which
   `vellum tokens diff` shows. When they approve, the user's `vellum tokens ship` hands it off.

Tokens that exist already are reviewed where they are: `vellum tokens start --in-place PATH…
--request TEXT`. They need no spec or references, and only the user may `waive` the prospects. Edit
them with Write or Edit, never their exports. `vellum tokens verify` says whether all is handed off.

To stop and ask the user something, run `vellum tokens pause`. Never write a receipt yourself.
"""


class TokensGuard(RoundsGuard):
    """Holds an agent to the order of a design's run, and reseals what it writes."""

    KIND = KIND

    @cached_property
    def _runs(self) -> list[Run]:
        """Every run, oldest first."""
        files = Files(self.root)
        return [Run.load(files, each, KIND.stages) for each in streams_of(files, KIND.desk)]

    @cached_property
    def _in_place(self) -> list[str]:
        """The files and folders of the tokens that are reviewed in place."""
        newest = {run.key: run for run in self._runs}
        places = dict.fromkeys(place for run in newest.values() for place in places_of(run))
        return [place for place in places if inside(self.root, place)]

    def watched(self) -> Iterator[str]:
        yield from (layout.DESIGNS, layout.EVIDENCE, journal.FOLDER)
        folders = {run.target for run in self._runs if not run.start.in_place}
        for folder in folders:
            if inside(self.root, folder) and not is_under(folder, layout.DESIGNS):
                yield from (f"{folder}/{name}" for name in layout.SEALED)
        yield from self._in_place

    def generated(self) -> Mapping[str, str]:
        places = (layout.HANDOFFS, *exported(Files(self.root), self._runs))
        return dict.fromkeys(places, "Change the design; `vellum tokens handoff` writes this.")

    def objections(self, write: Write) -> Iterator[Objection]:
        from vellum.desks.tokens.agents import objections

        yield from objections(write)
        yield from super().objections(write)

    def resealed(self, written: Written) -> Iterable[tuple[str, list[str]]]:
        names = (path.rpartition("/")[2].casefold() for path in written.paths)
        in_place = (is_under(path, place) for path in written.paths for place in self._in_place)
        if not (any(name in layout.SEALED for name in names) or any(in_place)):
            return ()
        from vellum.desks.tokens.agents import after_writes

        return after_writes(self.root, written.paths, tracked=not written.by_shell)

    def guide(self) -> str:
        return _GUIDE
