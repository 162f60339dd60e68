"""The people of a manuscript, as they would stand in the bible."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.desks.book.cast import english
from vellum.desks.book.cast.census import census
from vellum.desks.book.cast.grouping import Grouping, NameGroup
from vellum.desks.book.cast.names import NameForm, Names
from vellum.desks.book.cast.sentence_roles import SentenceRole
from vellum.desks.book.prose.scan import Scan

RECURRING = 3
_ALSO_NAMES = ("will", "may", "young", "little")


class Person(NamedTuple):
    """Someone found in the prose: how often they are named and speak, and where."""

    name: str
    aliases: tuple[str, ...]
    times: int
    speeches: int
    chapters: tuple[int, ...]
    sample: Location

    def joined(self, others: Iterable[str]) -> "Person":
        """The same person with more aliases."""
        return self._replace(aliases=tuple(dict.fromkeys((*self.aliases, *others))))


def find_people(scans: Mapping[int, Scan], known: Names) -> list[Person]:
    """Finds the people who are not yet in the bible, the most often named first."""
    groups = Grouping(census(scans)).groups
    people = [_person(g) for g in groups if _is_person(g) and not _is_known(g, known)]
    return sorted(people, key=lambda person: (-person.times, person.name))


def _is_person(group: NameGroup) -> bool:
    """Whether a name recurs, and is used as a person's is and not as a place's or a thing's."""
    total = group.total
    roles, signs = total.roles, total.signs
    word = " ".join(group.words).lower()
    speeches, actions = roles[SentenceRole.SPEAKS], roles[SentenceRole.ACTS]
    talks = speeches * 10 >= total.count
    is_widespread = signs["mid-sentence"] > 0 and len(total.chapters) > 1
    if total.count < RECURRING or not (speeches or actions or is_widespread):
        return False
    if english.NOT_PEOPLE.issuperset(word.split()) and not group.titles - {"lord"}:
        return False
    if len(word) < 2 or (word in english.FUNCTION_WORDS and word not in _ALSO_NAMES):
        return False
    if signs["after-determiner"] * 2 > total.count or word in english.TITLES:
        # `the Hatter` is someone if he talks; `the Pequod` and `the French` do not.
        return talks and speeches > 1
    if group.titles or talks:
        return True
    if signs["after-determiner"] * 4 > total.count:
        return False
    doings = speeches * 3 + actions * 2 + roles[SentenceRole.SUBJECT] + signs["verb-follows"]
    living = doings + signs["possessive"] + roles[SentenceRole.ADDRESSED] / 2
    return living >= 2 and living * 7 >= total.count and living > signs["place"]


def _person(group: NameGroup) -> Person:
    """The group as a person, whose name is the fullest form in regular use."""
    forms, total = group.forms, group.total
    spelt = {form: tally.spellings.most_common(1)[0][0] for form, tally in forms.items()}
    by_use = sorted(forms, key=lambda form: -forms[form].count)
    full = [f for f in by_use if len(f.words) > 1 and f.words[0] == group.words[0]]
    titled = [f for f in by_use if f.title and forms[f].count * 5 >= total.count]
    chosen = (full or titled or by_use)[0]
    name = spelt[chosen]
    if full and chosen.title in ("mr", "miss"):
        name = name.partition(" ")[2]
    aliases = (spelt[form] for form in by_use if _is_worth_keeping(form, group))
    assert total.sample
    return Person(
        name,
        tuple(alias for alias in aliases if alias != name),
        total.count,
        total.roles[SentenceRole.SPEAKS],
        tuple(sorted(total.chapters)),
        total.sample[1],
    )


def _is_worth_keeping(form: NameForm, group: NameGroup) -> bool:
    """Whether a form should be an alias.

    An alias settles who is meant, so a bare surname must have earned it in a scene.
    """
    tally = group.forms[form]
    if form.title or len(form.words) > 1:
        return tally.count > 1 or bool(english.sex_of(form.title))
    is_part = form.words[0] in group.words
    in_scene = tally.roles[SentenceRole.SPEAKS] + tally.roles[SentenceRole.ACTS]
    is_nickname = not is_part and tally.count > 1
    is_usual_form = tally.count * 2 > group.total.count
    return bool(in_scene) or is_nickname or is_usual_form


def _is_known(group: NameGroup, known: Names) -> bool:
    matches = map(known.match, group.total.spellings)
    if any(match and not match.skipped for match in matches):
        return True
    return all(known.bearers(form) for form in group.forms)
