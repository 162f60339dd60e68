import pytest

from tests.board.boards import small_board


@pytest.fixture
def desk(tmp_path):
    return small_board(tmp_path / "novel")
