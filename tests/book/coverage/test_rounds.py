"""Whose verdict it is."""

import pytest

from tests.book.readers import fill, provenance, record, run
from tests.support import BETA, JOURNAL, chapter

REVISE, STALE, MISSING = ["beta-revise"], ["beta-stale"], ["beta-missing"]


def test_a_model_cannot_overrule_people(novel):
    novel.beta("Ann", 6)
    novel.beta("Ben", 6)
    novel.model("beta", "PASS")
    assert novel.shut_by() == REVISE


def test_a_model_cannot_veto_people(passed):
    passed.model("beta", "REVISE", more="put_down_points: ['chapter 2: slow']")
    assert passed.shut_by() == []


@pytest.mark.parametrize(("paragraphs", "opens"), [(20, False), (21, True)])
def test_models_decide_only_once_people_have_lapsed(novel, paragraphs, opens):
    novel.beta("Ann", 6)
    novel.insert(5, 3, paragraphs)
    novel.model("beta", "PASS")
    assert (novel.shut_by() == []) == opens


@pytest.mark.parametrize(("words", "shut_by"), [(1, REVISE), (50, REVISE), (51, [])])
def test_only_a_real_revision_drops_an_unkind_reader(novel, words, shut_by):
    novel.beta("Ann", 3)
    novel.reword(5, words)
    novel.beta("Ben", 9)
    assert novel.shut_by() == shut_by


def test_the_difference_is_the_larger_of_the_words_in_and_out(novel):
    novel.beta("Ann", 3)
    novel.cut(2, 0, 2)
    novel.insert(5, 0, 2)
    novel.beta("Ben", 9)
    assert novel.shut_by() == REVISE


def test_neither_matter_nor_a_move_drops_a_reader(novel):
    novel.beta("Ann", 3)
    novel.add_matter("epilogue", 600)
    novel.ok("chapter move 1 5")
    novel.beta("Ben", 9)
    assert novel.shut_by() == REVISE


def test_a_round_holds_a_read_that_is_near_the_present_text_only(novel):
    novel.beta("Ann", 3)
    novel.reword(4, 40)
    halfway = novel.get(5)
    novel.reword(5, 20)
    novel.beta("Ben", 9)
    assert novel.shut_by() == []
    novel.put(5, halfway)
    assert "beta-revise" in novel.shut_by()


def test_going_back_to_a_draft_takes_back_its_verdict(passed):
    passed.ok("snapshot good")
    passed.reword(2, 80)
    passed.beta("Ann", 4)
    passed.ok("snapshot bad")
    assert passed.shut_by() == REVISE
    passed.ok("snapshot restore good")
    assert passed.shut_by() == []
    passed.ok("undo")
    assert passed.shut_by() == REVISE


def test_a_later_answer_on_the_same_text_outlives_a_restore(passed):
    passed.ok("snapshot good")
    passed.beta("Ann", 4)
    passed.ok("snapshot restore good")
    assert passed.shut_by() == REVISE
    passed.path(BETA).unlink()
    assert passed.shut_by() == REVISE


def test_a_deleted_report_hides_no_pass(passed):
    passed.path(BETA).unlink()
    assert passed.shut_by() == []


@pytest.mark.parametrize(("first", "second", "shut_by"), [(4, 8, []), (8, 4, REVISE)])
def test_the_answer_to_the_later_packet_counts_whenever_it_comes(novel, first, second, shut_by):
    earlier = novel.send("beta", "Ann")
    novel.reword(1, 1)
    novel.beta("Ann", second)
    novel.receive("beta", "Ann", earlier, first)
    assert novel.shut_by() == shut_by


def test_one_person_has_one_voice(novel):
    novel.beta("Ann", 6)
    for _ in range(3):
        novel.beta("Ben", 8)
    assert novel.shut_by() == REVISE
    novel.beta("Cy", 10)
    assert novel.shut_by() == []


def test_one_answer_file_counts_once(novel):
    novel.beta("Ann", 6)
    form = fill(novel, novel.send("beta", "Catherine"), 8.5)
    record(novel, "beta", "Catherine", form)
    novel.json("read record beta --reader Katherine --yes", form)
    assert novel.shut_by() == REVISE


def test_asking_a_model_again_erases_nothing(novel):
    for verdict in ("REVISE", "REVISE", "REVISE", "PASS"):
        novel.model("beta", verdict)
    assert novel.shut_by() == REVISE
    novel.reword(1, 1)
    novel.model("beta", "PASS")
    novel.model("beta", "PASS", "two")
    assert "beta-revise" in novel.shut_by()
    novel.reword(2, 60)
    novel.model("beta", "PASS")
    assert novel.shut_by() == []


def test_only_a_commands_first_verdict_counts(novel):
    novel.model("beta", "PASS")
    novel.model("beta", "REVISE")
    assert novel.shut_by() == []
    novel.model("beta", "REVISE", "two")
    assert novel.shut_by() == REVISE


def test_two_commands_that_run_one_program_are_both_heard(novel):
    run(novel, "beta", "PASS")
    run(novel, "beta", "REVISE")
    assert novel.shut_by() == REVISE


def test_one_who_ran_out_of_time_gives_no_verdict_and_makes_no_round(novel):
    novel.beta("Ben", ran_out_at=2)
    assert novel.shut_by() == MISSING
    novel.model("beta", "PASS")
    assert novel.shut_by() == []
    novel.reword(5, 60)
    novel.beta("Ben", ran_out_at=2)
    assert novel.shut_by() == STALE


