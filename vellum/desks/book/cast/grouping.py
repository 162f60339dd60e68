"""Groups the forms of a name. Where it is unsure it keeps them apart, which is easier to mend."""

from collections import Counter
from collections.abc import Mapping

from vellum.desks.book.cast import english
from vellum.desks.book.cast.census import Tally
from vellum.desks.book.cast.names import NameForm
from vellum.desks.book.cast.sentence_roles import SentenceRole

_DOMINANT = 5
"""A form that could be several people's goes to one who is named this many times as often."""
_TOLD_APART = 8
"""A narrator who gives someone's full name this often is telling them from a namesake."""
_FORMAL = english.SURNAME_TITLES | english.WIVES_TITLES | {"miss"}


class NameGroup:
    """The forms of a name that are taken for one person. `words` is the fullest of them."""

    def __init__(self, form: NameForm, tally: Tally) -> None:
        self.words = form.words
        self.forms: dict[NameForm, Tally] = {}
        self.total = Tally()
        self.add(form, tally)

    def add(self, form: NameForm, tally: Tally) -> None:
        self.forms[form] = tally
        self.total.add(tally)
        if len(form.words) > len(self.words) and tally.count > 1:
            self.words = form.words

    @property
    def titles(self) -> set[str]:
        return {form.title for form in self.forms} - {""}


