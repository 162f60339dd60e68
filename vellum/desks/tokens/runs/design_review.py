"""A role's review of a design: what it is given to read."""

from collections.abc import Iterator

from vellum.core.storage import objects
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, PROSPECT
from vellum.review.recording import Dispatch
from vellum.review.rounds.prompts import block, blocks_in, prompt
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.revision import DIFFERENCE
from vellum.review.rounds.role_review import RoleReview


class DesignReview(RoleReview):
    """Writes a role's prompt: the sources, the reports due to it and, for a judge, the design."""

    def reports_to_read(self) -> list[Reviewer]:
        """The assay reads every prospect. The other roles read only the brief."""
        if self.reviewer.role.stage == ASSAY:
            return self.work.stage(PROSPECT)
        return [] if self.role == BRIEF else [self.work.reviewers[BRIEF]]

    def _texts(self) -> Iterator[tuple[str, str]]:
        """The title of each text that the role reads, and its id in the object store."""
        design = self.work
        for source in design.run.start.sources or ():
            yield f"source {source.name}", source.object
        for report in self.reports_to_read():
            if report.standing:
                yield f"the {report.role.name}'s report", report.standing.reply
        if self.judges:
            for part in design.run.seal.parts:
                yield design.path_of(part.name), part.object

    def text(self, sent: Dispatch) -> str:
        files = self.work.files
        blocks = (block(title, objects.fetch_text(files, kept)) for title, kept in self._texts())
        return prompt(self.reviewer, *blocks, *self.revision.sections(has_files=False))

    def work_in(self, text: str) -> slice:
        titles = [title for title, _ in self._texts()] or ["the user's request"]
        return blocks_in(text, titles[0], DIFFERENCE if self.revision.difference else titles[-1])

    def host_prompt(self, dispatch_id: str) -> str:
        design = self.work
        use = "read every file in it" if self.judges else "you need not read it"
        sources = design.run.start.sources or ()
        lines = (
            f"Paths are from {self.root.as_posix()}.",
            f"Design directory ({use}): {design.target}",
            *(f"Source {name}: {objects.FOLDER}/{kept}" for name, kept in sources),
            *(f"Report to read: {report.path}" for report in self.reports_to_read()),
            f"Evidence path: {self.reviewer.path}",
        )
        return prompt(self.reviewer, "\n".join(lines), *self.revision.sections(has_files=True))
