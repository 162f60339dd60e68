"""The people of a manuscript, as they would stand in the bible."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vellum.book.cast import english
from vellum.book.cast.census import census
from vellum.book.cast.grouping import Group, Grouping
from vellum.book.cast.names import Form, Names
from vellum.book.cast.roles import Role
from vellum.book.prose.scan import Scan
from vellum.core.finding import Location

RECURRING = 3
_ALSO_NAMES = ("will", "may", "young", "little")


class Person(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    times: int
    speeches: int
    chapters: tuple[int, ...]
    sample: Location

    def joined(self, others: Iterable[str]) -> "Person":
        return self._replace(aliases=tuple(dict.fromkeys((*self.aliases, *others))))


def find_people(scans: Mapping[int, Scan], known: Names) -> list[Person]:
    """Those who are not yet in the bible, the most often named first."""
    groups = Grouping(census(scans)).groups
    people = [_person(g) for g in groups if _is_person(g) and not _is_known(g, known)]
    return sorted(people, key=lambda person: (-person.times, person.name))


def _is_person(group: Group) -> bool:
    total, roles, signs = group.total, group.total.roles, group.total.signs
    word, in_scene = " ".join(group.words).lower(), roles[Role.SPEAKS] + roles[Role.ACTS]
    talks = roles[Role.SPEAKS] * 10 >= total.count
    if total.count < RECURRING or not (in_scene or (signs["inside"] and len(total.chapters) > 1)):
        return False
    if english.NOT_PEOPLE.issuperset(word.split()) and not group.titles - {"lord"}:
        return False
    if len(word) < 2 or (word in english.FUNCTION_WORDS and word not in _ALSO_NAMES):
        return False
    if signs["determined"] * 2 > total.count or word in english.TITLES:
        # `the Hatter` is someone if he talks; `the Pequod` and `the French` do not.
        return talks and roles[Role.SPEAKS] > 1
    if group.titles or talks:
        return True
    doings = roles[Role.SPEAKS] * 3 + roles[Role.ACTS] * 2 + roles[Role.SUBJECT] + signs["does"]
    living = doings + signs["owns"] + roles[Role.ADDRESSED] / 2
    is_thing = signs["determined"] * 4 > total.count
    return living >= 2 and living * 7 >= total.count and living > signs["where"] and not is_thing


def _person(group: Group) -> Person:
    """The name is the fullest form in regular use."""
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
        total.roles[Role.SPEAKS],
        tuple(sorted(total.chapters)),
        total.sample[1],
    )


def _is_worth_keeping(form: Form, group: Group) -> bool:
    """An alias settles who is meant, so a bare surname must have earned it in a scene."""
    tally = group.forms[form]
    if form.title or len(form.words) > 1:
        return tally.count > 1 or bool(english.sex_of(form.title))
    is_part = form.words[0] in group.words
    in_scene = tally.roles[Role.SPEAKS] + tally.roles[Role.ACTS]
    return (
        bool(in_scene) or (not is_part and tally.count > 1) or tally.count * 2 > group.total.count
    )


def _is_known(group: Group, known: Names) -> bool:
    matches = map(known.match, group.total.spellings)
    if any(match and not match.skipped for match in matches):
        return True
    return all(known.bearers(form) for form in group.forms)
