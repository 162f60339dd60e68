from typing import NamedTuple

import pytest

from tests.support import Project
from vellum.desks.book.model.book import Book


class Brought(NamedTuple):
    project: Project
    data: dict

    @property
    def book(self):
        return Book.at(self.project.root)

    @property
    def headings(self):
        return [" | ".join(filter(None, (c["label"], c["title"]))) for c in self.data["chapters"]]

    @property
    def parts(self):
        return [chapter["part"] for chapter in self.data["chapters"]]

    def body(self, number=1):
        return self.book.chapters[number].document.body.strip()


@pytest.fixture
def bring(tmp_path):
    """Imports a path, or text under a file name, and insists that every word is accounted for."""

    def run(source, name="draft.txt", options=""):
        if isinstance(source, str):
            (tmp_path / name).write_text(source, encoding="utf-8")
            source = tmp_path / name
        project = Project(tmp_path / f"imported-{len(list(tmp_path.iterdir()))}")
        data = project.ok(f"import {options}", source)
        words = dict(data["words"])
        assert words.pop("source") == sum(words.values())
        assert words["chapters"] == Book.at(project.root).words
        return Brought(project, data)

    return run
