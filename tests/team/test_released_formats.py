"""What a released vellum stored of a team must open in every later one. Never regenerate one."""

import shutil
from pathlib import Path

import pytest

from tests.support import Project, tool
from tests.team.designs import DASHBOARD, DESIGN, TASKS


@pytest.fixture
def v1(tmp_path):
    sample = Path(__file__).with_name("released") / "v1"
    project = Project(Path(shutil.copytree(sample, tmp_path / "v1")))
    # Under its real name, a developer's own agent would load the sample's skills.
    project.path("dot-claude").rename(project.path(".claude"))
    return project


def test_its_lenses_choice_approval_and_promotion_still_hold(v1):
    review = v1.ok("team review")
    assert (review["status"], review["conflicts"][0]["chosen"]) == ("emitted", "profiles")
    assert [lens["state"] for lens in review["lenses"]] == ["witnessed"] * 3
    tool("bash")
    v1.ok("team gate spelling")


def test_its_files_are_still_known_as_vellums_own_and_keep_their_progress(v1):
    v1.ok("team emit")
    assert "✓ passed" in v1.read(DASHBOARD)
    v1.replace(DESIGN, "Edit, then", "Mend, then")
    v1.ok("team approve --waive-lenses Small")
    assert ".claude/agents/names-worker.md" in v1.ok("team emit")["written"]
    assert "status: done" in v1.read(TASKS)
