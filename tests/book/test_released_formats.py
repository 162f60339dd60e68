"""What a released vellum stored must open, whole, in every later one.

Each folder in released/ is a book as that format version wrote it. Never regenerate one.
"""

import shutil
from pathlib import Path

import pytest

from tests.book.readers import answer
from tests.support import BETA, Project

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def v1(tmp_path):
    return Project(Path(shutil.copytree(RELEASED / "v1", tmp_path / "v1")))


def test_its_seals_carries_and_tries_still_hold(v1):
    reads = v1.json("provenance").data["reads"]
    assert [(read["records"], read["binding"], read["history"]) for read in reads] == [
        (["stamp", "witnessed"], "bound", ["LOST", "ENGAGED"]),
        (["transcript"], "carried", ["ENGAGED"]),
        (["attested"], "carried", ["PASS"]),
    ]
    assert [read["ok"] for read in reads] == [False, True, True]


def test_a_lost_that_a_second_try_had_replaced_stands_until_a_person_reads(v1):
    assert v1.json("readiness").keys == ["reader:blind-chapter-01-lost"]
    answer(v1, "blind 1", "Ann", verdict="ENGAGED")
    v1.ok("readiness")


def test_its_dismissal_genre_and_export_still_hold(v1):
    assert v1.ok("wordcount")["genre"] == "tiny"
    assert v1.json("export verify").keys == ["reader:blind-chapter-01-lost"], "no file differs"


def test_an_answer_to_one_of_its_packets_is_still_taken(v1):
    v1.ok("read record beta --reader 'Reader B' answers.md")
    assert "score: 8.5" in v1.read(BETA)


def test_the_notes_of_its_reads_are_listed_at_their_passages(tmp_path):
    book = Project(Path(shutil.copytree(RELEASED / "v1-notes", tmp_path / "v1")))
    notes = book.ok("notes list")["notes"]
    assert [
        (note["reader"], note["text"][:16], note["chapter"], note["now"]) for note in notes
    ] == [
        ("Ann", "Better on a seco", None, ""),
        ("Ann", "too many gulls", 1, ""),
        ("Bo", "Change 1, in Cha", 1, "the longest way round"),
        ("Ann", "I tripped on “me", 2, "mended the lamp"),
        ("python3", 'I liked "counted', 2, "counted them again"),
    ]
    # Decisions are stored by id, so these may never change.
    assert [note["id"] for note in notes] == ["49q54h", "rtgvn2", "5qfp3k", "64c3zr", "qxp7bs"]
