"""A model that is too small for the text reads it in sittings."""

import re

import pytest

from tests.book.readers import provenance
from tests.review.long_works import LONG_WORKS, Model, long_beta
from tests.support import chapter

MARKS = r"Mark \w+ was set"


@pytest.fixture
def reader(tmp_path):
    return long_beta(tmp_path / "project")


def run(reader, model, words=2000):
    return reader.project.json(f"{reader.run} --context-words {words} --command", model.command)


def sittings(model):
    return [int(re.search(r"This is sitting (\d+)", prompt)[1]) for prompt in model.prompts]


def test_with_context_words_a_model_of_4096_tokens_reads_the_whole_book(reader):
    book, model = reader.project, Model(reader, tokens=4096)
    book.ok("config set readers.small.command", model.command)
    book.ok("config set readers.small.context_words 2000")
    book.ok("read run beta --reader small")
    read = provenance(book)
    assert (read["ok"], read["reader"]) == (True, "small")

    prompts = model.prompts
    text = "".join(book.read(chapter(number)) for number in range(1, 6))
    assert re.findall(MARKS, "".join(prompts)) == re.findall(MARKS, text)
    assert max(len(prompt.split()) for prompt in prompts) <= 2000
    assert ["verdict: <" in prompt for prompt in prompts] == [False] * (len(prompts) - 1) + [True]
    assert all(f"Note from run {n}." in prompts[-1] for n in range(len(prompts) - 1))


@pytest.mark.parametrize("make", LONG_WORKS)
def test_every_desk_has_sittings(make, tmp_path):
    reader = make(tmp_path / "project")
    model = Model(reader, tokens=4096)
    assert run(reader, model, 2500).code != 2
    assert len(model.prompts) > 2
    assert reader.events("completed")[-1]["known_by"] == "witnessed"
    assert reader.events("failed") == []
    assert reader.project.json("status").code == 0


def test_a_text_that_fits_takes_one_run(reader):
    model = Model(reader)
    assert run(reader, model, 20000).code == 0
    [prompt] = model.prompts
    assert "sitting" not in prompt


@pytest.mark.parametrize(
    ("quirk", "cause"),
    [
        ("sys.exit(3)", "exit code 3"),
        ("words = words[1:]", "never arrived"),
        ("reply = ''", "made no notes"),
    ],
)
def test_a_read_that_fails_in_a_sitting_goes_on_from_there(reader, quirk, cause):
    model = Model(reader, quirk=f"if run == 3: {quirk}")
    done = run(reader, model)
    assert done.code == 2
    assert "sitting 4 of" in done.out
    assert cause in done.out
    assert not provenance(reader.project)["ok"]
    assert run(reader, model).code == 0
    assert sittings(model)[:6] == [1, 2, 3, 4, 4, 5]
    assert "Note from run 2." in model.prompts[4]


def test_a_model_that_gets_its_part_but_loses_its_notes_is_refused(reader):
    quirk = "if run == 1: words = re.findall(r'CHECK WORD: (\\w+)', seen.split('END NOTES')[1])"
    done = run(reader, Model(reader, quirk=quirk))
    assert done.code == 2
    assert "sitting 2 of" in done.out


def test_a_reader_may_say_at_the_end_that_it_stopped_in_an_earlier_sitting(reader):
    reply = "---\nverdict: REVISE\nstopped_at: ch 2\n---\nToo slow."
    quirk = "if 'verdict: <' in seen: words = words[:1]"
    assert run(reader, Model(reader, reply=reply, quirk=quirk), 6000).code == 1
    assert [done["verdict"] for done in reader.events("completed")] == ["REVISE"]


def test_the_last_sitting_is_proved_too(reader):
    done = run(reader, Model(reader, quirk="if 'verdict: <' in seen: words = words[:-1]"))
    assert done.code == 2
    assert reader.events("completed") == []


@pytest.mark.parametrize("changed", ["text", "size", "command", "notes"])
def test_sittings_on_other_terms_are_not_taken_up(reader, changed):
    model = Model(reader, quirk="if run in (2, 3): sys.exit(3)")
    run(reader, model)
    if changed == "text":
        reader.project.append(chapter(5), "\nThe end.\n")
    elif changed == "command":
        model = Model(reader, quirk="if run == 3: sys.exit(4)")
    elif changed == "notes":
        reader.project.path(f".vellum/objects/{reader.events('sitting')[0]['notes']}").unlink()
    run(reader, model, 2100 if changed == "size" else 2000)
    assert sittings(model) == [1, 2, 3, 1]


def test_a_read_that_was_finished_is_not_taken_up(reader):
    model = Model(reader)
    run(reader, model, 9000)
    first = sittings(model)
    run(reader, model, 9000)
    assert len(first) > 1
    assert sittings(model) == first * 2


def test_notes_that_run_over_cannot_push_the_text_out(reader):
    quirk = "if 'verdict: <' not in seen: reply = 'First ' + 'and on ' * 3000 + 'last.'"
    model = Model(reader, tokens=4096, quirk=quirk)
    assert run(reader, model).code == 0
    assert max(len(prompt.split()) for prompt in model.prompts) <= 2000
    assert re.search(r"First and on .* last\.", model.prompts[-1])


def test_a_context_with_no_room_for_the_text_is_refused_before_anything_is_sent(reader):
    before = reader.project.snapshot()
    done = run(reader, Model(reader), 500)
    assert done.code == 2
    assert "leaves no room" in done.out
    assert reader.project.snapshot() == before


@pytest.mark.parametrize("typed", ["2,000", "lots", "0", "12"])
def test_the_setting_must_be_a_number_of_words(reader, typed):
    done = reader.project.run("config set readers.small.context_words", typed)
    assert done.code == 2
    assert "number of words" in done.err
