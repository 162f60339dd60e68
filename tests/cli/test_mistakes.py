"""A beginner's slips on the command line each get the way out."""

import shlex

import pytest

from tests.support import Project
from vellum.core.wording import as_typed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chapter finalise --all", "There is no command chapter finalise. Did you mean finalize?"),
        ("export", "Follow export with build"),
        ("export --epub", "Follow export with build"),
        ("import My draft.docx", 'in quotes, "like this". See `vellum import --help`'),
        ("snapshot second draft", "in quotes"),
        ("board assemble --yes", "--yes. See `vellum board assemble --help`"),
        ("read packet beta --reader Zoë Ann", "If Ann is part of a name, put the whole name in"),
    ],
)
def test_a_slip_gets_the_way_out(empty, line, words):
    empty.ok("init")
    done = empty.run(line)
    assert done.code == 2
    assert words in done.err


@pytest.mark.parametrize("line", ["status", "readiness", "board status"])
def test_someone_just_above_their_work_is_sent_into_it(empty, line):
    assert "Start " in empty.run(line).err
    empty.ok("init", "Zoë's book")
    Project(empty.path("Zoë's book")).ok("board init")
    assert """Go into its folder first: `cd "Zoë's book"`.""" in empty.run(line).err


@pytest.mark.parametrize("word", ["a-b", "José María", "it's", 'a"b', "$(x) `y`", "a;b", "a\\"])
def test_a_word_of_a_command_stays_one_word(word):
    assert shlex.split(as_typed(word)) == [word]
    assert "$" not in word or as_typed(word).startswith("'")
