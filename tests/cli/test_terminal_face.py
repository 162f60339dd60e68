"""How the terminal asks, and shows progress where there is no terminal."""

from threading import Event

from vellum.cli import terminal_face
from vellum.cli.terminal_face import TerminalFace
from vellum.desks.book.reads.questionnaire import questions
from vellum.desks.book.reads.subject import BETA


def answering(monkeypatch, *typed):
    left = iter(typed)
    monkeypatch.setattr("builtins.input", lambda _: next(left))
    return TerminalFace().ask(questions(BETA))


def test_a_reader_who_stopped_is_asked_for_no_scores(monkeypatch):
    answers = answering(monkeypatch, "3", "2, 3", "Too slow.")
    given = {name: answer for name, answer in answers.items() if answer}
    assert given == {"stopped_at": "3", "put_down_points": "2, 3", "notes": "Too slow."}


def test_an_impossible_answer_is_asked_for_again(monkeypatch, capsys):
    answers = answering(monkeypatch, "", "", "", "11", *"78888", "", "")
    assert answers["voice"] == "7"
    assert capsys.readouterr().out.count("not one of the possible answers") == 1


def test_a_pipe_hears_of_a_program_now_and_then(capsys):
    with TerminalFace() as face:
        for seconds in range(1, 61):
            face.progress("Sam is reading (beta)", seconds)
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["Sam is reading (beta), 30 s", "Sam is reading (beta), 60 s"]


def test_a_pipe_hears_only_of_a_slow_step(monkeypatch):
    said, heard = [], Event()
    monkeypatch.setattr(terminal_face, "_log", lambda line: (said.append(line), heard.set()))
    with TerminalFace() as face:
        face.progress("Quick")
        monkeypatch.setattr(terminal_face, "_SLOW_STEP_SECONDS", 0)
        face.progress("Slow")
        heard.wait(60)
    assert said == ["Slow…"]
