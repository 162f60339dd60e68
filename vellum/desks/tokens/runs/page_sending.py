"""Sends a design to a person, as one page for all the roles that they are to judge in."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.wording import as_typed, did_you_mean, listed, slug
from vellum.desks.tokens import layout
from vellum.desks.tokens.pages.asking import Asked
from vellum.desks.tokens.pages.review_page import ReviewCopy, review_page
from vellum.desks.tokens.runs.bearing import asked_of_person
from vellum.desks.tokens.runs.change import DesignChange
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF
from vellum.review import recording
from vellum.review.people import person_named
from vellum.review.rounds.handoff import chosen_folder
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.role_review import RoleReview, role_review


def send_page(
    root: Path, roles: Sequence[str], reader: str, out: Path | None, wanted: str | None
) -> tuple[Outcome, dict[str, object]]:
    """Journals a dispatch for each role (by default, all that are due), and writes the page.

    Returns the page's code, reader and roles too.
    """
    from uuid import uuid4

    person = person_named(reader)
    code = uuid4().hex[:8]
    with working_on(Design, root, wanted) as (change, design):
        design.require_live()
        reviews = [role_review(design, role) for role in _chosen(design, roles)]
        _dispatch(change, reviews, person, code)
        # The code keeps a later page from replacing one that has been sent.
        name = "-".join(filter(None, (slug(design.name)[:60], slug(person)[:40], code[:4])))
        page = review_page(_copy(design, reviews, person, code), f"{name}-answers.txt")
        folder = chosen_folder(root, out) or layout.PACKETS
        path = f"{folder}/{name}.html"
        change.create(path, page.encode(errors="replace"))
        if out is None and change.staged(f"{folder}/.gitignore") is None:
            change.write(f"{folder}/.gitignore", b"*\n")
    sent = [review.role for review in reviews]
    message = (
        f"Send {as_typed(f'{name}.html')} to {person}, to review as the {listed(sent)}. "
        "When their answers come back, run `vellum tokens record FILE`."
    )
    return Outcome(message, (path,)), {"page": code, "reader": person, "roles": sent}


def _chosen(design: Design, roles: Sequence[str]) -> list[str]:
    """The judges that were named, in the order of their stages."""
    judges = [name for name, role in design.roles.items() if role.checks]
    for role in roles:
        if role not in judges:
            fix = f"{did_you_mean(role, judges)}A page is for the {listed(judges, 'or')}."
            raise VellumError(f"There is no judge {role}.", fix)
    chosen = [judge for judge in judges if judge in roles] or design.due_judges
    if not chosen:
        raise VellumError("Every judge has approved the design as it is.", design.next_step)
    return chosen


def _dispatch(change: Change, reviews: Sequence[RoleReview], person: str, code: str) -> None:
    has_assay = any(review.reviewer.role.stage == ASSAY for review in reviews)
    for review in reviews:
        # The panel's answers still count only once the assay's have been recorded, and approve.
        review.checks_deferred = (f"design.{ASSAY}",) if has_assay else ()
        material = review.material(change, person, None)
        recording.dispatch(
            Recorder(change, review.stream),
            review.subject,
            review.role,
            material.seal,
            route=recording.Route.PACKET,
            reader=person,
            details={**material.details, "page": code},
        )


def _copy(design: Design, reviews: Sequence[RoleReview], person: str, code: str) -> ReviewCopy:
    texts = {part.name: part.text for part in design.parts}
    copy = ReviewCopy(
        code,
        design.name,
        person,
        design.run.request,
        design.report,
        [_asked(design, review) for review in reviews],
        texts.get(layout.SPEC, ""),
        _background(design, reviews, texts.get(layout.REFERENCES, "")),
    )
    change = design.change or _earlier_change(design)
    if change is None:
        return copy
    return copy._replace(
        difference=change.difference,
        since=change.baseline.name,
        is_change_alone=design.change is not None,
    )


def _asked(design: Design, review: RoleReview) -> Asked:
    difference, findings = review.revision
    still_open = [finding.text for finding in findings]
    return asked_of_person(design, review.role, still_open, difference)


def _background(design: Design, reviews: Sequence[RoleReview], references: str) -> dict[str, str]:
    """What these roles are given to judge the design by, by title."""
    texts = {"The design's references": references} if references else {}
    for part in design.parts:
        if design.path_of(part.name) == design.report.config.file:
            texts["The config"] = indent(part.text, "    ")
    for source in design.run.start.sources or ():
        texts[f"Source: {source.name}"] = objects.fetch_text(design.files, source.object)
    for report in (each for review in reviews for each in review.reports_to_read()):
        if report.standing:
            name = report.role.name
            title = "The brief" if name == BRIEF else f"Research: {name.partition('-')[0]}"
            texts[title] = report.reply(report.standing)
    return texts


def _earlier_change(design: Design) -> DesignChange | None:
    """The change since an earlier run's hand-off, if vellum still has its copy of that."""
    with suppress(UnreadableError):
        change = design.change_since_last_hand_off
        if change and not change.difference.is_empty:
            return change
    return None
