"""An agent's edits that give or take what is the author's to give or take."""

import re
import shutil

import pytest

from tests.hooks.host import chapter_text, draft
from tests.hooks.test_commands import hidden
from tests.support import chapter, prose
from vellum.desks.book.prose.kept_words import loses_most, share_kept

FINAL = chapter(3)
OTHER = "\n\n".join(f"Bram twice counted the {n} grey gulls and crossed Ada." for n in range(24))


def question(said):
    assert said.kind == "ask", said
    return said.data["hookSpecificOutput"]["permissionDecisionReason"]


def restores(text):
    return re.findall(r"`vellum (snapshot restore [^`]+)`", text)


def cut(book, first, last, path=FINAL):
    return book.read(path).replace("\n\n".join(prose(3).split("\n\n")[first:last]), "")


@pytest.mark.parametrize(
    ("old", "new", "share"),
    [
        ("a b c d e f", "A b, c d\ne f.", 1),
        ("a b c d e f", "d e f a b c", 1),
        ("a b c d e f", "f e d c b a", 0),
        ("a b c a b c", "a b c", 0.5),
        ("Yes.", "No.", 0),
        ("", "a", 1),
        ("她走过了桥去", "她走过", 0.5),
    ],
)
def test_the_share_of_words_kept(old, new, share):
    assert share_kept(old, new) == share
    assert loses_most(old, new) is (share < 0.5)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("draft", "revised", "pass"),
        ("draft", "accepted", "ask"),
        ("draft", "final", "ask"),
        ("accepted", "final", "ask"),
        ("accepted", "draft", "ask"),
        ("final", "accepted", "ask"),
        ("final", "revised", "ask"),
        ("final", "", "ask"),
    ],
)
def test_a_change_of_status_by_every_way_of_writing(book, host, old, new, kind):
    book.write(FINAL, chapter_text(3, old))
    assert host.may_edit(FINAL, f"status: {old}", f"status: {new}").kind == kind
    assert host.may_run(f"cat > {FINAL} <<'EOF'\n{chapter_text(3, new)}EOF").kind == kind
    assert host.may_run(f"sed -i 's/status: {old}/status: {new}/' {FINAL}").kind == kind
    found = hidden(host, lambda: book.write(FINAL, chapter_text(3, new)))
    assert (found.kind == "block") is (kind == "ask")


def test_a_new_chapter_is_not_born_final(book, host):
    draft(book, 6)
    book.path(chapter(6)).unlink()
    assert "makes chapter 6 final" in question(host.may_write(chapter(6), chapter_text(6, "final")))


@pytest.mark.parametrize(
    "text",
    ["x", chapter_text(3, "final", OTHER), chapter_text(3, "final", f"<!-- {prose(3)} -->\n\nx")],
    ids=["x", "as long", "commented out"],
)
def test_the_copy_that_is_named_outlasts_the_cache(book, host, text, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "lost"))
    earlier = book.read(FINAL)
    [restore] = restores(question(host.may_write(FINAL, text)))
    host.write(FINAL, text)
    shutil.rmtree(tmp_path / "lost")
    book.ok(restore)
    assert book.read(FINAL) == earlier


@pytest.mark.parametrize("text", ["x", "---\ntitle: [\n---\n", None])
def test_a_hidden_loss_is_reported_with_a_lasting_copy(book, host, text):
    earlier = book.read(FINAL)
    said = hidden(host, lambda: book.write(FINAL, text) if text else book.path(FINAL).unlink())
    book.ok(*restores(said.data["systemMessage"]))
    assert book.read(FINAL) == earlier


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("echo x > {}", "ask"),
        ("date | tee {}", "ask"),
        ("truncate -s 0 {}", "ask"),
        ("sed -i '12,$d' {}", "ask"),
        ("sed -i 's/Ada.*//' {}", "ask"),
        ("sed -n -i 's/grey/red/' {}", "ask"),
        ("sed -i -e '12,$d' -e 's/grey/red/' {}", "ask"),
        ("sed -i 's/final/done/' {}", "ask"),
        ("rm {}", "ask"),
        ("sed -i 's/grey/red/g' {}", "pass"),
        ("date | tee -a {}", "pass"),
        ("echo x >> {}", "pass"),
    ],
)
def test_a_command_that_may_empty_it(book, host, command, kind):
    said = host.may_run(command.format(FINAL))
    assert said.kind == kind
    assert len(restores(said.out)) == (kind == "ask")


def test_a_draft_may_be_rewritten_unasked_and_is_kept_once(book, host):
    book.ok("chapter reopen 3")
    assert host.may_write(FINAL, chapter_text(3, body=OTHER)).kind == "pass"
    assert host.may_run(f"echo x > {FINAL}").kind == "pass"
    host.write(FINAL, cut(book, 0, 2))
    host.write(chapter(2), book.read(chapter(2)) + "\nAnd then it rained.\n")
    assert len(book.ok("snapshot list")["snapshots"]) == 1


