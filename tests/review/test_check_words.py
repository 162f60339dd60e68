"""A command's reply counts only if it gives back the check words."""

import re
from itertools import pairwise

import pytest

from tests.book.readers import issue, provenance, proving, python
from tests.review.long_works import LONG_WORKS, Model, long_beta, long_blind, paragraphs
from tests.review.readers import plan_critic, team_lens, token_critic
from tests.support import AXES
from vellum.review import check_words
from vellum.review.marking import Brief, marked
from vellum.review.proof import UnprovedError
from vellum.review.terminal_codes import without_codes

MARK = r"(?m)^CHECK WORD: (\w+)$"
BRIEF = Brief("Read this.\n", paragraphs("x", 110), "\nSay what you think.")


def run(reader, model):
    return reader.project.json(f"{reader.run} --command", model.command)


def witnessed(reader):
    return [done for done in reader.events("completed") if done["known_by"] == "witnessed"]


@pytest.mark.parametrize("make", LONG_WORKS)
def test_a_model_that_keeps_the_last_4096_tokens_is_refused_and_a_larger_one_counts(make, tmp_path):
    reader = make(tmp_path / "project")
    done = run(reader, Model(reader, tokens=4096))
    assert done.code == 2
    assert "the start of the text (up to " in done.out
    assert "context is too small" in done.out
    assert witnessed(reader) == []
    assert "never arrived" in reader.events("failed")[0]["cause"]

    model = Model(reader)
    run(reader, model)
    assert "check_words" not in reader.kept(witnessed(reader)[-1]["reply"])
    first, second = (re.findall(MARK, prompt) for prompt in model.prompts)
    assert len(first) == len(set(second)) == 12
    assert first != second


@pytest.mark.parametrize("make", [token_critic, plan_critic, team_lens])
def test_a_short_design_needs_no_words(make, tmp_path):
    reader = make(tmp_path / "project")
    model = Model(reader)
    run(reader, model)
    assert "CHECK WORD" not in model.prompts[0]
    assert witnessed(reader)


def test_a_person_gets_no_words(tmp_path):
    book = long_beta(tmp_path / "project").project
    assert not any("CHECK WORD" in book.read(path) for path in issue(book, "beta", "Sam"))


@pytest.mark.parametrize(
    "work",
    [BRIEF.work, BRIEF.work.replace("\n\n", " "), "潮が満ちて、また引いた。" * 2000],
    ids=["paragraphs", "one paragraph", "no spaces"],
)
def test_the_words_stand_before_after_and_evenly_among_a_text_that_is_whole(work):
    lines, _ = marked(BRIEF._replace(work=work), "seed")
    before, *stretches, after = re.split(r"(?m)^CHECK WORD: \w+$", "\n".join(lines))
    assert before.startswith("Read this.")
    assert after.strip().startswith("Say what you think.")
    assert "".join("".join(stretches).split()) == "".join(work.split())
    assert len(stretches) == 11
    assert all(0.5 < len(a) / len(b) < 2 for a, b in pairwise(stretches))


@pytest.mark.parametrize(
    ("missing", "complaint"),
    [
        ((), ""),
        ((5,), ""),
        ((0,), r"the start of the text \(up to 9%\)"),
        ((11,), r"the end of the text \(from 91%\)"),
        ((5, 6), r"the middle of the text \(36% to 64%\)"),
        ((2, 8), r"\(9% to 27%\) and the middle"),
        (range(12), "lists no check words"),
    ],
)
def test_the_first_the_last_and_all_but_one_between(missing, complaint):
    _, proof = marked(BRIEF, "seed")
    given = {word for index, word in enumerate(proof.words) if index not in missing}
    if complaint:
        with pytest.raises(UnprovedError, match=complaint):
            proof.require_words(given)
    else:
        assert proof.require_words(given) is None


def test_a_list_of_every_word_that_could_be_drawn_is_a_guess():
    _, proof = marked(BRIEF, "seed")
    drawn = check_words.drawn("other", "")
    with pytest.raises(UnprovedError, match="a guess"):
        proof.require_words({*proof.words, *(next(drawn) for _ in range(400))})


def test_no_word_is_one_of_the_texts_own_even_in_a_dictionary():
    drawn = check_words.drawn("other", "")
    dictionary = " ".join(next(drawn).title() for _ in range(600))
    _, proof = marked(Brief("", dictionary, ""), "seed")
    assert len(proof.words) > 2
    assert set(proof.words).isdisjoint(dictionary.lower().split())


@pytest.mark.parametrize("lists_them", [True, False])
def test_a_manuscripts_own_check_word_lines_neither_help_nor_harm(tmp_path, lists_them):
    reader = long_blind(tmp_path / "project")
    own = "\n\n".join(f"CHECK WORD: spy{letter}" for letter in "abcdefghijklmnopqrst")
    reader.project.set_prose(4, f"{paragraphs('a', 20)}\n\n{own}\n\n{paragraphs('b', 20)}")
    only_its_own = Model(reader, quirk="words = [w for w in words if w.startswith('spy')]")
    assert run(reader, only_its_own).code == 2
    assert "CHECK WORD: spyt" in only_its_own.prompts[0]
    quirk = "" if lists_them else "words = [w for w in words if not w.startswith('spy')]"
    assert run(reader, Model(reader, quirk=quirk)).code == 0


