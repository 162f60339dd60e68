import pytest

from tests.book.coverage.novel import write_novel


@pytest.fixture
def novel(tmp_path):
    """Nobody has read it, and no chapter is pivotal."""
    return write_novel(tmp_path / "novel")


@pytest.fixture
def passed(novel):
    """Ann has read it all, and passed it."""
    novel.beta("Ann", 8)
    return novel


@pytest.fixture
def pivotal(tmp_path):
    """Nobody has read it, and chapter 4 is pivotal."""
    return write_novel(tmp_path / "novel", pivotal=4)
