import re
import runpy

import pytest

from tests.support import REPO

PAGES = [*sorted(REPO.glob("*.md")), *sorted((REPO / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", ["rules.md", "reference.md"])
def test_the_generated_pages_are_current(name):
    page = runpy.run_path(str(REPO / "docs/make_reference.py"))["pages"]()[name]
    assert (REPO / "docs" / name).read_text(encoding="utf-8") == page, "run docs/make_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("page", "top"), [("CONTRIBUTING.md", ""), ("docs/ARCHITECTURE.md", "vellum")]
)
def test_the_code_that_a_page_points_to_is_there(page, top):
    text = (REPO / page).read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", text)
    assert len(paths) > 10
    missing = {path for path in paths if not (REPO / top / path).exists()}
    assert missing <= {"state/", "vellum/"}  # A book's folder, and the top itself.
