"""Random edits, reads, carries and restores, held against a plain model of the rules.

Set VELLUM_TEST_SEEDS to a range such as 0-200 to try more histories.
"""

import os
import random
import re
import shlex
import shutil
from itertools import count

import pytest

from tests.book.coverage.novel import Novel, start_novel
from tests.book.coverage.plain_rules import Paragraph, PlainRules, flat

SEEDS = range(*map(int, os.environ.get("VELLUM_TEST_SEEDS", "10-12").split("-")))
STEPS = 20
PEOPLE = ("Ann", "Ben", "Cy")
WORDS = 24
"""In a paragraph. Only the first eight are ever changed, so it can always be recognised."""


class History:
    """Does each thing both to a real book and to the model."""

    def __init__(self, root, seed, *, has_pivotal=False):
        self.chance, self.log = random.Random(seed), []
        self.novel, self._ids = start_novel(root), count()
        text = tuple(tuple(self._paragraph() for _ in range(8)) for _ in range(4))
        self.rules = PlainRules(text)
        self._has_pivotal = has_pivotal
        self._snapshots = []
        self._cuttings = []
        for number, paragraphs in enumerate(text, 1):
            is_pivotal = has_pivotal and number == 2
            self.novel.add_chapter(number, _typed(paragraphs), is_pivotal=is_pivotal)

    def _paragraph(self):
        return Paragraph(next(self._ids), tuple(self.novel.words(WORDS)))

    def step(self):
        acts = {
            self.reword: 4,
            self.insert: 2,
            self.cut: 2,
            self.move: 1,
            self.put_back: 1,
            self.split_or_join: 1,
            self.person_reads: 3,
            self.model_reads: 1,
            self.read_changes: 3,
            self.carry: 4,
            self.snapshot: 1,
            self.restore: 1.5,
            self.read_blind: 2 if self._has_pivotal else 0,
        }
        [act] = self.chance.choices(list(acts), list(acts.values()))
        self.log.append((act.__name__, act()))

    # Edits by hand

    def _chapters(self):
        return [list(each) for each in self.rules.text]

    def _write(self, chapters):
        self.rules.text = tuple(map(tuple, chapters))
        for number, paragraphs in enumerate(chapters, 1):
            self.novel.put(number, _typed(paragraphs))

    def reword(self):
        chapters = self._chapters()
        own = self.chance.choice(chapters)
        many = min(len(own), self.chance.choice((1, 1, 3, 8)))
        for at in self.chance.sample(range(len(own)), many):
            words = self.chance.choice((1, 6, 8))
            own[at] = own[at]._replace(words=(*self.novel.words(words), *own[at].words[words:]))
        self._write(chapters)

    def _paste(self, chapters, paragraphs):
        own = self.chance.choice(chapters)
        at = self.chance.randint(0, len(own))
        own[at:at] = paragraphs
        self._write(chapters)

    def _take(self, chapters):
        own = self.chance.choice(chapters)
        at = self.chance.randrange(len(own))
        taken = own[at : at + min(len(own) - 1, self.chance.choice((1, 1, 2, 3)))]
        del own[at : at + len(taken)]
        return taken

    def insert(self):
        many = self.chance.choice((1, 1, 2, 4))
        self._paste(self._chapters(), [self._paragraph() for _ in range(many)])

    def cut(self):
        chapters = self._chapters()
        self._cuttings.append(self._take(chapters))
        self._write(chapters)

    def move(self):
        chapters = self._chapters()
        self._paste(chapters, self._take(chapters))

    def put_back(self):
        present = {each.id for each in flat(self.rules.text)}
        taken = self._cuttings.pop() if self._cuttings else []
        self._paste(self._chapters(), [each for each in taken if each.id not in present])

    # Commands

    def split_or_join(self):
        chapters = self._chapters()
        at = self.chance.randrange(len(chapters) - 1)
        own = chapters[at]
        if len(chapters) > 4:
            self.novel.ok(f"chapter join {at + 1}")
            chapters[at : at + 2] = [own + chapters[at + 1]]
        elif len(own) > 1:
            middle = len(own) // 2
            self.novel.ok(f"chapter split {at + 1} --at", " ".join(own[middle].words[-4:]))
            chapters[at : at + 1] = own[:middle], own[middle:]
        self.rules.text = tuple(map(tuple, chapters))

    def person_reads(self):
        reader, score = self.chance.choice(PEOPLE), self.chance.choice((5, 8, 9, 9, 10))
        put_down = self.chance.randrange(3) if self.chance.random() < 0.15 else None
        ticked = {} if put_down is None else {"put_down_points": f"chapter {put_down + 1}: slow"}
        self.novel.beta(reader, score, **ticked)
        self.rules.read_whole(reader, score, put_down=put_down)
        return reader, score, put_down

    def model_reads(self):
        name, passes = self.chance.choice(("one", "two")), self.chance.random() < 0.7
        self.novel.model("beta", "PASS" if passes else "REVISE", name)
        self.rules.read_whole(name, 8 if passes else 5, is_person=False)
        return name, passes

    def read_blind(self):
        verdict = self.chance.choice(("ENGAGED", "ENGAGED", "LOST"))
        reads = self.novel.json("provenance").data["reads"]
        subject = f"blind {self.chance.choice(reads[:-1])['chapter']}"
        if self.chance.random() < 0.3:
            self.novel.model(subject, verdict)
        else:
            self.novel.says(self.chance.choice(PEOPLE), subject, verdict)
        return subject, verdict

    def read_changes(self):
        reader, is_ok = self.chance.choice(("Dot", "Eve")), self.chance.random() < 0.7
        made = self.novel.json("read packet changes --reader", reader)
        assert self._has_pivotal or (made.code == 0) == bool(self.rules.due_for(reader)), self.log
        if made.code == 0:
            form = made.data["written"][2]
            self.novel.receive("changes", reader, form, verdict="OK" if is_ok else "NOT-OK")
            self.rules.read_changes(reader, is_ok=is_ok)
        return reader, is_ok, made.code

    def carry(self):
        self.novel.carry()
        self.rules.carry()

    def snapshot(self):
        self.novel.ok(f"snapshot draft-{len(self._snapshots)}")
        self._snapshots.append(self.rules.text)

    def restore(self):
        if self._snapshots:
            at = self.chance.randrange(len(self._snapshots))
            self.novel.ok(f"snapshot restore draft-{at}")
            self.rules.text = self._snapshots[at]


