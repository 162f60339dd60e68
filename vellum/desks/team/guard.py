"""The team desk, as the hooks see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.storage.files import Files, is_under
from vellum.desks.guard import Ability, AgentDefinition, Guard, Objection, Write, Written
from vellum.desks.team import layout
from vellum.desks.team.layout import LENS_AGENT
from vellum.desks.team.manifest import EmitManifest, load_manifest

if TYPE_CHECKING:
    from vellum.review.protocol import Review

_LENS = AgentDefinition(
    LENS_AGENT,
    "Reviews a team's design through one lens. Give it exactly the prompt that "
    "`vellum team dispatch LENS` prints.",
    "Your prompt names one file. It holds a design, your lens and the form of your reply. Read all "
    "of it, and open nothing else. Your last message is your report; vellum files it.\n",
    (Ability.READ,),
    isolated=True,
)
_GUIDE = """\
## Teams

No agent file of a team is written until the person has approved its design. `vellum team review`
says what is due.

1. `vellum team new NAME --archetype team|workflow` starts a contract and a design. Fill in the
   contract first. `vellum team discover` lists the gates, agents and skills that exist, and
   `vellum team check` every fault.
2. For each lens that `vellum team review` names, run `vellum team dispatch LENS` and give a
   `team-lens` subagent the printed prompt, adding nothing. Start the three together. Any edit to
   the design means all three again. A rejected design, or one on which a lens has findings, is not
   sent again unchanged, under any name: `vellum team run --again` is the person's.
3. Choosing between lenses, accepting a preflight warning and `vellum team approve` are the
   person's. After the approval, run `vellum team emit`.
4. `vellum team gate` runs the design's gates. Finish a draft skill where it is, and tick only what
   is true; `vellum team promote` is the person's.
"""


class TeamGuard(Guard):
    """Guards the lenses' reports and the emitted files, and connects a lens to its review."""

    @cached_property
    def _files(self) -> Files:
        return Files(self.root)

    @cached_property
    def _manifests(self) -> dict[layout.Hub, EmitManifest]:
        hubs = map(layout.Hub, layout.hub_names(self._files))
        return {hub: load_manifest(self._files, hub) for hub in hubs}

    def watched(self) -> Iterator[str]:
        yield from (layout.HUBS, layout.DOCS, layout.AGENTS)
        for hub, manifest in self._manifests.items():
            drafts = (path.split("/")[-2] for path in manifest.files if is_under(path, hub.drafts))
            names = (f"{hub.team}-team", f"{hub.team}-workflow", *filter(layout.is_slug, drafts))
            yield from (f"{layout.SKILLS}/{name}" for name in names)

    def generated(self) -> Mapping[str, str]:
        """Returns each emitted file that an agent must not edit, with what to do instead."""
        fixes = {}
        for hub, manifest in self._manifests.items():
            if manifest.is_foreign:
                continue
            for path in (*manifest.files, hub.manifest):
                if hub.is_definition(path) or path in hub.projections:
                    fixes[path] = f"Change the design; `vellum team emit {hub.team}` writes this."
        return fixes

    def objections(self, write: Write) -> Iterable[Objection]:
        """Objects only to writes among lenses, agents and skills, and to an approved design."""
        prefixes = (f"{layout.AGENTS}/{hub.team}-" for hub in self._manifests)
        may_be_emitted = write.path.casefold().startswith((*prefixes, f"{layout.SKILLS}/"))
        if not may_be_emitted and not write.path.casefold().endswith((".yaml", ".yml")):
            return ()
        from vellum.desks.team.agents import objections

        return objections(write)

    def after_writes(self, written: Written) -> Iterable[str]:
        if not any(path.endswith((".yaml", ".yml", "/status.json")) for path in written.paths):
            return ()
        from vellum.desks.team.agents import after_writes

        return after_writes(self.root, written.paths)

    def roles(self) -> Sequence[AgentDefinition]:
        return (_LENS,)

    def guide(self) -> str:
        return _GUIDE

    def copies_of(self, role: str) -> Iterable[str]:
        """A writers' room has its own copy of each of the book's readers."""
        return (f"{hub.team}-{role}" for hub in self._manifests)

    def advice(self, text: str, *, can_witness: bool) -> str:
        from vellum.review.advice import for_a_command, for_subagents

        return (for_subagents if can_witness else for_a_command)(text, "team", {"lenses": ()})

    def review_for(self, agent_type: str, prompt: str) -> "Review | None":
        if agent_type != _LENS.name and "Lens dispatch:" not in prompt:
            return None
        from vellum.desks.team.reviewers import review_for

        return review_for(self._files, prompt)

    def review_of(self, stream: str, subject: str) -> "Review | None":
        from vellum.desks.team.reviewers import review_of

        return review_of(self._files, stream, subject)

    def briefing(self) -> str:
        from vellum.desks.team.agents import briefing

        return briefing(self._files)
