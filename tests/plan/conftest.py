import pytest

from tests.plan.plans import CRITICS, PLAN, REQUEST, Workshop


@pytest.fixture
def shop(tmp_path):
    """A sound plan, with no run yet."""
    project = Workshop(tmp_path / "shop")
    project.write_plan()
    return project


@pytest.fixture
def opened(shop):
    shop.ok(f"plan start {PLAN} --request", REQUEST)
    return shop


@pytest.fixture
def approved(opened):
    opened.approve_as(*CRITICS)
    opened.ok("plan approve")
    return opened


@pytest.fixture
def check(empty):
    """`check(text)` runs on a file outside any project, beside an app.py."""
    empty.write("app.py", "")

    def run(text, verb="check"):
        empty.write("plan.md", text)
        return empty.json(f"plan {verb} plan.md")

    return run
