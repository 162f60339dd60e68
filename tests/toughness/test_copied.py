"""A project that was copied without its hidden `.vellum/` is told so."""

import pytest

from tests.toughness.writers import WRITERS

MISSING = "the hidden folder .vellum/ is missing"


def after(line, folder):
    """The project in which the writer whose command begins so has done its work."""
    writer = next(writer for writer in WRITERS if writer.line.startswith(line))
    project = writer.start(folder / "project")
    writer.prepare(project)
    project.ok(writer.line)
    return project


@pytest.mark.parametrize(
    ("work", "gate"),
    [
        ("read run beta", "readiness"),
        ("read run beta", "status"),
        ("tokens approve", "tokens gate"),
        ("plan approve", "plan gate"),
    ],
)
def test_it_names_the_folder_and_bringing_that_back_mends_it(tmp_path, work, gate):
    project = after(work, tmp_path)
    project.path(".vellum").rename(tmp_path / "left-behind")
    said = project.run(gate).out
    assert MISSING in said
    assert "Copy the hidden folder" in said
    (tmp_path / "left-behind").rename(project.path(".vellum"))
    done = project.run(gate)
    assert done.code == 0
    assert "hidden folder" not in done.out


def test_work_that_is_not_the_newest_is_told_too(tmp_path):
    project = after("tokens approve", tmp_path)
    project.ok("plan start another --request x")
    project.path(".vellum").rename(tmp_path / "left-behind")
    assert MISSING in project.run("tokens gate").out


def test_an_emitted_team_whose_approval_was_left_behind(tmp_path):
    project = after("team emit", tmp_path)
    project.path(".vellum").rename(tmp_path / "left-behind")
    refused = project.run("team emit")
    assert refused.code == 1
    assert MISSING in refused.out
    assert MISSING in project.run("status").out


def test_a_book_is_still_told_after_a_command_has_made_a_new_folder(tmp_path):
    book = after("read run beta", tmp_path)
    book.path(".vellum").rename(tmp_path / "left-behind")
    book.ok("snapshot first")
    assert "Copy the hidden folder" in book.run("readiness").out


def test_a_snapshot_that_was_left_behind(book, tmp_path):
    book.ok("snapshot first")
    book.path(".vellum").rename(tmp_path / "left-behind")
    assert "Copy the hidden folder" in book.run("snapshot restore first").err
