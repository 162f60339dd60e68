"""The beta gate's rules, in a world where every paragraph knows who it is.

It shares no code with vellum, and needs no matcher. A text is a tuple of chapters, each a tuple of
paragraphs. A rewording only replaces words, one for one, and no word is ever used twice.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import NamedTuple

NEAR = 50
"""Words. It is also each chapter's allowance, since the chapters are short."""
REVISION_LIMIT = 0.2
EDGE = None


class Paragraph(NamedTuple):
    id: int
    words: tuple[str, ...]


def flat(text):
    return [paragraph for chapter in text for paragraph in chapter]


def ids(text):
    return [paragraph.id for paragraph in flat(text)]


def joins_in(order):
    return list(pairwise((EDGE, *order, EDGE)))


def sizes(old, new):
    """The words put in and taken out, between two lists of paragraphs."""
    before, after = ({word for each in own for word in each.words} for own in (old, new))
    return len(after - before), len(before - after)


def difference(old, new):
    return max(sizes(flat(old), flat(new)))


def homes(old, new):
    """The old chapter of each new paragraph. A fresh one goes with the one above, or below."""
    was = {each.id: number for number, chapter in enumerate(old) for each in chapter}
    found = {}
    for chapter in new:
        home = next((was[each.id] for each in chapter if each.id in was), None)
        for each in chapter:
            found[each.id] = home = was.get(each.id, home)
    return found


@dataclass(eq=False)
class Sight:
    """What someone was shown of a text, and what they said."""

    reader: str
    text: tuple
    paragraphs: set
    joins: set
    is_kind: bool = True
    score: int = 0
    is_person: bool = True
    put_down: int | None = None
    """The index of one of the first three chapters."""
    turn: int = field(default_factory=count().__next__)

    def knows(self, identity):
        return any(each.id == identity for each in self.paragraphs)


class Gap(NamedTuple):
    """An unread paragraph or join."""

    what: tuple
    size: tuple[int, int] | None
    """None for a move, which nobody may sign for."""
    account: object = None


