"""The name `vellum` on the package index belongs to someone else."""

import re

import pytest

from tests.support import REPO

BY_NAME = re.compile(
    r"""\b(?:install|add|uvx|pipx run)\s+(?:--?[\w-]+\s+)*["'`]?vellum(?![\w/.-])"""
)


@pytest.mark.parametrize("line", ['pip install "vellum[pdf]"', "pipx install --force vellum"])
def test_the_pattern_finds_such_advice(line):
    assert BY_NAME.search(line)


def test_nothing_tells_anyone_to_install_by_that_name():
    sources = (path for path in (REPO / "vellum").rglob("*") if path.suffix != ".pyc")
    paths = [
        *REPO.glob("*.md"),
        *(REPO / "docs").rglob("*.md"),
        *filter(lambda p: p.is_file(), sources),
    ]
    assert [path.name for path in paths if BY_NAME.search(path.read_text(encoding="utf-8"))] == []