def test_packets_that_are_out_come_before_revising(novel):
    forms = [novel.send("beta", name) for name in ("Ann", "Ben", "Cy", "Dot", "Eve")]
    novel.receive("beta", "Ann", forms[0], 5)
    novel.receive("beta", "Ben", forms[1], ran_out_at=2)
    step = novel.json("status").data["next"][0]
    assert step["issue"].startswith("2 of 5 back")
    assert "Revise" not in step["fix"]


@pytest.mark.parametrize(("mark", "shut_by"), [(8, []), (7, REVISE)])
def test_an_overall_mark_of_8_passes_and_7_does_not(novel, mark, shut_by):
    novel.beta("Ann", overall=mark)
    assert novel.shut_by() == shut_by


def test_min_readers_counts_people_who_scored_in_this_round(passed):
    passed.configure(min_readers=2)
    passed.beta("Ann", 9)
    passed.model("beta", "PASS")
    passed.beta("Ben", stopped_at=5)
    assert passed.shut_by() == ["beta-too-few"]
    passed.beta("Cy", 8)
    assert passed.shut_by() == []
    passed.reword(1, 60)
    passed.beta("Cy", 8)
    assert passed.shut_by() == ["beta-too-few"]


def test_all_models_are_one_reader(novel):
    novel.configure(min_readers=2)
    novel.model("beta", "PASS")
    novel.model("beta", "PASS", "two")
    assert novel.shut_by() == ["beta-too-few"]


@pytest.mark.parametrize(("paragraphs", "shut_by"), [(20, []), (21, STALE)])
def test_reads_of_changes_do_not_keep_a_verdict_from_lapsing(passed, paragraphs, shut_by):
    passed.insert(2, 3, 15)
    passed.says("Ben", "changes", "OK")
    passed.insert(3, 3, paragraphs - 15)
    passed.json("read packet changes --reader Ben")
    if not shut_by:
        passed.says("Ben", "changes", "OK")
        assert provenance(passed)["binding"] == "extended"
    assert passed.shut_by() == shut_by


def test_a_text_that_is_near_has_not_lapsed_whatever_the_limit(passed):
    passed.configure(revision_limit=0.001)
    passed.reword(1, 30)
    assert passed.carries()
    passed.reword(2, 30)
    assert not passed.carries()


def on_two_machines(novel, here, there):
    """Does each from the same start, and brings the journals together as a sync program does."""
    start = novel.read(JOURNAL)
    there()
    theirs = novel.read(JOURNAL)
    novel.write(JOURNAL, start)
    here()
    novel.write(".vellum/journal/book (conflicted copy).jsonl", theirs)


@pytest.mark.parametrize("scores", [(9, 4), (4, 9)])
def test_of_a_persons_answers_on_two_machines_the_one_that_shuts_wins(passed, scores):
    on_two_machines(
        passed, lambda: passed.beta("Ann", scores[0]), lambda: passed.beta("Ann", scores[1])
    )
    assert passed.shut_by() == REVISE
    passed.beta("Ann", 8)
    assert passed.shut_by() == []


@pytest.mark.parametrize("verdicts", [("PASS", "REVISE"), ("REVISE", "PASS")])
def test_of_a_models_verdicts_on_two_machines_the_one_that_shuts_wins(novel, verdicts):
    novel.send("beta", "Ann")
    on_two_machines(
        novel, lambda: novel.model("beta", verdicts[0]), lambda: novel.model("beta", verdicts[1])
    )
    assert novel.shut_by() == REVISE


@pytest.mark.parametrize("verdicts", [("OK", "NOT-OK"), ("NOT-OK", "OK")])
def test_of_reads_of_changes_on_two_machines_the_one_that_shuts_wins(passed, verdicts):
    passed.reword(1, 5)
    on_two_machines(
        passed,
        lambda: passed.says("Ben", "changes", verdicts[0]),
        lambda: passed.says("Ben", "changes", verdicts[1]),
    )
    assert passed.shut_by() == STALE


def test_a_set_aside_does_not_reach_an_answer_from_another_machine(passed):
    passed.beta("Ben", 8)
    on_two_machines(
        passed,
        lambda: passed.ok("reader set-aside Ben --reason Kin"),
        lambda: passed.beta("Ben", 2),
    )
    assert passed.shut_by() == REVISE


def test_a_set_aside_leaves_out_only_what_was_answered_so_far(passed):
    passed.beta("Ben", 2)
    passed.json("reader set-aside Ben --reason Kin")
    assert passed.shut_by() == []
    assert "Kin" in passed.read("export/manifest.md")
    passed.json("reader restore Ben")
    assert passed.shut_by() == REVISE
    passed.json("reader set-aside Ben --reason Kin")
    passed.beta("Ben", 3)
    assert passed.shut_by() == REVISE


def test_a_gate_never_opens_on_nobody(passed):
    passed.json("reader set-aside Ann --reason Kin")
    assert passed.shut_by() == MISSING


def test_one_who_is_set_aside_covers_nothing(passed):
    passed.replace(chapter(1), ".\n\n", "!\n\n")
    passed.beta("Ben", 8)
    assert passed.shut_by() == []
    passed.json("reader set-aside Ben --reason Kin")
    assert passed.shut_by() == STALE


def test_two_spellings_that_are_joined_are_one_voice(novel):
    novel.beta("Ann", 6)
    novel.beta("Ben", 8.5)
    novel.beta("Mr Gray", 8.5)
    assert novel.shut_by() == []
    novel.json("reader rename 'Mr Gray' Ben")
    assert novel.shut_by() == REVISE
