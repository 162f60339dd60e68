"""Three plans from the glm-hammer project."""

import json
from collections import Counter
from hashlib import sha256

from tests.support import shared
from vellum.desks.plan.baseline import canonical
from vellum.desks.plan.draft import PlanDraft
from vellum.desks.plan.outline import PlanText

HARDENING = "plans/2026-07-12-harness-hardening-execution.md"


def checked(project, name):
    done = project.json("plan check", shared(name))
    assert done.code == 1
    assert all(f["fix"] and f["location"]["line"] for f in done.findings)
    return done


def test_sound_tasks_with_no_header(empty):
    baseline = json.loads(shared("plans/harness-hardening.baseline.json").read_bytes())
    assert sha256(canonical(baseline).encode()).hexdigest().startswith("a8dc9228ab4f91bc8d5d6e7a")
    draft = PlanDraft(
        empty.root, PlanText("plan.md", shared(HARDENING).read_text("utf-8")), baseline
    )
    failed = {finding.technique for check in draft.checks for finding in check.failures}
    assert failed == {"plan.header", "plan.strategy", "plan.final"}

    for path in baseline:
        empty.write(path, "")
    finished = checked(empty, HARDENING)
    assert (finished.data["tasks"], finished.data["paths"]) == (7, 94)
    assert set(finished.techniques) == {*failed, "plan.path-transition"}


def test_loosely_written_tasks(empty):
    name = "plans/2026-07-06-shader-effects-survey.md"
    done = checked(empty, name)
    starts = [t.heading.number for t in PlanText("", shared(name).read_text("utf-8")).tasks]
    assert not {"plan.header", "plan.strategy"} & {*done.techniques}
    for rule in ("plan.dependencies", "plan.file", "plan.steps"):
        lines = (f["location"]["line"] for f in done.findings if f["technique"] == rule)
        assert {sum(start <= line for start in starts) for line in lines} == {1, 2, 3, 4, 5, 6}


def test_tasks_under_the_wrong_heading(empty):
    done = checked(empty, "plans/2026-07-05-legendary-smith-reskin.md")
    blockers = Counter(f["technique"] for f in done.findings if f["severity"] == "blocker")
    assert blockers == {"plan.tasks": 6}
