"""A value stays a value, whatever it looks like."""

from pathlib import Path

import pytest

from vellum.cli.parser import parse


@pytest.mark.parametrize("value", ["-x", "--", "-h", "--json", "-C", ""])
def test_a_value_after_two_dashes_or_an_equals_sign_is_no_option(value):
    args = parse(["import", f"--title={value}", "--", value])
    assert args.title == value
    assert args.source == Path(value)
    assert args.format == "text"


def test_two_dashes_may_follow_an_argument(book):
    assert book.run("bible new promise -- -Ring").code == 0
    assert "-Ring" in book.read("kb/promises/promise-ring.md")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("bible new -- -kind Ring", "invalid choice: '-kind'"),
        ("plan override-unverified -- 1 -x", "invalid int value: '-x'"),
        ("genre set -- horror -x", "Unrecognized arguments: -x."),
    ],
)
def test_a_refused_value_is_quoted_as_typed(book, line, complaint):
    done = book.run(line)
    assert done.code == 2
    assert complaint in done.err
