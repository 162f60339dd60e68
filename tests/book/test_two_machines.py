"""Reads that were made side by side, in copies of one book."""

import subprocess
from datetime import UTC, datetime

import pytest

from tests.book.readers import answer, run, said_of
from tests.support import AXES, BETA, BLIND, JOURNAL, Project, chapter, tool

WEAK = "{voice: 7, structure: 7, depth: 7, specificity: 7, reader: 7}"


class TestTwoMachines:
    """Each gets a read without seeing the other's, and a sync tool then joins the journals."""

    @pytest.fixture
    def book(self, unadopted):
        return unadopted

    @pytest.fixture
    def both(self, book, monkeypatch):
        def both(theirs, ours):
            """Ours is the later, and its report is the one that is kept."""
            for year, read in ((2024, theirs), (2025, ours)):
                if book.path(JOURNAL).exists():
                    book.path(JOURNAL).rename(book.path(".vellum/theirs"))
                monkeypatch.setattr(
                    "vellum.core.system.times.now", lambda y=year: datetime(y, 6, 1, tzinfo=UTC)
                )
                read()
            book.append(JOURNAL, book.read(".vellum/theirs"))

        return both

    @pytest.mark.parametrize(
        ("subject", "theirs", "ours", "said"),
        [
            ("blind 4", ("LOST", AXES), "ENGAGED", ["read-verdict", "read-behind"]),
            ("blind 4", ("STALLED", AXES), "ENGAGED", ["read-verdict", "read-behind"]),
            ("blind 4", ("ENGAGED", WEAK), "ENGAGED", ["read-behind"]),
            ("beta", ("REVISE", AXES), "PASS", ["read-verdict", "read-behind"]),
            ("beta", ("PASS", WEAK), "PASS", ["beta-pass-rule", "read-behind"]),
            ("beta", ("PASS", AXES), "PASS", ["read-behind"]),
        ],
    )
    def test_a_models_first_verdict_stands(self, book, both, subject, theirs, ours, said):
        both(lambda: run(book, subject, *theirs), lambda: run(book, subject, ours))
        assert said_of(book, subject.split()[0]) == said

    def test_of_two_reports_that_open_it_the_later_is_only_behind(self, book, both):
        reports = []

        def read():
            run(book, "blind 4", "ENGAGED")
            reports.append(book.read(BLIND))

        both(read, read)
        assert said_of(book, "blind") == ["read-behind"]
        book.write(BLIND, reports[0])
        assert said_of(book, "blind") == []

    @pytest.mark.parametrize(
        ("subject", "verdicts"), [("blind 4", ("ENGAGED", "LOST")), ("beta", ("PASS", "REVISE"))]
    )
    def test_unless_the_other_shuts_the_gate(self, book, both, subject, verdicts):
        both(lambda: run(book, subject, verdicts[0]), lambda: run(book, subject, verdicts[1]))
        assert said_of(book, subject.split()[0]) == ["read-verdict"]

    @pytest.mark.parametrize(("score", "said"), [(8, []), (2, ["read-verdict"])])
    def test_an_answer_that_the_report_leaves_out(self, book, both, score, said):
        both(lambda: answer(book, "beta", "Cy", score), lambda: answer(book, "beta", "Bo", 9))
        assert said_of(book, "beta") == [*said, "read-behind"]
        book.append(chapter(2), "More.")
        assert said_of(book, "beta") == [*said, "read-stale", "read-behind"]


class TestWithGit:
    def git(self, project, *words):
        identity = (
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "core.autocrlf=true",
        )
        subprocess.run(
            [tool("git"), *identity, *words], cwd=project.root, check=True, capture_output=True
        )

    def commit(self, project):
        self.git(project, "add", "-A")
        self.git(project, "commit", "-m", "work")

    @pytest.fixture
    def clone(self, book, tmp_path):
        run(book, "blind 4", "ENGAGED")
        answer(book, "beta", "Ann", 8)
        self.git(book, "init", "-b", "main")
        self.commit(book)
        self.git(book, "clone", ".", str(tmp_path / "clone"))
        return Project(tmp_path / "clone")

    def merge(self, book, clone):
        self.commit(book)
        self.commit(clone)
        reports = {path: book.read(path) for path in (BLIND, BETA)}
        self.git(book, "pull", "--no-rebase", "--no-edit", "-X", "ours", str(clone.root), "main")
        book.edit(reports)  # The author settles the reports' conflicts in their own favour.

    def test_a_clone_passes_even_with_windows_line_ends(self, clone):
        assert "\r\n" in clone.read(chapter(4))
        assert [read["binding"] for read in clone.ok("provenance")["reads"]] == ["bound", "bound"]

    def test_two_clones_journals_merge(self, book, clone):
        answer(book, "beta", "Bo", 9)
        answer(clone, "beta", "Cy", 8)
        run(clone, "blind 2", "ENGAGED")
        self.merge(book, clone)
        book.ok("export build")
        book.ok("read restore beta")
        assert "readers: 3" in book.read(BETA)

    def test_of_two_concurrent_verdicts_the_one_that_shuts_wins(self, book, clone):
        run(clone, "blind 4", "LOST")
        answer(clone, "beta", "Cy", 2)
        run(book, "blind 4", "ENGAGED")
        answer(book, "beta", "Bo", 9)
        self.merge(book, clone)
        assert book.json("readiness").keys == [
            "reader:beta-revise",
            "reader:blind-chapter-04-lost",
        ]
        assert run(book, "blind 4", "ENGAGED").code == 1
        assert answer(book, "blind 4", "Di", verdict="ENGAGED").code == 0
