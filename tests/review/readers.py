"""Each kind of reader, in a project that is ready for it. The replies are model-written."""

import json
from collections.abc import Callable
from typing import NamedTuple

from tests.hooks.host import verdict
from tests.plan import plans
from tests.support import AXES, BETA, BLIND, Project, chapter, outline, small_book
from tests.team import designs as teams
from tests.tokens import designs


class Reader(NamedTuple):
    project: Project
    agent_type: str
    dispatch: str
    """The command that prints its prompt."""
    kind_reply: Callable[[str], str]
    unkind_reply: Callable[[str], str]
    """Each makes a reply from the prompt."""
    work_file: str
    forbidden_file: str
    """A file that would sway it: the author's plan, or what another reader said."""
    gate: str
    name: str
    """What `status` calls the work."""
    role: str
    """What `provenance` calls the reader."""
    run: str
    """The command that has a model give the review."""

    def prompt(self):
        return self.project.ok(self.dispatch)["prompt"]

    @property
    def journal(self):
        [path] = self.project.path(".vellum/journal").glob("*.jsonl")
        return path

    def events(self, name):
        """The data of each such event in the journal."""
        records = [json.loads(line) for line in self.journal.read_text().splitlines()]
        return [record["data"] for record in records if record["event"] == name]

    def kept(self, object_id):
        return self.project.read(f".vellum/objects/{object_id}").strip()


def blind_reader(root):
    book = small_book(root)
    book.path(BLIND).unlink()
    book.replace(chapter(4), "status: final", "status: draft")
    return Reader(
        book,
        "blind-reader",
        "read dispatch blind 4",
        lambda _: verdict("ENGAGED"),
        lambda _: verdict("LOST"),
        work_file=chapter(4),
        forbidden_file=outline(4),
        gate="readiness",
        name="The Ferry",
        role="blind 4",
        run="read run blind 4",
    )


def beta_reader(root):
    book = small_book(root)
    book.path(BETA).unlink()
    low = AXES.replace("8", "4")
    return Reader(
        book,
        "beta-reader",
        "read dispatch beta",
        lambda _: f"---\nverdict: PASS\naxes: {AXES}\nput_down_points: []\n---\n",
        lambda _: f"---\nverdict: REVISE\naxes: {low}\nput_down_points: []\n---\n",
        work_file=chapter(2),
        forbidden_file=BLIND,
        gate="readiness",
        name="The Ferry",
        role="beta",
        run="read run beta",
    )


def token_critic(root):
    studio = designs.Studio(root)
    studio.write_design()
    studio.ok(f"tokens start {designs.FOLDER} --request", designs.REQUEST)
    studio.pass_reviews((*designs.PROSPECTS, designs.FIDELITY, designs.RIGOR))
    return Reader(
        studio,
        designs.HARMONY,
        f"tokens dispatch {designs.HARMONY}",
        lambda _: designs.receipt(designs.HARMONY),
        lambda _: designs.receipt(designs.HARMONY, "REJECT"),
        work_file=designs.SPEC,
        forbidden_file=designs.evidence(designs.RIGOR),
        gate="tokens gate",
        name="2027-01-05-ferry",
        role=designs.HARMONY,
        run="tokens run panel",
    )


def plan_critic(root, appended=""):
    shop = plans.Workshop(root)
    shop.write_plan()
    if appended:
        shop.append(plans.PLAN, appended)
    shop.ok(f"plan start {plans.PLAN} --request", plans.REQUEST)
    shop.approve_as(plans.FEASIBILITY, plans.INTEGRATION)
    return Reader(
        shop,
        plans.COVERAGE,
        f"plan dispatch {plans.COVERAGE}",
        plans.answer,
        lambda prompt: plans.answer(prompt, "REJECT"),
        work_file=plans.PLAN,
        forbidden_file=plans.evidence(plans.FEASIBILITY),
        gate="plan gate",
        name=plans.NAME,
        role=plans.COVERAGE,
        run="plan run panel",
    )


def team_lens(root):
    return Reader(
        teams.Shop(root),
        "team-lens",
        "team dispatch tasks",
        lambda _: "proposals: {}\nissues: []",
        lambda _: "proposals: {}\nissues: [Too few gates]",
        work_file=teams.DESIGN,
        forbidden_file=f"{teams.HUB}/lenses/profiles.yaml",
        gate="team review",
        name="names",
        role="tasks",
        run="team run lenses",
    )


READERS = (blind_reader, beta_reader, token_critic, plan_critic, team_lens)