class PlainRules:
    def __init__(self, text):
        self.text = text
        self.verdicts = []
        self.changes = []
        self.signed = set()

    # What happens

    def read_whole(self, reader, score, *, is_person=True, put_down=None):
        seen = set(flat(self.text)), set(joins_in(ids(self.text)))
        said = score >= 8, score, is_person, put_down
        self.verdicts.append(Sight(reader, self.text, *seen, *said))

    def read_changes(self, reader, *, is_ok):
        due = {gap.what for gap in self.due_for(reader)}
        paragraphs = {each for each in due if isinstance(each, Paragraph)}
        fresh = {each.id for each in paragraphs if not self._is_known(each.id)}
        order = [each for each in ids(self.text) if each in fresh or self._is_known(each)]
        unknown_to_them = {p.id for p in paragraphs if not self._other_wordings(p)}
        joins = {j for j in joins_in(order) if j in due or unknown_to_them.intersection(j)}
        self.changes.append(Sight(reader, self.text, paragraphs, joins, is_ok))

    def carry(self):
        self.signed |= {gap.what for gap in self.signable()}

    # Whose verdict it is

    def _has_lapsed(self, verdict):
        words = sum(len(each.words) for each in flat(verdict.text))
        return difference(verdict.text, self.text) > max(NEAR, words * REVISION_LIMIT)

    def start(self):
        live = [each for each in reversed(self.verdicts) if not self._has_lapsed(each)]
        live = [each for each in live if each.is_person] or live
        return min(live, key=lambda each: difference(each.text, self.text), default=None)

    def round(self):
        start = self.start()
        return [
            each
            for each in (self.verdicts if start else ())
            if each.is_person == start.is_person
            if min(difference(each.text, start.text), difference(each.text, self.text)) <= NEAR
        ]

    def counted(self):
        """Each person's last answer, or each model's first."""
        held = self.round()
        order = held if held and held[0].is_person else reversed(held)
        return list({each.reader: each for each in order}.values())

    def put_downs(self):
        """The people's answers whose put-down points stand."""
        last = {each.reader: each for each in self.verdicts}.values()
        return [each for each in last if each.put_down is not None and self._still_stands(each)]

    def _still_stands(self, verdict):
        own = homes(verdict.text, self.text)
        now = [each for each in flat(self.text) if own[each.id] == verdict.put_down]
        return bool(now) and max(sizes(verdict.text[verdict.put_down], now)) <= NEAR

    def passes(self):
        counted = self.counted()
        if not counted or self.put_downs():
            return False
        if not counted[0].is_person:
            return all(each.is_kind for each in counted)
        return sum(each.score for each in counted) / len(counted) >= 7.5

    # How far it reaches

    def _sights(self):
        counted = self.counted()
        held = (each for each in self.round() if each.is_person or each.is_kind or each in counted)
        return [*held, *(each for each in self.changes if each.is_kind)]

    def _is_known(self, identity):
        return any(each.knows(identity) for each in self._sights())

    def _other_wordings(self, paragraph):
        read = (each for sight in self._sights() for each in sight.paragraphs)
        return [each for each in read if each.id == paragraph.id and each != paragraph]

    def _objections(self):
        """Each NOT-OK, with the OKs that the same reader gave afterwards."""
        for at, each in enumerate(self.changes):
            later = self.changes[at:]
            if not each.is_kind:
                yield each, [ok for ok in later if ok.is_kind and ok.reader == each.reader]

    def objector(self, what):
        """Who said NOT-OK to a paragraph or a join as it stands."""
        for objection, approvals in self._objections():
            if any(what in each.paragraphs | each.joins for each in approvals):
                continue
            if what in objection.paragraphs:
                return objection.reader
            is_only_a_join = what in objection.joins and not any(map(objection.knows, what))
            if is_only_a_join and _stretch(objection.text, what) == _stretch(self.text, what):
                return objection.reader
        return None

    def _is_doubted(self, what):
        """Whether a NOT-OK to it, in whatever wording, has not been followed by a reading."""
        for objection, approvals in self._objections():
            if not isinstance(what, Paragraph):
                if what in objection.joins and not any(what in each.joins for each in approvals):
                    return True
            elif objection.knows(what.id) and not any(each.knows(what.id) for each in approvals):
                later = (each for each in self._sights() if each.turn > objection.turn)
                read = {p for each in later for p in each.paragraphs if p.id == what.id}
                if read <= objection.paragraphs:
                    return True
        return bool(self.objector(what))

    def _gaps(self):
        sights, start = self._sights(), self.start()
        own = homes(start.text, self.text)
        accounts = {}
        for number, chapter in enumerate(self.text):
            is_new = not any(self._is_known(each.id) for each in chapter)
            for each in chapter:
                homeless = "new" if is_new else ("now", number)
                accounts[each.id] = homeless if own[each.id] is None else own[each.id]
        for paragraph in flat(self.text):
            if self.objector(paragraph) or not any(paragraph in s.paragraphs for s in sights):
                changes = (sizes([each], [paragraph]) for each in self._other_wordings(paragraph))
                size = min(changes, default=(len(paragraph.words), 0))
                yield Gap(paragraph, size, accounts[paragraph.id])
        for join in joins_in(filter(self._is_known, ids(self.text))):
            if self.objector(join) or not any(join in each.joins for each in sights):
                yield self._gap_at(join, accounts)

    def _gap_at(self, join, accounts):
        """A cut, if all that some reader had between the two is gone. Otherwise a move."""
        start, present, cuts = self.start(), set(ids(self.text)), []
        for sight in sorted(self._sights(), key=lambda each: each.text != start.text):
            between = [
                each for each in _stretch(sight.text, join, to_the_edge=True) if each.id not in join
            ]
            if present.isdisjoint(p.id for p in between) and sight.paragraphs & set(between):
                account = accounts[join[0] if join[0] is not EDGE else join[1]]
                if sight.text == start.text:
                    account = homes(start.text, start.text)[between[0].id]
                cuts.append(Gap(join, sizes(between, []), account))
        return min(cuts, key=lambda gap: gap.size, default=Gap(join, None))

    def _carried(self):
        gaps = (gap for gap in self._gaps() if gap.size and not self._is_doubted(gap.what))
        return _within_allowances([gap for gap in gaps if gap.what in self.signed])

    def unread(self):
        if not self.start():
            return []
        carried = self._carried()
        return [gap for gap in self._gaps() if gap not in carried]

    def signable(self):
        gaps = [gap for gap in self.unread() if gap.size and not self._is_doubted(gap.what)]
        within = _within_allowances(gaps + self._carried()) if gaps else []
        return [gap for gap in within if gap in gaps]

    def due_for(self, reader):
        return [gap for gap in self.unread() if self.objector(gap.what) in (None, reader)]

    def is_open(self):
        return self.passes() and not self.unread()


def _stretch(text, join, *, to_the_edge=False):
    """The paragraphs from one side of a join to the other. None are, if a side is missing."""
    order, paragraphs = ids(text), flat(text)
    if any(side is not EDGE and side not in order for side in join):
        return []
    places = [order.index(side) for side in join if side is not EDGE]
    first = 0 if to_the_edge and join[0] is EDGE else places[0]
    last = len(order) if to_the_edge and join[1] is EDGE else places[-1]
    return paragraphs[first : last + 1]


def _within_allowances(gaps):
    put_in, taken_out = Counter(), Counter()
    for gap in gaps:
        put_in[gap.account] += gap.size[0]
        taken_out[gap.account] += gap.size[1]
    return [gap for gap in gaps if max(put_in[gap.account], taken_out[gap.account]) <= NEAR]
