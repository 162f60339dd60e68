"""What an editor, and meanwhile the author, may do to a manuscript that was sent out."""

import pytest

from tests.book.importing.test_other_programs import returned
from tests.support import chapter


def test_a_count_comes_back_whole(book):
    book.set_prose(2, "He counted the bells.\n\nOne.\n\nTwo.\n\nThree.\n\nThen he ran for it.")
    assert book.ok(returned(book, lambda document, paragraphs: None))["files"] == []


@pytest.mark.parametrize(("line", "number"), [("Chapter 2\nTide 2", 2), ("The Ferry", 1)])
def test_a_comment_on_a_heading_or_the_title_is_kept(book, line, number):
    def edit(document, paragraphs):
        document.add_comment(paragraphs[line].runs, "Too plain?", author="Editor")

    book.set_prose(number, "# Low Water\n\nAda ran down to the quay.")
    command = returned(book, edit)
    done = book.ok(command)
    assert done["findings"] == []
    assert done["files"] == [
        {"file": chapter(number), "change": "changed", "inserted": 0, "deleted": 0}
    ]
    assert "Too plain? -->" in book.read(chapter(number))
    assert book.ok(command)["files"] == []
