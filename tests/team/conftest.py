import pytest

from tests.team.designs import Shop


@pytest.fixture
def shop(tmp_path):
    """A project with a sound workflow."""
    return Shop(tmp_path / "shop")


@pytest.fixture
def emitted(shop):
    shop.emit()
    return shop