def test_small_cuts_add_up_against_the_accepted_text(book, host):
    accepted = book.read(FINAL)
    for first in (0, 6):
        assert host.may_write(FINAL, cut(book, first, first + 6)).kind == "pass"
        host.write(FINAL, cut(book, first, first + 6))
    assert host.may_write(FINAL, book.read(FINAL) + "\nMore.\n").kind == "pass"
    latest = book.read(FINAL)
    asked = question(host.may_write(FINAL, cut(book, 12, 15)))
    assert "earlier changes keep only" in asked
    host.write(FINAL, cut(book, 12, 15))
    assert host.may_write(FINAL, cut(book, 15, 16)).kind == "pass"  # The author has allowed that.
    for restore, text in zip(restores(asked), (latest, accepted), strict=True):
        book.ok(restore)
        assert book.read(FINAL) == text


@pytest.mark.parametrize("by_command", [True, False])
def test_accepting_it_again_starts_the_count_afresh(book, host, by_command):
    host.write(FINAL, cut(book, 0, 10))
    assert host.may_write(FINAL, cut(book, 10, 14)).kind == "ask"
    book.ok("chapter reopen 3")
    if by_command:
        book.ok("chapter finalize 3")
    else:
        host.edit(FINAL, "status: revised", "status: final")
    assert host.may_write(FINAL, cut(book, 10, 14)).kind == "pass"


def test_the_count_follows_a_chapter_that_moves(book, host):
    host.write(FINAL, cut(book, 0, 10))
    book.ok("chapter remove 1")
    assert host.may_write(chapter(2), cut(book, 10, 14, chapter(2))).kind == "ask"


def test_one_snapshot_serves_many_questions(book, host):
    for command in ("rm manuscript/chapters/*.md", f"echo x > {FINAL}"):
        assert host.may_run(command).kind == "ask"
    assert len(book.ok("snapshot list")["snapshots"]) == 1


def test_if_no_copy_can_be_kept_the_write_is_refused(book, host):
    shutil.rmtree(book.path(".vellum/objects"))
    book.write(".vellum/objects", "in the way")
    said = host.may_edit(FINAL, "status: final", "status: draft")
    assert said.kind == "refuse"
    assert "No copy could be kept" in said.out + said.err


@pytest.mark.parametrize(
    ("path", "old", "new", "kind"),
    [
        (FINAL, "word-target: none", "word-target: 240", "ask"),
        (FINAL, "word-count: 240", "word-count: 241", "pass"),
        ("kb/story.md", "author:", "genre: mystery\nauthor:", "ask"),
        ("kb/story.md", "The Ferry", "The Boat", "pass"),
    ],
)
def test_other_fields_that_have_a_command_of_the_authors(book, host, path, old, new, kind):
    assert host.may_edit(path, old, new).kind == kind


@pytest.mark.parametrize("harm", ["delete", "alter", "remove all"])
def test_harm_to_the_kept_objects_is_reported(book, host, harm):
    assert host.vellum("snapshot take one").kind == "pass"
    kept = next(book.path(".vellum/objects").iterdir())
    assert hidden(host, kept.touch).kind == "pass"
    acts = {
        "delete": kept.unlink,
        "alter": lambda: kept.write_text("x"),
        "remove all": lambda: shutil.rmtree(kept.parent),
    }
    said = hidden(host, acts[harm])
    assert said.kind == "block"
    assert ".vellum/objects/: The command deleted or altered" in said.data["systemMessage"]


def test_the_way_back_outlasts_a_renumbering(host, book):
    gutted = chapter_text(3, "final", body="x")
    promised = re.search(r"`vellum (snapshot restore [^`]+)`", host.may_write(FINAL, gutted).out)[1]
    host.write(FINAL, gutted)
    book.ok("chapter insert 1")
    book.append(FINAL, "An edit to what was the second.")

    assert "Chapter 4 has lost most" in host.send("Stop").data["systemMessage"]
    assert "Nothing was restored" in book.run("snapshot restore before-agent-1 3").err
    book.ok(promised)

    assert prose(3) in book.read(chapter(4))
    assert "An edit to what was the second." in book.read(FINAL)


def test_the_author_is_shown_at_once_what_their_yes_has_cost(host, book):
    shown = host.write(FINAL, chapter_text(3, "final", body="x")).data["systemMessage"]
    assert re.search(r"Chapter 3 has lost most of its words: 0 of \d+ are left", shown)
    assert "snapshot restore before-agent-1 then:3" in shown
    later = host.write(chapter(2), book.read(chapter(2)) + "More.\n")
    assert "lost most" not in later.out