def _typed(paragraphs):
    return [" ".join(each.words) + "." for each in paragraphs]


def follow_the_next_steps(novel):
    """Does what `status` says, with readers who like everything, until the book is ready."""
    done = []
    for turn in range(16):
        status = novel.json("status").data
        if status["ready"]:
            return done
        fix = status["next"][0]["fix"]
        named = re.findall(r"`vellum (read (?:packet|carry|restore) [^`]*)`", fix)
        assert named, (fix, done)
        done.append(named[0])
        words = shlex.split(named[0].replace("NAME", f"'Reader {'ABCDEFGHIJKLMNOP'[turn] * 4}'"))
        if words[1] != "packet":
            assert novel.json(shlex.join(words)).code != 2
            continue
        at = words.index("--reader")
        subject, reader = " ".join(words[2:at]), words[at + 1]
        form = novel.send(subject, reader, *words[at + 2 :])
        if subject == "beta":
            novel.receive(subject, reader, form, 8)
        else:
            novel.receive(
                subject, reader, form, verdict="OK" if subject == "changes" else "ENGAGED"
            )
    raise AssertionError(f"These steps led nowhere: {done}")


def has_a_way_through(history, folder):
    """Tries the next steps on a copy, so that the history can go on."""
    copy = Novel(shutil.copytree(history.novel.root, folder / f"copy-{len(history.log)}"))
    follow_the_next_steps(copy)
    return copy.shut_by() == []


@pytest.mark.parametrize("seed", SEEDS)
def test_the_export_opens_exactly_when_the_round_passes_and_nothing_is_unread(tmp_path, seed):
    history = History(tmp_path / "novel", seed)
    first_read = history.person_reads if seed % 3 else history.model_reads
    first_read()
    for step in range(1, STEPS + 1):
        history.step()
        reasons, rules = history.novel.shut_by(), history.rules
        assert (not reasons) == rules.is_open(), (reasons, history.log)
        if rules.start():
            assert ("beta-stale" in reasons) == bool(rules.unread()), (rules.unread(), history.log)
            assert ("beta-revise" not in reasons) == rules.passes(), history.log
        if reasons and step % 10 == 0:
            assert has_a_way_through(history, tmp_path), history.log


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_there_is_a_way_through_the_blind_gates_too(tmp_path, seed):
    history = History(tmp_path / "novel", seed, has_pivotal=True)
    history.read_blind()
    history.person_reads()
    for step in range(1, STEPS + 1):
        history.step()
        if step % 5 == 0:
            assert has_a_way_through(history, tmp_path), history.log
