"""What a released vellum stored of a design and a plan must open, whole, in every later one.

Each folder in released/ is a project as that format version wrote it. Never regenerate one.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.plan.plans import COVERAGE, OUT
from tests.support import Project
from tests.tokens.designs import FOLDER

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def v1(tmp_path):
    return Project(Path(shutil.copytree(RELEASED / "v1", tmp_path / "v1")))


def test_its_design_run_still_holds(v1):
    gate = v1.ok("tokens gate")
    assert (gate["status"], gate["assay"]["round"], gate["findings"]) == ("approved", 2, [])
    v1.ok("tokens handoff")
    v1.ok(f"plan start another --design {FOLDER} --request x")


def test_its_plan_run_goes_on_with_the_id_that_it_gave_out(v1):
    v1.write("app.py", "")  # The plan modifies it, and the sample leaves it out.
    assert v1.json("plan gate").data["critics"]["approved"] == 2
    v1.ok(f"plan record {COVERAGE} --reader Sam review.md")
    v1.ok("plan approve")
    v1.ok("plan handoff")
    manifest = json.loads(v1.read(f"{OUT}/manifest.json"))
    assert (manifest["generation"], manifest["rounds"]) == (1, {"panel": 2})
    assert manifest["design"] == FOLDER