@pytest.mark.parametrize(
    "listing",
    [
        "check_words: [otter, quince]",
        "  check_words: [\n    \"Otter\",\n    'QUINCE',\n  ]",
        "**Check words:** otter, quince.",
        "- `check_words`: [“otter”, “quince”]",
        "check\\_words: [otter, quince]\r",
        "check_words:\n  - otter\n  - quince",
        "## Check Words\n\n1. **Otter**\n2. **Quince**",
        "Check words:\n* CHECK WORD: otter\n* CHECK WORD: quince",
        "check-words:\notter, quince",
    ],
)
def test_any_kind_of_list_is_read_and_the_rest_of_the_reply_is_kept(listing):
    reply = f"---\nverdict: LOST\n{listing}\nput_down_point: none\n---\n- Too slow\n"
    assert check_words.listed_in(reply) == {"otter", "quince"}
    rest = "---\nverdict: LOST\nput_down_point: none\n---\n- Too slow\n"
    assert check_words.without_list(reply) == rest


def test_words_that_are_only_mentioned_are_not_listed():
    reply = "I saw the check words go by.\nCHECK WORD: otter\n"
    assert check_words.listed_in(reply) == set()
    assert check_words.without_list(reply) == reply


UP_TO_CHAPTER_3 = "words = re.findall(r'(?m)^CHECK WORD: (\\w+)', seen[:seen.index('Mark c3n0')])"


@pytest.mark.parametrize(
    ("fields", "counts"),
    [
        ("verdict: REVISE\nstopped_at: ch 3", True),
        ("verdict: REVISE\nstopped_at: ch 2", True),
        ("verdict: REVISE\nstopped_at: ch 4", False),
        ("verdict: REVISE\nstopped_at: ch 40", False),
        ("verdict: REVISE\nstopped_at: none", False),
        ("verdict: PASS", False),
    ],
)
def test_a_reader_who_stopped_owes_the_words_up_to_that_place(tmp_path, fields, counts):
    reader = long_beta(tmp_path / "project")
    reply = f"---\n{fields}\naxes: {AXES}\n---\nNotes."
    done = run(reader, Model(reader, reply=reply, quirk=UP_TO_CHAPTER_3))
    assert done.code == (1 if counts else 2)
    assert len(witnessed(reader)) == int(counts)


def test_saying_that_it_stopped_is_no_way_to_pass_on_the_first_words(tmp_path):
    reader = long_beta(tmp_path / "project")
    reply = f"---\nverdict: PASS\naxes: {AXES}\nstopped_at: ch 1\n---\nNotes."
    assert run(reader, Model(reader, reply=reply, quirk="words = words[:1]")).code != 0
    assert not any(done["opens"] for done in witnessed(reader))
    assert not provenance(reader.project)["ok"]


def test_an_unkind_reply_that_fails_is_a_failed_try_but_is_shown(tmp_path):
    reader = long_blind(tmp_path / "project")
    done = run(reader, Model(reader, tokens=4096, reply=reader.unkind_reply("")))
    assert done.code == 2
    assert "It said LOST, which does not count." in done.out
    assert witnessed(reader) == []
    assert "It said LOST" in reader.project.json("provenance").out
    assert reader.events("failed")[0]["verdict"] == "LOST"
    assert reader.kept(reader.events("failed")[0]["reply"]) == reader.unkind_reply("").strip()


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("the slow harb\x1b[4D\x1b[K\nharbour scene", "the slow harbour scene"),
        ("the slow \x1b[K\nharbour", "the slow harbour"),
        ("\x1b[?25l\x1b[1mverdict\x1b[0m\x1b[K\nLOST\x1b]0;title\x07", "verdict\nLOST"),
    ],
)
def test_terminal_codes_are_undone(printed, meant):
    assert without_codes(printed) == meant


def test_a_reply_wrapped_by_ollama_counts_and_python_readers_get_utf_8(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    reader = long_blind(tmp_path / "project")
    reader.project.append(reader.work_file, "\n“Tōkyō,” she said.\n")
    reply = "---\nverdict: ENG\x1b[3D\x1b[K\nENGAGED\n---\nI liked Tōkyō."
    code = f"import sys; text = sys.stdin.read(); assert '\\u014d' in text; print({reply!a})"
    reader.project.ok(f"{reader.run} --command", python(f"{code}; {proving('text.encode()')}"))
    assert reader.kept(witnessed(reader)[0]["reply"]).endswith("ENGAGED\n---\nI liked Tōkyō.")


def test_a_read_of_the_changes_is_proved_too(tmp_path):
    reader = long_beta(tmp_path / "project")
    assert run(reader, Model(reader)).code == 0
    reader.project.append(reader.work_file, "\nThe gulls had all gone inland by then.\n")
    changes = reader._replace(run="read run changes")
    reply = "---\nverdict: OK\n---\nIt fits."
    done = run(changes, Model(changes, reply=reply, quirk="words = words[1:]"))
    assert done.code == 2
    assert "never arrived" in done.out
    run(changes, Model(changes, reply=reply))
    assert [each["verdict"] for each in witnessed(reader)] == ["PASS", "OK"]
