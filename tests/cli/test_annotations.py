"""`--format github`."""

import json

import pytest

from tests.support import chapter
from tests.tokens.designs import TOKENS, Studio, token, tokens_text


def commands(text):
    return [line for line in text.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def test_a_books_finding_is_on_its_line_and_the_exit_code_is_kept(book):
    book.edit({"kb/characters/character-ada.md": ("alive\ndied-in: null", "deceased\ndied-in: 4")})
    plain = book.json("ledger check")
    done = book.run("ledger check --format github")
    line = plain.findings[0]["location"]["line"]
    assert done.code == plain.code == 1
    assert len(commands(done.out)) == len(plain.data["findings"])
    assert commands(done.out)[0].startswith(
        f"::warning file={chapter(5)},line={line},title=vellum dead-character::Ada "
    )


@pytest.mark.parametrize(
    ("folder", "words"),
    [("ui", "check"), ("ui/docs", "check"), (".", f"check ui/{TOKENS}"), ("ui/docs", "gate")],
)
def test_paths_are_from_the_top_of_the_repository(empty, folder, words):
    empty.path(".git").mkdir()
    studio = Studio(empty.path("ui"))
    studio.write_design()
    studio.write(TOKENS, tokens_text({"color.text.pale": token("color", "#eee")}))
    studio.ok(f"tokens start {TOKENS.rpartition('/')[0]} --request Ferry")
    done = empty.run(f"-C {folder} --format github tokens {words}")
    assert done.code == 1
    assert any(line.startswith(f"::error file=ui/{TOKENS},line=") for line in commands(done.out))


def test_no_text_of_the_users_becomes_a_command(empty):
    name = "a%0A\n::stop-commands::x\r\u2028::b ##[error]c"
    colors = {
        "surface": {"default": token("color", "#fff")},
        "text": {name: token("color", "#eee")},
    }
    empty.write("a,b.json", json.dumps({"color": colors}))
    done = empty.run("tokens check a,b.json --format=github")
    [line] = (line for line in done.out.split("\n") if commands(line))
    assert line.startswith("::error file=a%2Cb.json,line=1,title=vellum token.contrast-text::")
    assert "a%250A%0A::stop-commands::x%0D" in line
    assert "##[" not in done.out


def test_an_error_is_an_annotation_and_its_complaint_stays_text(empty):
    done = empty.run("tokens check --format github", "x\n::add-mask::y")
    assert (done.code, commands(done.err)) == (2, [])
    assert [line.partition("::There")[0] for line in commands(done.out)] == [
        "::error title=vellum cannot-run"
    ]
    assert commands(empty.run("nonsense --format github").out)[0].startswith("::error ")


def test_a_note_is_a_notice_and_a_file_outside_is_named_in_the_message(empty):
    empty.write("in.json", json.dumps({"a": token("color", "#fff")}))
    empty.write("repo/.git", "gitdir: elsewhere")
    done = empty.run("-C repo tokens check ../in.json --format github")
    [line] = commands(done.out)
    assert done.code == 0
    assert line.startswith("::notice title=vellum token.contrast-unchecked::../in.json:1: ")