class Grouping:
    """Sorts the forms of names into `groups`, one for each person.

    Full names are placed first, then titled ones, and last the bare words, which say least.
    """

    def __init__(self, tallies: Mapping[NameForm, Tally]) -> None:
        self._tallies = tallies
        self._by_word: dict[str, dict[NameGroup, None]] = {}
        self._last_words = Counter(form.words[-1] for form in tallies)
        self.groups: list[NameGroup] = []
        for form in sorted(tallies, key=self._placing_order):
            if not self._is_no_one(form):
                self._place(form, tallies[form])

    def _placing_order(self, form: NameForm) -> tuple[object, ...]:
        is_pet = form.words[0] in english.PET_NAMES
        is_short = len(form.words) == 1
        return is_short, is_short and not form.title, is_pet, -self._tallies[form].count, form

    def _is_no_one(self, form: NameForm) -> bool:
        """Whether it is a place, a family (`the Miss Bennets`), or two names that merely meet."""
        tally = self._tallies[form]
        last = form.words[-1]
        first = self._tallies.get(NameForm("", form.words[:1]))
        is_place = first and first.signs["place"] > max(first.count * 0.6, tally.count)
        is_place = is_place or form.words[0].lower() in english.NOT_PEOPLE
        if is_place and len(form.words) > 1 and not form.title:
            return True  # `When he reached London Holmes was idle.`
        if tally.roles[SentenceRole.SPEAKS]:
            return False
        if last.endswith("s") and tally.signs["after-determiner"]:
            singulars = (last[:-1], last.removesuffix("es"))
            if any(word != last and word in self._last_words for word in singulars):
                return True
        edges = {form.words[0].lower(), last.lower()}
        return not form.title and len(form.words) > 1 and bool(edges & english.PLACE_WORDS)

    def _place(self, form: NameForm, tally: Tally) -> None:
        """Adds a form to the one group that it fits, or starts a group, or leaves it out."""
        candidates = self._candidates(form)
        if len(candidates) == 1:
            group = candidates[0]
            group.add(form, tally)
        elif self._stands_alone(form, candidates):
            group = NameGroup(form, tally)
            self.groups.append(group)
        else:
            return
        for word in group.words:
            self._by_word.setdefault(word, {})[group] = None

    def _candidates(self, form: NameForm) -> list[NameGroup]:
        """The groups that a form could belong to, likeliest first. Just one, if it dominates."""
        tally = self._tallies[form]
        first = form.words[0]
        candidates = [g for g in self._by_word.get(first, ()) if self._fits(form, tally, g)]
        formal = english.PET_NAMES.get(first)
        if formal and not candidates and tally.narrated * 4 <= tally.count:
            # Only friends say `Lizzy`; if the narrator does too, she may be someone else.
            full = form._replace(words=(formal, *form.words[1:]))
            known = (g for g in self._by_word.get(formal, ()) if self._weight(g, form) > 20)
            candidates = [group for group in known if self._fits(full, tally, group)]
        if form.title and form.title != "miss":
            candidates = [group for group in candidates if form.title in group.titles] or candidates
        weights = {group: self._weight(group, form) for group in candidates}
        candidates.sort(key=weights.__getitem__, reverse=True)
        if len(candidates) > 1 and weights[candidates[0]] >= _DOMINANT * weights[candidates[1]]:
            return candidates[:1]
        return candidates

    def _fits(self, form: NameForm, tally: Tally, group: NameGroup) -> bool:
        """Whether a form could name the group's person, by its words, its title and its sex."""
        group_sex = self._sex(group)
        sex = english.sex_of(form.title) or tally.sex
        ours, theirs = set(form.words), set(group.words)
        if not (ours <= theirs or theirs <= ours):
            return False
        if sex and group_sex and sex != group_sex:
            return False
        if form.title == "mrs" and len(ours) > 1:  # `Mrs. John Smith` is not John.
            return group_sex == "f"
        if len(ours) > 1:
            return "mrs" not in group.titles or sex != "m"
        if form.title:
            return self._title_fits(form, group, group_sex)
        if len(theirs) > 1 and form.words[0] == group.words[0]:
            return self._first_name_fits(tally, group)
        is_surname = len(theirs) > 1 or group.titles <= _FORMAL
        return not (is_surname and group_sex == "f" and sex != "f")

    def _title_fits(self, form: NameForm, group: NameGroup, group_sex: english.Sex) -> bool:
        """Whether a title and one word, such as `Mr. Smith`, could name the group's person."""
        title, word = form.title, form.words[0]
        if len(group.words) > 1 and word == group.words[0]:
            is_free = title not in english.SURNAME_TITLES | english.WIVES_TITLES
            return title in group.titles - english.SURNAME_TITLES or is_free
        if title in group.titles:
            # A narrator who keeps writing `Mr. John Smith` has another `Mr. Smith` in mind.
            full = group.forms.get(NameForm(title, group.words))
            return full is None or full.narrated < _TOLD_APART
        if title in english.WIVES_TITLES or word != group.words[-1]:
            return False
        if group.titles and not {title, *group.titles} <= {"mr", "dr", "prof", "rev"}:
            return False
        rival = NameForm("mr" if title in english.FEMALE_TITLES else "miss", form.words)
        return bool(group_sex) or not english.sex_of(title) or rival not in self._tallies

    def _first_name_fits(self, tally: Tally, group: NameGroup) -> bool:
        """Whether the group's first name, used alone as in this tally, is the same person's."""
        if group.titles & {"sir", "lady"} and tally.count * 4 < group.total.count:
            return False
        # A first name that runs through the book is not that of someone met once in gossip.
        full = [t for form, t in group.forms.items() if len(form.words) > 1]
        is_gossip = not any(t.narrated for t in full) and self._last_words[group.words[-1]] < 4
        return not (is_gossip and tally.narrated > 8 * sum(t.count for t in full))

    def _first_name(self, group: NameGroup) -> Tally:
        """The uses of a first name that is yet to be placed."""
        alone = NameForm("", group.words[:1])
        is_apart = len(group.words) > 1 and alone not in group.forms
        return self._tallies.get(alone, Tally()) if is_apart else Tally()

    def _sex(self, group: NameGroup) -> english.Sex:
        by_title: english.Sex = max(map(english.sex_of, group.titles), default="")
        return by_title or self._first_name(group).sex or group.total.sex

    def _weight(self, group: NameGroup, placing: NameForm) -> int:
        """How often they are named, counting the forms that will most likely be theirs."""
        if placing.words == group.words[:1]:
            return group.total.count
        titled = self._tallies.get(NameForm(min(group.titles, default=""), group.words[:1]))
        waiting = titled.count if titled and titled not in group.forms.values() else 0
        return group.total.count + max(self._first_name(group).count, waiting)

    def _stands_alone(self, form: NameForm, candidates: list[NameGroup]) -> bool:
        """Whether a form that has no single group to join is a person of its own."""
        tally = self._tallies[form]
        if not candidates:
            # Two capitalised words that meet once are as likely to be two names as one.
            titled = (NameForm(title, form.words[-1:]) for title in ("miss", "mrs"))
            is_surname = any(each in self._tallies for each in titled)
            return tally.count > 1 or bool(form.title) or is_surname
        # A name that outweighs all those that it might shorten is a person as it is.
        return tally.count > sum(self._weight(group, form) for group in candidates)
