import random

import pytest

from tests.book.merging.editing import saved_by_libreoffice

_WORDS = "tide rope gull lamp oar mist stone bell net sail rain door salt wind keel fog reed ash"


def line(number, index):
    """Paragraph `index` of chapter `number`, which opens with a word such as `P2c`."""
    words = random.Random(number * 100 + index).choices(_WORDS.split(), k=14)
    return f"P{number}{chr(97 + index)} {' '.join(words)}."


@pytest.fixture
def bells(book):
    """Five chapters of twenty paragraphs, no two alike."""
    for number in range(1, 6):
        book.set_prose(number, "\n\n".join(line(number, index) for index in range(20)))
    return book


@pytest.fixture(params=["as saved", "through LibreOffice"])
def returned(request, tmp_path):
    """Saves an edited file, and gives the command that brings it back."""

    def save(file, name="draft (1).docx"):
        path = file.save(tmp_path / name)
        if request.param != "as saved":
            [path] = saved_by_libreoffice([path], tmp_path / "saved")
        return f"import {path.as_posix()!r} --update"

    return save
