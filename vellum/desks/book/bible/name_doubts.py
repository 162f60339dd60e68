"""Says whether a use of a name surely means the one who bore it, and if not, why."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from vellum.desks.book.bible.name_parts import Name, folded, title_of
from vellum.desks.book.bible.name_setting import Setting
from vellum.desks.book.cast import english

_WORD_NAMES = (
    "amber art august bill bob brown carol chase chuck cliff cook daisy dawn drew faith frank "
    "grace grant gray green grey guy hazel heather holly hope hunter iris ivy jack joy lily mark "
    "miles nick olive pat pearl penny ray reed rich rob robin rose ruby sage sandy stone sue "
    "summer violet wade white wood"
)
_DATES = frozenset({"april", "may", "june", "august", "march", "friday", "sunday", "wednesday"})
_BEFORE_A_DATE = frozenset({"in", "of", "on", "by", "last", "next", "early", "late", "until"})
_ARTICLES = frozenset({"the", "a", "an", "every", "another", "any"})
_ROYAL = frozenset({"king", "queen", "prince", "princess", "emperor", "empress", "tsar"})


class Use(NamedTuple):
    """One use of an old name, or of some of its words."""

    words: tuple[str, ...]
    """Folded."""
    renamed: tuple[str, ...]
    """What they would become, folded."""
    is_surname: bool
    setting: Setting


class Doubts:
    """Weighs each use of one old name against the bible's names, and against all the other uses."""

    def __init__(
        self, old: Name, own: Iterable[Name], others: Iterable[Name], uses: list[Use], prose: str
    ) -> None:
        self._own, self._others = list(own), list(others)
        self._own_words = {word for name in (old, *self._own) for word in name.folded}
        self._has_lower_case = cache(lambda word: _stands_in(prose, word))
        whole = (use.setting.title for use in uses if len(use.words) > 1)
        self._titles = {title_of(t) for name in (old, *self._own) for t in name.titles}
        self._titles |= set(map(title_of, whole)) - english.WIVES_TITLES - {""}
        used = {title_of(use.setting.title) for use in uses} - english.WIVES_TITLES
        self._is_of_one_sex = len(set(map(english.sex_of, used)) - {""}) < 2
        self._kin = {
            use.words[0]: use.setting.before
            for use in uses
            if use.is_surname and self._is_another_name(use.setting.before, use.setting, first=True)
        }
        """For a surname, the first name of someone else who bears it in the text."""

    def is_anothers(self, use: Use) -> bool:
        """Whether it is plainly the name of another character in the bible."""
        before, after = folded(use.setting.before), folded(use.setting.after)
        title = title_of(use.setting.title)
        if self._is_own_form(use) and not (before or after):
            return False
        for other in self._others:
            if not set(use.words) <= set(other.folded):
                continue
            rest = set(other.folded) - set(use.words) - self._own_words
            if (before in rest and use.setting.before[0].isupper()) or after in rest:
                return True
            is_their_form = other.title == title and other.folded == use.words
            if is_their_form and not self._is_own_form(use) and title not in self._titles:
                return True
        return False

    def about(self, use: Use) -> str:
        """Why this use may not mean the one who is renamed. Empty if it surely does."""
        setting = use.setting
        title = title_of(setting.title)
        if folded(setting.after) in english.PLACE_WORDS and setting.after[0].isupper():
            return "it may name a place"
        if setting.is_joined or self._is_another_name(setting.after, setting, first=False):
            return "it may be part of another name"
        if title and not self._fits(title):
            return "with that title it may be someone else"
        if len(use.words) > 1:
            is_shared = any(other.folded == use.words for other in self._others)
            return "another character has this name" if is_shared and not title else ""
        if self._is_another_name(setting.before, setting, first=True, lenient=not use.is_surname):
            return "it may be part of another name"
        return self._if_shared(use, title) or ("" if title else self._if_a_word(use))

    def _is_own_form(self, use: Use) -> bool:
        """Whether the bible gives it, title and all, as the name or as an alias."""
        title = title_of(use.setting.title)
        return any((name.title, name.folded) == (title, use.renamed) for name in self._own)

    def _fits(self, title: str) -> bool:
        if self._titles:
            return title in self._titles
        return self._is_of_one_sex and title not in english.WIVES_TITLES | _ROYAL

    def _is_another_name(
        self, word: str, setting: Setting, *, first: bool, lenient: bool = False
    ) -> bool:
        """Whether the word before (`first`) or after may belong to a longer name."""
        plain = folded(word).removesuffix("'s")
        if not word[:1].isupper() or plain in self._own_words:
            return False
        if plain in english.PLACE_WORDS or plain == "saint":
            return True
        if plain.partition("'")[0] in english.FUNCTION_WORDS | {"i"}:
            return False
        if first and setting.before_opens:
            return not (lenient or plain.endswith("ly") or self._is_ordinary(plain))
        return not (setting.is_display and self._is_ordinary(plain))

    def _if_shared(self, use: Use, title: str) -> str:
        [word] = use.words
        sharers = [other for other in self._others if word in other.folded]
        if title in self._titles and all(other.title != title for other in sharers):
            return ""
        is_theirs_too = any((other.title, other.folded) == (title, use.words) for other in sharers)
        is_settled = self._is_own_form(use) or folded(use.setting.before) in self._own_words
        if is_settled and not is_theirs_too:
            return ""
        if sharers:
            return f"{' '.join((*sharers[0].titles, *sharers[0].words))} has this name too"
        return f"the text also has one called {self._kin[word]}" if word in self._kin else ""

    def _if_a_word(self, use: Use) -> str:
        [word], setting = use.words, use.setting
        before, after = folded(setting.before), folded(setting.after)
        if before in _ARTICLES:
            return "it may name the family, or a thing"
        if word in _DATES and (before in _BEFORE_A_DATE or f"{before}{after}"[:1].isdigit()):
            return "it may be a date"
        if word in _DATES and after[:1].isdigit():
            return "it may be a date"
        if not (setting.opens or setting.is_display) or not self._is_ordinary(word):
            return ""
        acts = word in english.FUNCTION_WORDS and after in english.ACTION_VERBS | english.MIND_VERBS
        is_person = setting.is_possessive or after in english.SPEECH_VERBS or acts
        return "" if is_person else "it is also a word"

    def _is_ordinary(self, word: str) -> bool:
        is_listed = word in english.FUNCTION_WORDS or word in _WORD_NAMES.split()
        return is_listed or self._has_lower_case(word)


def _stands_in(prose: str, word: str) -> bool:
    """Whether the prose has this word in lower case, other than in an id or an address."""
    matches = re.finditer(rf"{re.escape(word)}(?![\w/-]|\.\w)", prose)
    return any(not re.match(r"[\w/-]", prose[m.start() - 1 : m.start()]) for m in matches)
