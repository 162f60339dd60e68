"""A role's review of a design: what it is given to read."""

from collections.abc import Iterator

from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, PROSPECT
from vellum.review.access import Access
from vellum.review.recording import Dispatch
from vellum.review.rounds.prompts import block, blocks_in, prompt
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.revision import DIFFERENCE
from vellum.review.rounds.role_review import RoleReview


class DesignReview(RoleReview):
    """Writes a role's prompt: the sources, the reports due to it and, for a judge, the design."""

    work: Design

    def reports_to_read(self) -> list[Reviewer]:
        """The assay reads every prospect, and the other roles the brief, unless that is waived."""
        if self.judges and self.work.waiver:
            return []
        if self.reviewer.role.stage == ASSAY:
            return self.work.stage(PROSPECT)
        return [] if self.role == BRIEF else [self.work.reviewers[BRIEF]]

    @property
    def _reads_listing(self) -> bool:
        """Whether it is given the tokens as a listing, and not the files."""
        return self.judges and self.work.in_place is not None

    @property
    def _listing_file(self) -> str:
        return f"{objects.FOLDER}/{digest(self.work.listing)}"

    def require_due(self, change: Change) -> None:
        super().require_due(change)
        if self._reads_listing:
            objects.keep(change, self.work.listing)

    def access(self, sent: Dispatch) -> Access:
        access = super().access(sent)
        return access._replace(work=[self._listing_file]) if self._reads_listing else access

    def _texts(self) -> Iterator[tuple[str, str]]:
        """The title of each text that the role reads, and the text."""
        design = self.work
        files = design.files
        for source in design.run.start.sources or ():
            yield f"source {source.name}", objects.fetch_text(files, source.object)
        for report in self.reports_to_read():
            if report.standing:
                yield (
                    f"the {report.role.name}'s report",
                    objects.fetch_text(files, report.standing.reply),
                )
        if self._reads_listing:
            yield f"the tokens of {design.name}", design.listing
        elif self.judges:
            for part in design.run.seal.parts:
                yield design.path_of(part.name), objects.fetch_text(files, part.object)

    def text(self, sent: Dispatch) -> str:
        blocks = (block(title, text) for title, text in self._texts())
        return prompt(self.reviewer, *blocks, *self.revision.sections(has_files=False))

    def work_in(self, text: str) -> slice:
        titles = [title for title, _ in self._texts()] or ["the user's request"]
        return blocks_in(text, titles[0], DIFFERENCE if self.revision.difference else titles[-1])

    def host_prompt(self, dispatch_id: str) -> str:
        design = self.work
        sources = design.run.start.sources or ()
        lines = (
            f"Paths are from {self.root.as_posix()}.",
            *self._where_it_is(),
            *(f"Source {name}: {objects.FOLDER}/{kept}" for name, kept in sources),
            *(f"Report to read: {report.path}" for report in self.reports_to_read()),
            f"Evidence path: {self.reviewer.path}",
        )
        return prompt(self.reviewer, "\n".join(lines), *self.revision.sections(has_files=True))

    def _where_it_is(self) -> Iterator[str]:
        design = self.work
        if not design.in_place:
            use = "read every file in it" if self.judges else "you need not read it"
            yield f"Design directory ({use}): {design.target}"
            return
        paths = ", ".join(design.in_place.paths)
        yield f"Token files of run {design.run.id} (you need not read them): {paths}"
        if self.judges:
            yield f"The tokens, resolved (read all of it): {self._listing_file}"
