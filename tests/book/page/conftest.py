import pytest

from tests.book.page.phone import Phone


@pytest.fixture
def phone_with(browser):
    """Makes phones, each with its own storage. Any error or request of theirs fails the test."""
    phones = []

    def make(**options):
        phones.append(Phone(browser, **options))
        return phones[-1]

    yield make
    for each in phones:
        each.context.close()
    assert [trouble for each in phones for trouble in each.troubles] == []


@pytest.fixture
def phone(phone_with):
    return phone_with()
